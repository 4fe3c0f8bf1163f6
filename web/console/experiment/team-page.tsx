import { Radio, Stack, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { ItemOf } from '../../../shared/client/http.ts';
import { teamRoles } from '../../../shared/domain/access.ts';
import { useExperiment } from '../api/experiment.ts';
import { usePages } from '../api/pages.ts';
import { useAction } from '../api/queries.ts';
import { client } from '../api/session.ts';
import { Confirm } from '../ui/confirm.tsx';
import { type Column, PagedTable } from '../ui/data-table.tsx';
import { Form } from '../ui/form.tsx';
import { formatDate, inWords } from '../ui/format.ts';
import { Page, Panel } from '../ui/page.tsx';

type TeamRole = (typeof teamRoles)[number];

const roleDescriptions: Record<TeamRole, string> = {
  owner: 'Does everything: edits, publishes, manages the team, sees who is who, and erases.',
  analyst: 'Reads the answers under pseudonyms, and exports them.',
  monitor: 'Sees compliance, invites and writes to participants. Never sees an answer.',
};

function GrantRole(): ReactNode {
  const { params } = useExperiment();
  const [email, setEmail] = useInputState('');
  const [role, setRole] = useState<TeamRole>('analyst');
  const grant = useAction(() => client.call('POST /v1/experiments/{id}/members', { params, body: { email, role } }), {
    done: 'They will find this experiment under Mine when they sign in.',
    onSuccess: () => setEmail(''),
    showsError: true,
  });
  return (
    <Panel title="Add someone, or change their role" description="Daybook sends no mail, so tell them yourself.">
      <Form action={grant} submit="Give role">
        <TextInput type="email" label="E-mail address" required maw="26rem" value={email} onChange={setEmail} />
        <Radio.Group label="Role" value={role} onChange={(value) => setRole(value as TeamRole)}>
          <Stack gap="sm" mt="xs">
            {teamRoles.map((each) => (
              <Radio key={each} value={each} label={inWords(each)} description={roleDescriptions[each]} />
            ))}
          </Stack>
        </Radio.Group>
      </Form>
    </Panel>
  );
}

export function TeamPage(): ReactNode {
  const { params, can } = useExperiment();
  const pages = usePages(['team', params], (cursor) =>
    client.call('GET /v1/experiments/{id}/members', { params, query: { group: 'team', cursor } }),
  );
  const columns: Column<ItemOf<'GET /v1/experiments/{id}/members'>>[] = [
    { title: 'Address', cell: ({ email }) => email },
    { title: 'Role', cell: ({ role }) => inWords(role) },
    { title: 'Added', cell: ({ addedAt }) => formatDate(addedAt) },
    {
      cell: ({ id, email }) =>
        can('members.manage') && (
          <Confirm
            inRow
            danger
            label="Remove"
            question={`Remove ${email}?`}
            done="They are off the team."
            act={() =>
              client.call('DELETE /v1/experiments/{id}/members/{member}', { params: { ...params, member: id } })
            }
          >
            They lose access at once, and so do their API tokens.
          </Confirm>
        ),
    },
  ];
  return (
    <Page title="Team" description="Who works on this experiment, and what each may see.">
      <Panel title="Members">
        <PagedTable label="Members" pages={pages} columns={columns} rowKey={({ id }) => id} empty={null} />
      </Panel>
      {can('members.manage') && <GrantRole />}
    </Page>
  );
}
