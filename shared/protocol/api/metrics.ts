import type { Endpoints } from './endpoint.ts';

export const metricEndpoints = {} satisfies Endpoints;
