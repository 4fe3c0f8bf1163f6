import { Code, List, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ApiError } from '../../../shared/client/http.ts';
import { useExperiment } from '../api/experiment.ts';
import { signIn } from '../api/session.ts';
import { Panel } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';

/** Only the protocol adapter knows what its clients can do, and its paths are not part of the typed API. */
async function loadDifferences(id: string): Promise<string[]> {
  const headers = { authorization: `Bearer ${await (await signIn()).token()}` };
  const response = await fetch(`/experiments?${new URLSearchParams({ id })}`, { headers });
  if (!response.ok) throw new ApiError(response.status);
  const [experiment]: { notes?: string[] }[] = await response.json();
  if (!experiment?.notes) throw new Error('The differences could not be read. Reload the page to try again.');
  return experiment.notes;
}

function Differences(): ReactNode {
  const { params, experiment } = useExperiment();
  const query = useQuery({ queryKey: ['differences', params], queryFn: () => loadDifferences(params.id) });
  const subject = experiment.version > 0 ? `published version ${experiment.version}` : 'the saved draft';
  return (
    <Loaded query={query}>
      {(notes) => (
        <>
          <Text size="sm" my="xs">
            {notes.length > 0 ? `In ${subject}:` : `No difference is known for ${subject}.`}
          </Text>
          <List size="sm" spacing={4} className="wording">
            {notes.map((note) => (
              <List.Item key={note}>{note}</List.Item>
            ))}
          </List>
        </>
      )}
    </Loaded>
  );
}

export function OtherClients({ extensions = {} }: { extensions?: Record<string, unknown> }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Panel
      title="On other clients"
      description="This matters only if some people take part with another app than Daybook’s."
    >
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>Where they differ from the participants’ app</summary>
        {isOpen && <Differences />}
      </details>
      {Object.entries(extensions).map(([adapter, settings]) => (
        <details key={adapter}>
          <summary>Kept for {adapter}, and never run</summary>
          <Text size="sm" my="xs">
            Daybook hands these settings back to those clients as they are. They have no effect in the participants’
            app.
          </Text>
          <Code block className="wording" style={{ whiteSpace: 'pre-wrap' }}>
            {JSON.stringify(settings, null, 2)}
          </Code>
        </details>
      ))}
    </Panel>
  );
}
