import type { Endpoints } from './endpoint.ts';

export const streamEndpoints = {} satisfies Endpoints;
