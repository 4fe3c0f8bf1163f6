import type { FastifyInstance } from 'fastify';
import { limits } from '../../../shared/domain/limits.ts';
import { ACCOUNT, type QueuePlan, queueArn, STORAGE_NAME } from '../blueprint.ts';
import { close, hasLoopbackHost, isFromSdk, listen, readBody } from '../loopback.ts';
import { buildFauxqs } from './fauxqs.ts';
import { LocalQueue } from './queue.ts';
import { refuseForm, refuseLink, type Verifier } from './signed-links.ts';

export interface QueuesAndBucket {
  origin: string;
  ensureQueues(plans: QueuePlan[]): Map<string, LocalQueue>;
  stop(): Promise<void>;
}

/** Far above any part or upload that Daybook makes; fauxqs holds a body in memory. */
const MAX_BODY_BYTES = 4 * limits.mediaBytes;

export async function startQueuesAndBucket(verifier: Verifier, folder?: string): Promise<QueuesAndBucket> {
  const { app, stores } = await buildFauxqs(folder);
  const { sqsStore, s3Store } = stores;
  if (!s3Store.hasBucket(STORAGE_NAME)) s3Store.createBucket(STORAGE_NAME);
  actLikeS3(app, verifier);
  await app.ready();
  const origin = await listen(app.server);

  return {
    origin,
    ensureQueues(plans: QueuePlan[]): Map<string, LocalQueue> {
      return new Map(
        plans.map(({ name, attributes }) => {
          const queue =
            sqsStore.getQueueByName(name) ?? sqsStore.createQueue(name, `${origin}/${ACCOUNT}/${name}`, queueArn(name));
          queue.setAttributes(attributes);
          return [name, new LocalQueue(queue, sqsStore)];
        }),
      );
    },
    async stop(): Promise<void> {
      await close(app.server);
      await app.close();
    },
  };
}

/** Adds what fauxqs leaves out: a private bucket, signed links that expire, and bodies above 11 MiB. */
function actLikeS3(app: FastifyInstance, verifier: Verifier): void {
  app.addContentTypeParser('*', (_request, payload, done) => {
    readBody(payload, MAX_BODY_BYTES).then(
      (body) => done(body ? null : Object.assign(new Error('EntityTooLarge'), { statusCode: 400 }), body),
      done,
    );
  });

  app.addHook('preHandler', async ({ raw, body }, reply) => {
    if (isFromSdk(raw)) return;
    const form = raw.method === 'POST' && (await parseForm(body, raw.headers['content-type']));
    const bucket = raw.url?.replaceAll('/', '') ?? '';
    const refusal = form ? refuseForm(form, bucket, verifier) : refuseLink(raw, verifier);
    if (refusal || !hasLoopbackHost(raw)) {
      const error = `<Error><Code>AccessDenied</Code><Message>${refusal ?? 'Access Denied'}</Message></Error>`;
      await reply.status(403).type('application/xml').send(error);
    }
  });

  // A link can ask for headers of its own, such as the name to save a file under.
  app.addHook('onSend', (request, reply, _payload, done) => {
    for (const [name, value] of Object.entries(reply.statusCode < 300 ? (request.query ?? {}) : {})) {
      if (name.startsWith('response-')) reply.header(name.replace('response-', ''), value);
    }
    done();
  });
}

function parseForm(body: unknown, contentType = ''): Promise<FormData | undefined> {
  const response = new Response(body as BodyInit, { headers: { 'content-type': contentType } });
  return response.formData().catch(() => undefined);
}
