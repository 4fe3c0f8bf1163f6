import type { daybook } from '../../protocol/generated/stream.js';
import type { Mirror } from './mirror.ts';
import { type Callbacks, Outlet } from './subscription.ts';
import type { Watcher, Wish } from './watcher.ts';

export interface ActivityUpdate {
  /** Whose events or join have changed. Absent when anyone's may have, as in the first update and after a reconnect. */
  participants?: string[];
}

function merge({ participants: earlier }: ActivityUpdate, { participants: later }: ActivityUpdate): ActivityUpdate {
  return earlier && later ? { participants: [...new Set([...earlier, ...later])] } : {};
}

/** Says who has changed. It holds no state to compare, so it notices a lost update by a gap in the versions. */
export class ActivityWatcher implements Watcher {
  readonly outlet: Outlet<ActivityUpdate>;
  readonly channelName: string;
  readonly #experiment: string;
  /** Undefined until the present socket has answered. */
  #version: number | undefined;

  constructor(experiment: string, callbacks: Callbacks<ActivityUpdate>, onEnd: () => void) {
    this.#experiment = experiment;
    this.channelName = `activity ${experiment}`;
    this.outlet = new Outlet(callbacks, merge, onEnd);
  }

  wish(_: Mirror, isHeartbeat: boolean): Wish {
    if (!isHeartbeat) this.#version = undefined;
    return { activity: this.#experiment };
  }

  take({ version, activity }: daybook.Update, _: Mirror, reply?: daybook.Subscribed): void {
    if (!activity || (this.#version === undefined && !reply)) return;
    const known = this.#version ?? -1;
    this.#version = Math.max(known, version);
    const hasMissedSome = version > (reply ? known : known + 1);
    if (hasMissedSome || activity.anyone) this.outlet.push({});
    else if (activity.participants.length > 0) this.outlet.push({ participants: [...activity.participants] });
  }
}
