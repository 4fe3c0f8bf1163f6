import type { Endpoints } from './endpoint.ts';

export const importEndpoints = {} satisfies Endpoints;
