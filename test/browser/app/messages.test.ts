import { aDefinition } from '../../support/studies.ts';
import { expectAccessible, useSite } from '../support/site.ts';
import { button, follow, guestIn, pick, see, tap } from './phone.ts';

const site = useSite();

const textsFor = async (reader, { params }) =>
  (await reader.all('GET /v1/experiments/{id}/timeline', { params })).map(({ text }) => text);

it("announces the team's message until it is read, and delivers a reply once though its answer was lost", async () => {
  const { study, page } = await guestIn(site);
  const body = { id: 'nudge', text: 'How is it <b>going</b>?' };
  await study.owner.call('POST /v1/experiments/{id}/messages', { params: study.params, body });
  await site.world.settle();
  await page.reload();
  await follow(page, 'New message');
  await see(page, body.text);

  await page.route('**/messages', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.getByLabel('Your message').fill('Fine, thanks');
  await tap(page, 'Send');
  await see(page, 'Daybook could not be reached');
  await tap(page, 'Send');
  await see(page, 'You, to the research team');
  await expectAccessible(page);
  await site.world.settle();
  expect(await textsFor(study.owner, study)).toEqual(['Fine, thanks', body.text]);

  await tap(page, 'Delete');
  await tap(page, 'Delete it');
  await page.getByText('Fine, thanks').waitFor({ state: 'detached' });
  await site.world.settle();
  expect(await textsFor(study.owner, study)).toEqual([body.text]);

  await page.goto('/app/#/');
  await page.getByRole('heading', { name: 'Today', exact: true }).waitFor();
  await expectAccessible(page);
  expect(await page.getByText('New message').count()).toBe(0);
});

it('lets a participant follow, accept a follower, post within the limit, and block', async () => {
  const { study, page } = await guestIn(site, aDefinition({}, { timeline: { follows: true, postCharacters: 20 } }));
  const partner = await study.join();
  const openFollows = () => page.goto(`/app/#/studies/${study.id}/follows`);
  await openFollows();
  await page.getByLabel('Their pseudonym').fill(partner.participant);
  await tap(page, 'Ask to follow');
  await see(page, 'Waiting for their answer');
  const [{ participant }] = await partner.all('GET /v1/experiments/{id}/followers', { params: study.params });
  await partner.call('PUT /v1/experiments/{id}/following/{participant}', { params: { id: study.id, participant } });

  await page.reload();
  await see(page, 'Asks to follow you');
  await expectAccessible(page);
  await tap(page, `Accept ${partner.participant}`);
  await see(page, /^Follows you$/);
  await follow(page, 'Back');
  await pick(page, 'My followers');
  await page.getByLabel('Your message').fill('x'.repeat(21));
  await see(page, 'That is 21 characters, and the most is 20.');
  expect(await button(page, 'Send').isDisabled()).toBe(true);
  await page.getByLabel('Your message').fill('Slept well');
  await tap(page, 'Send');
  await see(page, 'You, to your followers');
  await expectAccessible(page);
  await site.world.settle();
  expect(await textsFor(partner, study)).toEqual(['Slept well']);

  await openFollows();
  await tap(page, `Block ${partner.participant}`);
  await button(page, `Unblock ${partner.participant}`).waitFor();
});
