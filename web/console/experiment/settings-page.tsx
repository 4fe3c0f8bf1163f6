import { Button, Code } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { DAY_MS, lifetimesMs } from '../../../shared/domain/limits.ts';
import { useExperiment } from '../api/experiment.ts';
import { useCall } from '../api/queries.ts';
import { client } from '../api/session.ts';
import { definitionOf } from '../editor/definition-of.ts';
import { ActionRow } from '../ui/action-row.tsx';
import { Confirm } from '../ui/confirm.tsx';
import { formatAgo } from '../ui/format.ts';
import { Page, Panel } from '../ui/page.tsx';
import { saveFile } from '../ui/save-file.ts';
import { Loaded } from '../ui/states.tsx';

const GRACE_DAYS = lifetimesMs.deletedExperiment / DAY_MS;

const transitions = [
  {
    label: 'Resume',
    from: ['paused', 'closed'],
    call: 'POST /v1/experiments/{id}/resume',
    text: 'Prompts go out again, and people can join.',
    done: 'The experiment is running again.',
  },
  {
    label: 'Pause',
    from: ['published'],
    call: 'POST /v1/experiments/{id}/pause',
    text: 'Nobody is prompted until you resume, and nothing counts as missed.',
    done: 'The experiment is paused.',
  },
  {
    label: 'Close',
    from: ['published', 'paused'],
    call: 'POST /v1/experiments/{id}/close',
    text: 'Prompts end and nobody new can join. The data stays, and you can resume later.',
    done: 'The experiment is closed.',
  },
] as const;

function Running(): ReactNode {
  const { experiment, params } = useExperiment();
  const counting = useCall('GET /v1/experiments/{id}/counting', { params });
  return (
    <Panel title="Running">
      {transitions
        .filter(({ from }) => from.some((state) => state === experiment.state))
        .map(({ label, call, text, done }) => (
          <ActionRow key={label} title={label} text={text}>
            <Confirm
              label={label}
              question={`${label} this experiment?`}
              done={done}
              act={() => client.call(call, { params })}
            >
              {text}
            </Confirm>
          </ActionRow>
        ))}
      <Loaded query={counting}>
        {({ rebuilding, checkedAt }) => (
          <ActionRow
            title={rebuilding ? 'Recounting now' : 'Recount'}
            text={`Builds metrics and compliance afresh from the events.${checkedAt ? ` They were last checked ${formatAgo(checkedAt)}.` : ''}`}
          >
            <Confirm
              label="Recount"
              question="Count all events afresh?"
              done="Recounting has begun."
              act={() => client.call('POST /v1/experiments/{id}/counting/rebuild', { params })}
            >
              The experiment goes on running, and shows the earlier counts until the new ones are complete.
            </Confirm>
          </ActionRow>
        )}
      </Loaded>
    </Panel>
  );
}

export function SettingsPage(): ReactNode {
  const { experiment, params } = useExperiment();
  const [, navigate] = useLocation();
  const saveDraft = (): void =>
    saveFile(`experiment-${params.id}.json`, JSON.stringify(definitionOf(experiment), null, 2));
  async function remove(): Promise<void> {
    await client.call('DELETE /v1/experiments/{id}', { params });
    navigate('~/');
  }
  return (
    <Page
      title="Settings"
      description={
        <>
          Scripts know this experiment by its id, <Code>{params.id}</Code>.
        </>
      }
    >
      {experiment.version > 0 && <Running />}
      <Panel title="Keeping and deleting">
        <ActionRow
          title="The design as a file"
          text="The saved draft, to archive, share, or start another experiment from."
        >
          <Button variant="default" onClick={saveDraft}>
            Download
          </Button>
        </ActionRow>
        <ActionRow
          title="Delete this experiment"
          text={`You can restore it for ${GRACE_DAYS} days. After that, all its data is gone.`}
        >
          <Confirm
            danger
            label="Delete"
            question={`Delete ${experiment.title}?`}
            typed="delete"
            act={remove}
            done="Deleted. You can restore it under Deleted."
          >
            Prompts stop, and nobody can open it. After {GRACE_DAYS} days its events, media and reports are purged for
            good.
          </Confirm>
        </ActionRow>
      </Panel>
    </Page>
  );
}
