export { load } from './esker.js';
export { EskerError } from './error.js';

export type { Client, ClientEvents, ClientStats, ConnectOptions } from './client.js';
export type { Brush, ChangedArea, Edit, EditReport } from './edits.js';
export type { ErrorCode } from './error.js';
export type { Esker, LoadOptions } from './esker.js';
export type { Socket } from './line.js';
export type { Change, Streamer, StreamOptions, StreamStats, Viewer } from './streamer.js';
export type * from './types.js';
export type { World } from './world.js';
