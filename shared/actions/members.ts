import pMap from 'p-map';
import type { Access, MemberRole } from '../domain/access.ts';
import type { Experiment } from '../domain/experiment.ts';
import { limits } from '../domain/limits.ts';
import { Problem } from '../domain/problem.ts';
import { isoNow } from '../runtime/runtime.ts';
import type { Services } from '../runtime/services.ts';
import { audit } from '../store/audit.ts';
import { changeExperiment } from '../store/experiments.ts';
import {
  addMemberIfAbsent,
  changeMember,
  deleteMember,
  groupOf,
  type Member,
  memberId,
  readMember,
} from '../store/members.ts';
import { requestTick } from './ticks.ts';

function newMember({ clock }: Services, { id }: Experiment, email: string, role: MemberRole): Member {
  return { id: memberId(id, groupOf(role), email), experiment: id, email, role, addedAt: isoNow(clock) };
}

/** An address that is invited already stays as it is, and so does its role on the team. */
export async function invite(services: Services, access: Access, emails: string[]): Promise<Member[]> {
  const { experiment } = access;
  const members = await pMap(
    new Set(emails),
    (email) => addMemberIfAbsent(services.table, experiment, newMember(services, experiment, email, 'invitee')),
    { concurrency: 16 },
  );
  await audit(services, access, 'invitations.added', { addresses: members.length });
  return members;
}

/** The list of owners is the truth: a new owner enters it last, and a former one leaves it first. */
export async function grantTeamRole(
  services: Services,
  access: Access,
  { email, role }: { email: string; role: Exclude<MemberRole, 'invitee'> },
): Promise<Member> {
  access.require('members.manage');
  const { experiment } = access;
  const fresh = newMember(services, experiment, email, role);

  // Refused before the entry changes, which would cost them the role that they have.
  if (role === 'owner') refuseAnotherOwner(experiment.owners, fresh.id);
  else await dropOwner(services, experiment, fresh.id);
  const member = await changeMember(services.table, experiment, fresh.id, (current) => ({
    ...(current ?? fresh),
    role,
  }));
  if (role === 'owner') await addOwner(services, experiment, fresh.id);
  await audit(services, access, 'member.granted', { email, role });
  await requestTick(services, experiment.id, { access: true });
  return member;
}

/** The log is written before the entry goes, because a retry after that finds no member to record. */
export async function revoke(services: Services, access: Access, id: string): Promise<void> {
  const { experiment } = access;
  const member = await readMember(services.table, experiment.id, id);
  if (!member) throw new Problem('not_found', 'There is no such member.');

  if (member.role === 'invitee') {
    await audit(services, access, 'invitation.revoked');
    return deleteMember(services.table, member);
  }
  access.require('members.manage');
  await dropOwner(services, experiment, id);
  await audit(services, access, 'member.revoked', { email: member.email, role: member.role });
  await deleteMember(services.table, member);
  await requestTick(services, experiment.id, { access: true });
}

function refuseAnotherOwner(owners: string[], member: string): void {
  if (owners.length < limits.owners || owners.includes(member)) return;
  throw new Problem('limit_exceeded', `role: An experiment has at most ${limits.owners} owners.`);
}

async function addOwner({ table, clock }: Services, { id }: Experiment, member: string): Promise<void> {
  await changeExperiment(table, { id, at: isoNow(clock) }, ({ owners }) => {
    refuseAnotherOwner(owners, member);
    return owners.includes(member) ? undefined : { owners: [...owners, member] };
  });
}

async function dropOwner({ table, clock }: Services, { id }: Experiment, member: string): Promise<void> {
  await changeExperiment(table, { id, at: isoNow(clock) }, ({ owners }) => {
    if (!owners.includes(member)) return undefined;
    if (owners.length === 1) throw new Problem('last_owner', 'This is the last owner. Add another owner first.');
    return { owners: owners.filter((owner) => owner !== member) };
  });
}
