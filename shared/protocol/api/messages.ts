import type { Endpoints } from './endpoint.ts';

export const messageEndpoints = {} satisfies Endpoints;
