// Copies what the library has made out of its memory.
import { nameLists } from './enums.js';
import type { ValueOf } from './layout.js';
import type { Runtime } from './runtime.js';
import * as structs from './structs.js';
import type { Batch, Collider, Detail, Mesh, WorldObject } from './types.js';

/** Edits add kinds of objects, but never rename one. */
export type KindNames = (kind: number) => string;

export function kindNames(runtime: Runtime, world: number): KindNames {
    const known: string[] = [];
    const list = nameLists.value('objectKindName');
    return (kind) => (known[kind] ??= runtime.getText((at) => runtime.c.esker_world_name(world, list, kind, at)));
}

export function copyObjects(runtime: Runtime, at: number, count: number, nameOf: KindNames): WorldObject[] {
    return runtime.readAll(structs.WorldObject, at, count).map((object) => ({ ...object, kind: nameOf(object.kind) }));
}

export function copyMesh(runtime: Runtime, data: ValueOf<typeof structs.MeshData>): Mesh {
    const { x, z, level, origin, bounds, spacing, side, layers } = data;
    const column = (member: string, words: number) =>
        runtime.column(structs.Vertex, member, words, data.vertices, data.vertexCount);
    return {
        x, z, level, origin, bounds, spacing, side, layers,
        positions: new Float32Array(column('x', 3)),
        normals: new Float32Array(column('normal', 3)),
        uvs: new Float32Array(column('u', 2)),
        morphs: new Float32Array(column('morph', 1)),
        paint: new Uint8Array(column('paint', 1)),
        indices: runtime.copyOut(Uint32Array, data.indices, data.indexCount),
    };
}

export function copyCollider(runtime: Runtime, data: ValueOf<typeof structs.ColliderData>, nameOf: KindNames): Collider {
    const { x, z, origin, bounds, spacing, side } = data;
    return {
        x, z, origin, bounds, spacing, side,
        heights: runtime.copyOut(Float32Array, data.heights, side * side),
        layers: runtime.copyOut(Uint8Array, data.layers, side * side),
        holes: data.holes ? runtime.copyOut(Uint8Array, data.holes, (side - 1) * (side - 1)) : undefined,
        solids: copyObjects(runtime, data.solids, data.solidCount, nameOf),
    };
}

export function copyBatch(runtime: Runtime, data: ValueOf<typeof structs.BatchData>, nameOf: KindNames): Batch {
    const column = (member: string, words: number) =>
        runtime.column(structs.Instance, member, words, data.instances, data.count);
    return {
        kind: nameOf(data.kind),
        landmark: data.landmark !== 0,
        changed: data.changed !== 0,
        origin: data.origin,
        bounds: data.bounds,
        positions: new Float32Array(column('x', 3)),
        scales: new Float32Array(column('scale', 1)),
        rotations: new Float32Array(column('rotation', 4)),
        ids: new BigUint64Array(column('id', 2)),
    };
}

export function copyDetail(runtime: Runtime, data: ValueOf<typeof structs.DetailData>): Detail {
    const { kind, origin, spacing, side } = data;
    return { kind, origin, spacing, side, cover: data.cover ? runtime.copyOut(Uint8Array, data.cover, side * side) : undefined };
}
