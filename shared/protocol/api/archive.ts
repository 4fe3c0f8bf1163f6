import type { Endpoints } from './endpoint.ts';

export const archiveEndpoints = {} satisfies Endpoints;
