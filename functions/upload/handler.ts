import { uploadEvents } from '../../shared/actions/upload.ts';
import { Problem } from '../../shared/domain/problem.ts';
import type { HttpHandler } from '../../shared/http/exchange.ts';
import { routes } from '../../shared/http/route.ts';
import { serve } from '../../shared/http/router.ts';
import { uploadEndpoints } from '../../shared/protocol/api/events.ts';
import type { Runtime } from '../../shared/runtime/runtime.ts';
import { createServices, type Services } from '../../shared/runtime/services.ts';
import { uploaderAccess } from './access.ts';

const uploadRoutes = routes<typeof uploadEndpoints, Services>(uploadEndpoints, {
  async 'POST /v1/experiments/{id}/events'({ access, body }, services) {
    const join = access.requireWritableJoin();
    if ((body.participant ?? join.participant) !== join.participant) {
      throw new Problem('conflict', 'participant: That is not your pseudonym in this experiment, or no longer.');
    }
    return { results: await uploadEvents(services, access.experiment, join, body.events) };
  },
});

/** Uploads have a function of their own, whose bundle is small and starts quickly. */
export function createHandler(runtime: Runtime): HttpHandler {
  return serve(createServices(runtime), uploadRoutes, uploaderAccess(runtime.clock));
}
