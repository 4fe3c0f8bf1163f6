import type { Endpoints } from './endpoint.ts';

export const pushEndpoints = {} satisfies Endpoints;
