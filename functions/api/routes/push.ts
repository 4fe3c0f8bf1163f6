import { routes } from '../../../shared/http/route.ts';
import { pushEndpoints } from '../../../shared/protocol/api/push.ts';

export const pushRoutes = routes(pushEndpoints, {});
