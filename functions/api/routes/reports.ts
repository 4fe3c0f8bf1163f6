import { routes } from '../../../shared/http/route.ts';
import { reportEndpoints } from '../../../shared/protocol/api/reports.ts';

export const reportRoutes = routes(reportEndpoints, {});
