import { routes } from '../../../shared/http/route.ts';
import { streamEndpoints } from '../../../shared/protocol/api/stream.ts';

export const streamRoutes = routes(streamEndpoints, {});
