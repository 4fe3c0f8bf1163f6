import { endpointGroups } from '../../shared/protocol/api/index.ts';
import { nobody, signIn } from '../support/people.ts';
import { aDefinition, draftExperiment } from '../support/studies.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();

const TEAM = 'owner analyst monitor';
const ALL = `${TEAM} invitee participant`;

/**
 * Who gets past the door of each call, written out apart from the rules that it checks. `E` is a published experiment
 * for invitees only, and `{participant}` is someone other than the caller.
 */
const admitted = {
  'GET E': ALL,
  'PUT E': 'owner',
  'DELETE E': 'owner',
  'POST E/copy': ALL,
  'GET E/diff': TEAM,
  'GET E/preview': TEAM,
  'GET E/versions/{version}': ALL,
  'GET E/audit': 'owner',
  'POST E/publish': 'owner',
  'POST E/pause': 'owner',
  'POST E/close': 'owner',
  'POST E/resume': 'owner',
  'POST E/restore': 'owner',
  'GET E/members': TEAM,
  'POST E/members': 'owner monitor',
  'DELETE E/members/{member}': 'owner',
  'POST E/invitations': 'owner monitor',
  'POST E/codes': 'owner monitor',
  'GET E/codes': 'owner monitor',
  'DELETE E/codes/{code}': 'owner monitor',
  'POST E/participants/{participant}/recovery': 'owner',
  'POST E/join': 'owner invitee participant',
  'GET E/join': 'participant',
  'PATCH E/join': 'participant',
  'POST E/leave': 'participant',
  'GET E/participants': `${TEAM} participant`,
  'GET E/participants/{participant}': TEAM,
  'PATCH E/participants/{participant}': 'owner',
  'DELETE E/participants/{participant}': 'owner',
  'GET E/identities': 'owner',
  'POST E/events': 'participant',
  'GET E/events': 'owner analyst participant',
  'PUT E/media/{media}': 'participant',
  'GET E/participants/{participant}/media/{media}': 'owner analyst',
  'GET E/participants/{participant}/pushes': TEAM,
  'GET E/metrics': `${TEAM} participant`,
  'GET E/compliance': `${TEAM} participant`,
  'GET E/counting': 'owner',
  'POST E/counting/rebuild': 'owner',
  'POST E/reports': 'owner analyst participant',
  'GET E/reports': 'owner analyst participant',
  'POST E/imports': 'owner',
  'GET E/archive': 'owner',
  'POST E/messages': 'owner monitor participant',
  'GET E/messages': `${TEAM} participant`,
  'DELETE E/messages/{message}': 'owner monitor participant',
  'GET E/timeline': `${TEAM} participant`,
  'GET E/posts': TEAM,
  'GET E/following': 'participant',
  'PUT E/following/{participant}': 'participant',
  'DELETE E/following/{participant}': 'participant',
  'GET E/followers': 'participant',
  'PUT E/followers/{participant}': 'participant',
  'DELETE E/followers/{participant}': 'participant',
};

const OPEN_TO_ANYONE = [
  'GET /v1/config',
  'GET /v1/push/key',
  'POST /v1/codes/preview',
  'POST /v1/codes/redeem',
  'POST /v1/me/recover',
];

const calls = Object.values(endpointGroups).flatMap((group) => Object.keys(group));
const experimentCalls = calls
  .filter((call) => call.includes('{id}'))
  .map((call) => call.replace('/v1/experiments/{id}', 'E'));

/** The owner is last, since what they do may change what others can. */
async function cast() {
  const study = await draftExperiment(world, aDefinition({}, { timeline: { follows: true } }));
  await study.publish('invited');
  const [analyst, monitor, invitee, participant, other, stranger] = await Promise.all([
    study.member('analyst'),
    study.member('monitor'),
    study.member('invitee'),
    study.guest(),
    study.guest(),
    signIn(world),
  ]);
  const ids = { participant: other.participant, member: analyst.member, version: 1 };
  return { study, ids, people: { stranger, invitee, participant, analyst, monitor, owner: study.owner } };
}

function attempt(person, call, { path }, ids = {}) {
  const [method, pattern] = call.split(' ');
  return person.send(
    method,
    pattern.replace(/^E/, path).replace(/\{(\w+)\}/g, (_, name) => ids[name] ?? 'none'),
  );
}

/** Past the door a call with no body may still be invalid, or name a thing that is not there. */
function outcomeOf({ status, body }) {
  if (status === 403) return /may create experiments/.test(body.detail) ? 'admitted' : 'refused';
  if (status === 404 && /no such experiment/.test(body.detail)) return 'hidden';
  if (status === 404 && /no such participant/.test(body.detail)) return 'refused';
  return status === 401 || status >= 500 ? status : 'admitted';
}

it('has an expectation for every call on an experiment', () => {
  expect(Object.keys(admitted).sort()).toEqual([...experimentCalls].sort());
});

it.each(Object.entries(admitted))('%s admits only: %s', async (call, roles) => {
  const { study, ids, people } = await cast();
  const outcomes = {};
  const expected = {};

  for (const [role, person] of Object.entries(people)) {
    outcomes[role] = outcomeOf(await attempt(person, call, study, ids));
    const refusal = role === 'stranger' ? 'hidden' : 'refused';
    expected[role] = roles.split(' ').includes(role) ? 'admitted' : refusal;
  }

  expect(outcomes).toEqual(expected);
});

it('lets a visitor to a public experiment read it, copy it and join, and nothing else', async () => {
  const { study, ids, people } = await cast();
  await study.publish('public');
  const open = [];

  for (const call of experimentCalls) {
    if (outcomeOf(await attempt(people.stranger, call, study, ids)) !== 'refused') open.push(call);
  }

  expect(open.sort()).toEqual(['GET E', 'GET E/versions/{version}', 'POST E/copy', 'POST E/join']);
});

it('hides every call on a draft from an invitee', async () => {
  const study = await draftExperiment(world);
  const invitee = await study.member('invitee');

  const answers = await Promise.all(experimentCalls.map((call) => attempt(invitee, call, study)));

  expect(new Set(answers.map(outcomeOf))).toEqual(new Set(['hidden']));
});

it('needs a token everywhere but for public settings and join codes', async () => {
  const statuses = await Promise.all(calls.map(async (call) => (await attempt(nobody(world), call, {})).status));

  expect(calls.filter((_, n) => statuses[n] !== 401).sort()).toEqual(OPEN_TO_ANYONE);
});
