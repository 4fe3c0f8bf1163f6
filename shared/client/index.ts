export type { Definition, DefinitionInput } from '../domain/definition.ts';
export { ApiError, type Call, Client, type ClientOptions, type Input, type ItemOf, type Result } from './http.ts';
