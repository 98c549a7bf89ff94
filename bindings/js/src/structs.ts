// The structs of esker.h.
import { array, bits, f32, f64, i32, i64, pointer, signedBits, struct, u32, u64, u8 } from './layout.js';

const size = u32;
const mostLayers = 32;

export const Point = struct('EskerPoint', { x: f64, z: f64 });
export const Position = struct('EskerPosition', { x: f64, y: f64, z: f64 });
export const Direction = struct('EskerDirection', { x: f32, y: f32, z: f32 });
export const Rotation = struct('EskerRotation', { x: f32, y: f32, z: f32, w: f32 });
export const Rect = struct('EskerRect', { x0: f64, z0: f64, x1: f64, z1: f64 });
export const Box = struct('EskerBox', { low: Position, high: Position });
export const Area = struct('EskerArea', { x: i64, z: i64, columns: i64, rows: i64 });

export const WorldOptions = struct('EskerWorldOptions', {
    size, threads: i32, memoryBytes: u64, path: pointer, user: pointer, log: pointer, submit: pointer,
});
export const WorldInfo = struct('EskerWorldInfo', {
    size, chunkCells: i32, seed: signedBits, spacing: f64, paintSpacing: f64, lowest: f64, highest: f64, seaLevel: f64,
    bounds: Area, northIsPositiveZ: i32, layers: i32, biomes: i32, objectKinds: i32, detailKinds: i32,
    recipeHash: bits, revision: u64, editsHash: bits, memoryInUse: u64,
});
export const Layer = struct('EskerLayer', {
    size, color: array(u8, 4), friction: f64, bounce: f64, name: pointer, material: pointer,
});
export const Surface = struct('EskerSurface', {
    height: f32, normal: Direction, slope: f32, depth: f32, layer: i32, biome: i32, weights: array(f32, mostLayers),
});
export const Ray = struct('EskerRay', { from: Position, to: Position });
export const Hit = struct('EskerHit', { position: Position, distance: f64, normal: Direction, found: i32 });
export const Read = struct('EskerRead', {
    size, level: i32, samples: u64, weightsBytes: u64, heights: pointer, voids: pointer, normals: pointer,
    slopes: pointer, weights: pointer, biomes: pointer, flow: pointer, sediment: pointer,
});
export const WorldObject = struct('EskerObject', {
    id: bits, group: bits, position: Position, rotation: Rotation, yaw: f32, scale: f32, trunkRadius: f32,
    trunkHeight: f32, kind: i32, rule: i32,
});

export const Edit = struct('EskerEdit', {
    size, kind: i32, centre: Point, radius: f64, metres: f64, height: f64, strength: f64, extent: Point, angle: f64,
    edge: f64, talus: f64, width: f64, shoulder: f64, maxGrade: f64, id: bits, group: i64, rotation: Rotation,
    scale: f32, trunkRadius: f32, trunkHeight: f32, lean: f32, layer: i32, mode: i32, columns: i32, clearObjects: i32,
    seed: u32, count: u32, points: pointer, pixels: pointer, asset: pointer,
});
export const EditReport = struct('EskerEditReport', {
    size, changed: i32, revision: u64, rect: Rect, dug: f64, piled: f64, volumeByLayer: array(f64, mostLayers),
    addedId: bits, added: u32, removed: u32, moved: u32,
});
export const Changed = struct('EskerChanged', { rect: Rect, what: u32, unused: u32 });

export const MeshOptions = struct('EskerMeshOptions', { size, colors: i32, uvMetres: f64 });
export const Vertex = struct('EskerVertex', {
    x: f32, y: f32, z: f32, normal: Direction, u: f32, v: f32, morph: f32, paint: array(u8, 4),
});
export const MeshData = struct('EskerMeshData', {
    size, level: i32, x: i64, z: i64, origin: Position, bounds: Box, spacing: f64, side: i32, layers: array(i32, 4),
    morph: f32, vertexCount: u32, indexCount: u32, vertices: pointer, indices: pointer,
});
export const ColliderData = struct('EskerColliderData', {
    size, side: i32, x: i64, z: i64, origin: Position, bounds: Box, spacing: f64, solidCount: u64, heights: pointer,
    layers: pointer, holes: pointer, solids: pointer,
});

export const StreamOptions = struct('EskerStreamOptions', {
    size, profile: i32, without: u32, levels: i32, colors: i32, spawns: i32, uvMetres: f64, viewDistance: f64,
    nearChunks: f64, colliderChunks: f64, modelDistance: f64, landmarkDistance: f64, sliceMs: f64, memoryBytes: u64,
    worldBytes: u64,
});
export const Viewer = struct('EskerViewer', { position: Position, blind: i32, unused: i32 });
export const Change = struct('EskerChange', { action: i32, thing: i32, slot: i32 });
export const Instance = struct('EskerInstance', { x: f32, y: f32, z: f32, scale: f32, rotation: Rotation, id: bits });
export const BatchData = struct('EskerBatchData', {
    size, kind: i32, landmark: i32, changed: i32, origin: Position, bounds: Box, count: u64, instances: pointer,
});
export const DetailData = struct('EskerDetailData', {
    size, kind: i32, origin: Position, spacing: f64, side: i32, cover: pointer,
});
export const StreamStats = struct('EskerStreamStats', {
    size, pending: i32, usedBytes: u64, warmBytes: u64, pooledBytes: u64, made: u64,
});

export const Link = struct('EskerLink', { size, user: pointer, send: pointer, close: pointer });
export const ClientEvent = struct('EskerEvent', {
    size, kind: i32, request: u64, retry: i32, refusal: pointer, reason: pointer,
});
export const ClientInfo = struct('EskerClientInfo', {
    size, role: i32, synced: i32, unanswered: i32, revision: u64, lastRequest: u64, bytesReceived: u64, bytesSent: u64,
});
