import { randomUUID } from 'node:crypto';
import { nobody, Person, signIn } from './people.ts';

export const questions = [
  { name: 'worry', type: 'scale', text: 'I was worried', min: 1, max: 5 },
  { name: 'hours', type: 'number', text: 'Hours of sleep' },
  { name: 'why', type: 'text', text: 'About what?' },
];

/** One survey, `daytime`, with no schedule unless `survey` gives it one. */
export function aDefinition(survey = {}, experiment = {}) {
  return {
    title: 'Mood',
    consent: 'What we collect, and why.',
    surveys: [{ name: 'daytime', questions, ...survey }],
    ...experiment,
  };
}

/** A self-report to `daytime`. */
export function anEvent(fields = {}) {
  return {
    id: randomUUID(),
    survey: 'daytime',
    answeredAt: '2026-03-14T12:04:45-04:00',
    answers: { worry: 2 },
    ...fields,
  };
}

/** An experiment and its owner. `path` is `/v1/experiments/ID`, and `params` is for the typed client. */
class TestExperiment {
  constructor(world, owner, id) {
    Object.assign(this, { world, owner, id, path: `/v1/experiments/${id}`, params: { id } });
  }

  async edit(definition) {
    const { params } = this;
    const { headers } = await this.owner.exchange('GET /v1/experiments/{id}', { params });
    const ifMatch = { 'if-match': headers.get('etag') };
    return this.owner.call('PUT /v1/experiments/{id}', { params, body: definition, headers: ifMatch });
  }

  publish(audience = 'public') {
    return this.owner.call('POST /v1/experiments/{id}/publish', { params: this.params, body: { audience } });
  }

  /** A new person with this role; `member` is their entry's id. */
  async member(role) {
    const person = await signIn(this.world);
    const body = { email: person.email, role };
    const { id } = await this.owner.call('POST /v1/experiments/{id}/members', { params: this.params, body });
    return Object.assign(person, { member: id });
  }

  /** Joins a new person, or `person`. They gain `participant` and `upload(events)`, which answers with the results. */
  async join({ person, timeZone = 'Europe/Amsterdam' } = {}) {
    const joiner = person ?? (await signIn(this.world));
    const body = { timeZone, consent: true };
    const { participant } = await joiner.call('POST /v1/experiments/{id}/join', { params: this.params, body });
    return this.asParticipant(joiner, participant);
  }

  async code(settings = {}) {
    const body = { kind: 'single', ...settings };
    return (await this.owner.call('POST /v1/experiments/{id}/codes', { params: this.params, body })).items[0];
  }

  /** Joins someone with no account, by a new code or by `code`. */
  async guest(code = undefined) {
    const body = { code: code ?? (await this.code()).code, secret: randomUUID(), timeZone: 'UTC', consent: true };
    const { token, participant } = await nobody(this.world).call('POST /v1/codes/redeem', { body });
    return this.asParticipant(new Person(this.world, token, undefined), participant);
  }

  asParticipant(person, participant) {
    const upload = async (events) =>
      (await person.call('POST /v1/experiments/{id}/events', { params: this.params, body: { events } })).results;
    return Object.assign(person, { participant, upload });
  }

  events(query = {}, reader = this.owner) {
    return reader.all('GET /v1/experiments/{id}/events', { params: this.params, query });
  }

  erase(participant, eraser = this.owner) {
    return eraser.call('DELETE /v1/experiments/{id}/participants/{participant}', {
      params: { id: this.id, participant },
    });
  }
}

export async function draftExperiment(world, definition = aDefinition(), owner = undefined) {
  const creator = owner ?? (await signIn(world));
  const { id } = await creator.call('POST /v1/experiments', { body: definition });
  return new TestExperiment(world, creator, id);
}

/** Published to the world. */
export async function runningExperiment(world, definition = aDefinition(), owner = undefined) {
  const experiment = await draftExperiment(world, definition, owner);
  await experiment.publish();
  return experiment;
}
