import type { StudyEvent } from '../../../shared/domain/event.ts';
import type { Version } from '../../../shared/domain/experiment.ts';
import type { Join } from '../../../shared/domain/join.ts';
import type { SurveyResponse } from '../../../shared/domain/response.ts';
import type { ExperimentSummary } from '../../../shared/protocol/api/experiments.ts';
import type { Attempt } from '../../common/survey/survey-form.tsx';

export interface Account {
  user: string;
  email?: string;
  /** A guest's only credential. Everyone else's is with the sign-in library. */
  guestToken?: string;
}

export interface Settings {
  account?: Account;
  cursor?: string;
  /** The server's clock less this device's, at the last sync. */
  clockOffsetMs?: number;
  /** Kept until a code has been accepted, so that a lost reply does not use the code up. */
  claim?: { code: string; secret: string };
  hasRecoveryCode?: boolean;
  /** Which account the server's record of this device's push subscription belongs to. */
  pushDevice?: { id: string; user: string; endpoint: string; renewedMs: number };
  dismissedTips?: string[];
  /** Joins that have left this account and may come back. */
  missingJoins?: { participant: string; sinceMs: number }[];
}

/** All that this device needs to run one of the account's studies with no connection. */
export interface JoinedStudy {
  experiment: ExperimentSummary;
  join: Join;
  versions: Version[];
  responses: SurveyResponse[];
  /** This device's time zone when it last synced. */
  deviceZone: string;
  /** When the newest message in the timeline was sent. */
  lastMessageAt?: string;
  /** When the newest message that was read on this device was sent. */
  messagesReadUntil?: string;
}

/** A survey being answered: for one prompt, or with no `scheduledAt` as a self-report. */
export interface Draft extends Pick<StudyEvent, 'participant' | 'survey' | 'version' | 'scheduledAt'> {
  key: string;
  attempt: Attempt;
  mediaIds: string[];
}

/** A finished survey that the server has not acknowledged. */
export interface UnsentAnswer {
  event: Omit<StudyEvent, 'participant' | 'receivedAt'> & { answeredAt: string };
  participant: string;
  user: string;
  mediaIds: string[];
  /** For showing it even when the study has gone from this device. */
  titles: { study: string; survey: string };
  /** Why the server refused it. It is not sent again until the person asks. */
  rejection?: string;
}

export interface MediaFile {
  id: string;
  participant: string;
  contentType: string;
  /** Safari refuses to store a Blob in a private window. */
  bytes: ArrayBuffer;
  savedMs: number;
}
