import { signIn } from '../support/people.ts';

export const aTrigger = (schedule = {}, action = {}) => ({
  type: 'scheduleTrigger',
  actions: [{ type: 'pacoNotificationAction', timeout: 15, ...action }],
  schedules: [{ scheduleType: 0, signalTimes: [{ fixedTimeMillisFromMidnight: 9 * 3_600_000 }], ...schedule }],
});

export const inputs = [
  { name: 'mood', text: 'How are you?', responseType: 'likert', likertSteps: 5, leftSideLabel: 'Low' },
  {
    name: 'company',
    text: 'With whom?',
    responseType: 'list',
    listChoices: ['Alone', 'Family', 'Friends'],
    multiselect: true,
  },
  { name: 'why', text: 'Why?', responseType: 'open text', conditional: true, conditionExpression: 'mood < 3' },
  { name: 'view', text: 'What do you see?', responseType: 'photo' },
];

/** Published to the world, with one group, `Daily`. */
export function aPacoExperiment(group = {}, experiment = {}) {
  return {
    title: 'Moods',
    informedConsentForm: 'We ask about your mood.',
    published: true,
    groups: [{ name: 'Daily', inputs, actionTriggers: [aTrigger()], ...group }],
    ...experiment,
  };
}

export const responsesOf = (answers) => Object.entries(answers).map(([name, answer]) => ({ name, answer }));
export const answersOf = ({ responses }) => Object.fromEntries(responses.map(({ name, answer }) => [name, answer]));

/** A self-report to `Daily`. */
export function aPacoEvent(experimentId, answers = { mood: '4' }, fields = {}) {
  const responseTime = '2026/03/14 12:04:45+0530';
  return { experimentId, experimentGroupName: 'Daily', responseTime, responses: responsesOf(answers), ...fields };
}

export const aJoinEvent = (experimentId, joined, responseTime) =>
  aPacoEvent(experimentId, { joined }, { experimentGroupName: undefined, responseTime });

export const pacoTime = (ms) =>
  new Date(ms)
    .toISOString()
    .replaceAll('-', '/')
    .replace('T', ' ')
    .replace(/\.\d+Z/, '+0000');

const headersOf = {
  script: { pacoProtocol: '4', 'content-type': 'application/json' },
  android: {
    pacoProtocol: '4',
    'http.useragent': 'Android',
    'paco.version': '4.2',
    'content-type': 'application/x-www-form-urlencoded',
  },
  ios: { pacoProtocol: '3.0', 'http.useragent': 'iOS', 'paco.version': '1.1', 'content-type': 'application/json' },
  bare: {},
};

/** One of Paco's clients, signed in as `person`. */
export class PacoClient {
  constructor(person, kind = 'script') {
    Object.assign(this, { person, email: person.email, kind });
  }

  as(kind) {
    return new PacoClient(this.person, kind);
  }

  fetch(path, init = {}) {
    const { url, token } = this.person;
    const headers = { ...headersOf[this.kind], ...(token && { authorization: `Bearer ${token}` }) };
    return fetch(url + path, { redirect: 'manual', headers, ...init });
  }

  async get(path) {
    const response = await this.fetch(path);
    expect(response.status).toBe(200);
    return response.json();
  }

  async post(path, body) {
    const response = await this.fetch(path, { method: 'POST', body: JSON.stringify(body) });
    expect(response.status).toBe(200);
    return response.json();
  }

  async list(selector) {
    return (await this.get(`/experiments?${selector}`)).results;
  }

  async ids(selector) {
    return (await this.list(selector)).map(({ id }) => id);
  }

  async read(id) {
    return (await this.list(`id=${id}`))[0];
  }

  async trySave(experiment) {
    return (await this.post('/experiments', experiment))[0];
  }

  async save(experiment = aPacoExperiment()) {
    const outcome = await this.trySave(experiment);
    expect(outcome.errorMessage).toBeUndefined();
    return outcome.experimentId;
  }

  /** Reads, changes and saves, as Paco's console does. */
  async change(id, fields) {
    return this.save({ ...(await this.read(id)), ...fields });
  }

  /** Whether each event was taken. */
  async upload(events) {
    return (await this.post('/events', events)).map(({ status }) => status);
  }

  async events(q, more = '') {
    return (await this.get(`/events?json&q=${encodeURIComponent(q)}${more}`)).events;
  }

  /** Our own API, for the same person. */
  ours(call, id, input = {}) {
    return this.person.call(call, { ...input, params: { id: `${id}`, ...input.params } });
  }

  storedEvents(id) {
    return this.person.all('GET /v1/experiments/{id}/events', { params: { id: `${id}` } });
  }

  /** Edits the draft as our console does, and publishes it. */
  async editInDaybook(id, edit, { publish = true } = {}) {
    const { body, headers } = await this.person.send('GET', `/v1/experiments/${id}`);
    const { title, description, consent, contact, duration, timeline, surveys, extensions } = body;
    const draft = { title, description, consent, contact, duration, timeline, surveys, extensions };
    edit(draft);
    await this.ours('PUT /v1/experiments/{id}', id, { body: draft, headers: { 'if-match': headers.get('etag') } });
    if (publish) await this.ours('POST /v1/experiments/{id}/publish', id, { body: {} });
  }
}

export const pacoClient = async (world, kind?, email?) => new PacoClient(await signIn(world, email), kind);

/** An owner, their running experiment, and an Android phone that has not joined it. */
export async function pacoStudy(world, experiment = aPacoExperiment()) {
  const owner = await pacoClient(world);
  return { owner, id: await owner.save(experiment), phone: await pacoClient(world, 'android') };
}
