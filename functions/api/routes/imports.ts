import { importEvents } from '../../../shared/actions/imports.ts';
import { routes } from '../../../shared/http/route.ts';
import { importEndpoints } from '../../../shared/protocol/api/imports.ts';
import { audit } from '../../../shared/store/audit.ts';

export const importRoutes = routes(importEndpoints, {
  async 'POST /v1/experiments/{id}/imports'({ access, body }, services) {
    const totals = await importEvents(services, access.experiment, body.people);
    await audit(services, access, 'events.imported', totals);
    return totals;
  },
});
