import { routes } from '../../../shared/http/route.ts';
import { metricEndpoints } from '../../../shared/protocol/api/metrics.ts';

export const metricRoutes = routes(metricEndpoints, {});
