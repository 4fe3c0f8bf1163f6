import { createECDH, randomBytes } from 'node:crypto';
import { expectAccessible, useSite } from '../support/site.ts';
import { follow, guestIn, see, tap } from './phone.ts';

const site = useSite();

/** A real subscription would be made with the browser vendor's push service. */
function subscribeWith(subscription) {
  const made = { ...subscription, toJSON: () => subscription, unsubscribe: async () => true };
  PushManager.prototype.subscribe = PushManager.prototype.getSubscription = async () => made;
}

it('registers the phone for notifications when asked, and takes it off again', async () => {
  site.world.setVariable('PUSH_ORIGINS', site.url);
  const { study, page } = await guestIn(site, undefined, { permissions: ['notifications'] });
  const keys = {
    p256dh: createECDH('prime256v1').generateKeys('base64url'),
    auth: randomBytes(16).toString('base64url'),
  };
  await page.evaluate(subscribeWith, { endpoint: `${site.url}/push`, keys });
  const [{ participant }] = await study.owner.all('GET /v1/experiments/{id}/participants', { params: study.params });
  const devices = async () =>
    (
      await study.owner.call('GET /v1/experiments/{id}/participants/{participant}/pushes', {
        params: { id: study.id, participant },
      })
    ).devices;
  expect(await devices()).toBe(0);

  await tap(page, 'Turn on notifications');
  await see(page, 'If you change phones');
  expect(await devices()).toBe(1);

  await follow(page, 'Settings');
  await Promise.all([page.waitForResponse('**/v1/push/devices/*'), tap(page, 'Turn off notifications')]);
  expect(await devices()).toBe(0);
});

it('shows a push as a notification that leads to its prompt', async () => {
  const { study, page } = await guestIn(site, undefined, { permissions: ['notifications'] });
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  const devTools = await page.context().newCDPSession(page);
  const registered = new Promise((resolve) =>
    devTools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [first] }) => first && resolve(first)),
  );
  await devTools.send('ServiceWorker.enable');
  const scheduledAt = '2027-03-14T12:00:00-04:00';
  const push = {
    kind: 'prompt',
    experiment: study.id,
    title: 'Mood',
    body: 'Time to answer',
    tag: 'one',
    survey: 'daytime',
    scheduledAt,
  };

  await Promise.all([
    page.waitForRequest('**/v1/sync*'),
    devTools.send('ServiceWorker.deliverPushMessage', {
      origin: site.url,
      registrationId: (await registered).registrationId,
      data: JSON.stringify(push),
    }),
  ]);

  const shown = await page.evaluate(async () => {
    const notifications = await (await navigator.serviceWorker.ready).getNotifications();
    return notifications.map(({ title, body, data }) => ({ title, body, data }));
  });
  expect(shown).toEqual([
    { title: 'Mood', body: 'Time to answer', data: `/studies/${study.id}/surveys/daytime/${Date.parse(scheduledAt)}` },
  ]);
});

it('tells a guest on an iPhone how to take their studies to the Home Screen', async () => {
  const { page } = await guestIn(site);
  await page.addInitScript(() => {
    delete window.PushManager;
    navigator.standalone = false;
  });

  await page.reload();
  await see(page, 'Add to Home Screen');
  await tap(page, 'Make a recovery link');

  expect(await page.getByLabel('Your recovery link').inputValue()).toContain('/app/#/recover/');
  await expectAccessible(page);
});
