import { routes } from '../../../shared/http/route.ts';
import { importEndpoints } from '../../../shared/protocol/api/imports.ts';

export const importRoutes = routes(importEndpoints, {});
