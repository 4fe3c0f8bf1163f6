import { limits } from '../../shared/domain/limits.ts';
import { uploadMedia } from '../support/media.ts';
import { runningExperiment } from '../support/studies.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();

it('keeps the first file under an id, for those who may read its event', async () => {
  const study = await runningExperiment(world);
  const phone = await study.join();
  expect(await uploadMedia(study, phone, 'meal', Buffer.from('first'))).toBe(204);
  expect(await uploadMedia(study, phone, 'meal', Buffer.from('second'))).toBe('stored already');
  const readers = [phone, await study.member('analyst'), await study.member('monitor'), await study.join()];

  const answers = await Promise.all(
    readers.map((reader) => reader.send('GET', `${study.path}/participants/${phone.participant}/media/meal`)),
  );

  expect(answers.map(({ status }) => status)).toEqual([200, 200, 403, 404]);
  const download = await fetch(answers[1].body.url);
  expect(await download.text()).toBe('first');
  expect(download.headers.get('content-disposition')).toMatch(/^attachment/);
});

it('refuses a type that could hold a script, a file past the limit, and more bytes than were declared', async () => {
  const study = await runningExperiment(world);
  const phone = await study.join();
  const upload = (declared) => uploadMedia(study, phone, 'meal', Buffer.from('picture'), declared);

  await expect(upload({ contentType: 'image/svg+xml' })).rejects.toThrow('contentType');
  await expect(upload({ bytes: limits.mediaBytes + 1 })).rejects.toThrow('bytes');
  expect(await upload({ bytes: 3 })).toBeGreaterThanOrEqual(400);
  expect((await phone.send('GET', `${study.path}/participants/${phone.participant}/media/meal`)).status).toBe(404);
});
