import { GetObjectCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { createPresignedPost } from '@aws-sdk/s3-presigned-post';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const s3 = () => new S3Client(world.runtime('api').aws);
const object = (Key) => ({ Bucket: world.runtime('api').env.BUCKET_NAME, Key });

describe('the bucket', () => {
  const linkTo = (key, options) =>
    getSignedUrl(
      s3(),
      new GetObjectCommand({ ...object(key), ResponseContentDisposition: `attachment; filename="it's (1).csv"` }),
      { expiresIn: 60, ...options },
    );

  async function post(bytes, change = {}) {
    const { url, fields } = await createPresignedPost(s3(), {
      ...object('media/photo'),
      Conditions: [['content-length-range', 1, 12_000_000]],
    });
    const form = new FormData();
    for (const [name, value] of Object.entries({ ...fields, ...change })) form.set(name, value);
    form.set('file', new Blob([Buffer.alloc(bytes)]));
    return (await fetch(url, { method: 'POST', body: form })).status;
  }

  beforeAll(async () => {
    for (const key of ['reports/a.csv', 'reports/b.csv'])
      await s3().send(new PutObjectCommand({ ...object(key), Body: key }));
  });

  it('serves a file to whoever holds a signed link, under the name that the link gives', async () => {
    const response = await fetch(await linkTo('reports/a.csv'));

    expect(await response.text()).toBe('reports/a.csv');
    expect(response.headers.get('content-disposition')).toBe(`attachment; filename="it's (1).csv"`);
  });

  it('refuses a link that is unsigned, altered or expired', async () => {
    const link = await linkTo('reports/a.csv');
    const refused = [
      link.split('?')[0],
      link.replace('a.csv', 'b.csv'),
      link.replace('X-Amz-Expires=60', 'X-Amz-Expires=600'),
      await linkTo('reports/a.csv', { signingDate: new Date(Date.now() - 61_000) }),
      new URL('/daybook?list-type=2', link),
      new URL('/_fauxqs/queues', link),
    ];

    for (const url of refused) expect((await fetch(url)).status).toBe(403);
  });

  it('takes a signed form only within its conditions', async () => {
    expect(await post(12_000_000)).toBe(204);
    expect(await post(12_000_001)).toBe(403);
    expect(await post(1, { key: 'media/other' })).toBe(403);
    expect(await post(1, { 'Content-Type': 'text/html' })).toBe(403);
    expect(await post(1, { 'X-Amz-Signature': '0' })).toBe(403);
  });
});

describe('a queue', () => {
  function send(queue, input) {
    const { aws, env } = world.runtime('api');
    return new SQSClient(aws).send(new SendMessageCommand({ QueueUrl: env[`${queue}_QUEUE_URL`], ...input }));
  }
  const bodies = (records) => records.map(({ body }) => body);

  it('fills a batch from one FIFO group, and holds the rest of the group back until that batch is done', async () => {
    for (const MessageBody of ['a1', 'a2', 'a3', 'b1']) {
      await send('ANNOUNCEMENTS', { MessageBody, MessageGroupId: MessageBody[0], MessageDeduplicationId: MessageBody });
    }
    const queue = world.queue('announcements');

    expect(bodies(queue.receive(2))).toEqual(['a1', 'a2']);
    expect(bodies(queue.receive())).toEqual(['b1']);
    queue.release();
    expect(bodies(queue.take()).filter((body) => body !== 'b1')).toEqual(['a1', 'a2', 'a3']);
  });

  it('delays a message, hides it once received, and gives it up after five tries', async () => {
    await send('TICKS', { MessageBody: 'tick', DelaySeconds: 600 });
    const queue = world.queue('ticks');
    expect(queue.receive()).toEqual([]);

    for (let tries = 0; tries < 5; tries++) {
      world.clock.advance(600_000);
      expect(bodies(queue.receive())).toEqual(['tick']);
      expect(queue.receive()).toEqual([]);
    }
    world.clock.advance(600_000);

    expect(queue.receive()).toEqual([]);
    expect(queue.deadLetters()).toEqual(['tick']);
    queue.redrive();
    expect(bodies(queue.take())).toEqual(['tick']);
  });
});
