import { routes } from '../../../shared/http/route.ts';
import { archiveEndpoints } from '../../../shared/protocol/api/archive.ts';

export const archiveRoutes = routes(archiveEndpoints, {});
