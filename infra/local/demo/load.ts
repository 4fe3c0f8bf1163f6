import { Client } from '../../../shared/client/http.ts';
import type { Issuer } from '../issuer/issuer.ts';
import { demoPeople, demoStudy } from './study.ts';

const OWNER = 'demo@example.org';
const PEOPLE_PER_IMPORT = 12;

/** Creates the demo study through the public API, where only its owner sees it, and returns what to try with it. */
export async function loadDemo(url: string, issuer: Issuer): Promise<string> {
  const owner = new Client({ url, token: await issuer.idToken(OWNER), retries: 0 });
  const { id } = await owner.call('POST /v1/experiments', { body: demoStudy, query: { simulated: 'true' } });
  const params = { id };
  await owner.call('POST /v1/experiments/{id}/publish', { params, body: { audience: 'invited' } });
  const codes = await owner.call('POST /v1/experiments/{id}/codes', { params, body: { kind: 'shared' } });

  const people = demoPeople(Date.now(), Intl.DateTimeFormat().resolvedOptions().timeZone);
  while (people.length > 0) {
    await owner.call('POST /v1/experiments/{id}/imports', {
      params,
      body: { people: people.splice(0, PEOPLE_PER_IMPORT) },
    });
  }

  return `
A demo study with made-up answers is loaded. Things to try:
  Watch it      ${url}/ and sign in as ${OWNER}
  Take part     ${url}${codes.items[0]?.link}
  Get a token   curl ${url}/dev/token -d '{"email": "${OWNER}"}'
  Export it     DAYBOOK_TOKEN=... npx daybook report --url ${url} --experiment ${id} --format csv --out demo.csv`;
}
