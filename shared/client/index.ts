export type { Definition, DefinitionInput } from '../domain/definition.ts';
export type { Bucket } from '../protocol/api/metrics.ts';
export { ApiError, type Call, Client, type ClientOptions, type Input, type ItemOf, type Result } from './http.ts';
export type { ActivityUpdate } from './stream/activity-watcher.ts';
export type { StreamOptions, StreamState } from './stream/connection.ts';
export type { MetricUpdate, StreamQuery } from './stream/metric-watcher.ts';
export type { ReportUpdate } from './stream/report-watcher.ts';
export type { Callbacks, Subscription } from './stream/subscription.ts';
export { type MetricSubscription, Stream } from './stream.ts';
