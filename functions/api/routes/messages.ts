import { routes } from '../../../shared/http/route.ts';
import { messageEndpoints } from '../../../shared/protocol/api/messages.ts';

export const messageRoutes = routes(messageEndpoints, {});
