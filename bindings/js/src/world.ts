import { choice, integer, list, number, onlyKeys, refuse } from './checks.js';
import { putEdits, type ChangedArea, type Edit, type EditReport } from './edits.js';
import { applyFlags, changedParts, nameLists } from './enums.js';
import { Handle } from './handle.js';
import { bits, f32, pointer, u32 } from './layout.js';
import { Resource } from './resource.js';
import type { Runtime } from './runtime.js';
import { Streamer, type StreamOptions } from './streamer.js';
import * as structs from './structs.js';
import { copyCollider, copyMesh, copyObjects, kindNames, type KindNames } from './things.js';
import type {
    Area, Collider, Hit, Maps, Mesh, MeshOptions, Ray, Rect, Surface, Vector, WorldInfo, WorldObject, WorldOptions,
} from './types.js';

const hex = (hash: bigint) => hash.toString(16).padStart(16, '0');
const tileIndex = (name: string, value: number) => BigInt(integer(name, value));

const bytesOfSamples = { heights: 4, voids: 1, normals: 12, slopes: 4, weights: 1, biomes: 1, flow: 4, sediment: 4 };

/** @internal */
export function putWorldOptions(runtime: Runtime, { memoryBytes }: WorldOptions): number {
    return runtime.put(structs.WorldOptions, { threads: 1, memoryBytes, log: runtime.c.esker_js_log() }, 'options');
}

function readInfo(runtime: Runtime, world: number): WorldInfo {
    const { c } = runtime;
    const info = runtime.get(structs.WorldInfo, (at) => c.esker_world_info(world, at));
    const { seed, spacing, paintSpacing, chunkCells, lowest, highest } = info;
    const names = (which: 'biomeName' | 'detailKindName', length: number) =>
        Array.from({ length }, (_, i) => runtime.getText((at) => c.esker_world_name(world, nameLists.value(which), i, at)));
    return {
        seed, spacing, paintSpacing, chunkCells, lowest, highest,
        seaLevel: Number.isNaN(info.seaLevel) ? undefined : info.seaLevel,
        bounds: info.bounds.columns > 0 ? info.bounds : undefined,
        northIsPositiveZ: info.northIsPositiveZ !== 0,
        layers: Array.from({ length: info.layers }, (_, i) => {
            const { name, material, color, friction, bounce } = runtime.get(structs.Layer, (at) => c.esker_world_layer(world, i, at));
            return { name: runtime.text(name), material: runtime.text(material), color: color.slice(0, 3), friction, bounce };
        }),
        biomes: names('biomeName', info.biomes),
        detailKinds: names('detailKindName', info.detailKinds),
        recipeHash: hex(info.recipeHash),
    };
}

function hitOf({ found, position, distance, normal }: Hit & { found: number }): Hit | undefined {
    return found ? { position, distance, normal } : undefined;
}

/** Its calls generate the ground that they need before they return. Where there is none, they give `undefined`. */
export class World extends Resource {
    readonly info: Readonly<WorldInfo>;
    readonly #handle: Handle;
    readonly #layers: string[];
    readonly #nameOf: KindNames;

    /** @internal */
    constructor(runtime: Runtime, address: number) {
        super();
        this.#handle = Handle.adopt(runtime, 'world', address);
        this.#nameOf = kindNames(runtime, address);
        this.info = readInfo(runtime, address);
        this.#layers = this.info.layers.map((layer) => layer.name);
    }

    stats(): { revision: number; editsHash: string; memoryInUse: number } {
        return this.#handle.use((c, world, runtime) => {
            const { revision, editsHash, memoryInUse } = runtime.get(structs.WorldInfo, (at) => c.esker_world_info(world, at));
            return { revision, editsHash: hex(editsHash), memoryInUse };
        });
    }

    /** Of the heights, weights, holes and objects there, by default in the whole world: what `esker hash` prints. */
    hash(area: Area | undefined = this.info.bounds): string {
        return this.#handle.use((c, world, runtime) => {
            if (!area) refuse('area', 'given for an endless world', area);
            return hex(runtime.get(bits, (at) => c.esker_world_hash(world, runtime.put(structs.Area, area, 'area'), at)));
        });
    }

    height(x: number, z: number): number | undefined {
        return this.#handle.use((c, world, runtime) =>
            runtime.maybe(f32, (at) => c.esker_height(world, number('x', x), number('z', z), at)));
    }

    /** `points` holds x and z by turns. A height without ground is NaN. */
    heights(points: ArrayLike<number>): Float32Array<ArrayBuffer> {
        return this.#handle.use((c, world, runtime) => {
            const from = runtime.putNumbers(Float64Array, points, 'points');
            if (points.length % 2 !== 0) refuse('points.length', 'even', points.length);
            const count = points.length / 2;
            const to = runtime.allocate(count * f32.bytes);
            runtime.check(c.esker_heights(world, from, count, to));
            return runtime.copyOut(Float32Array, to, count);
        });
    }

    surface(x: number, z: number): Surface | undefined {
        return this.#handle.use((c, world, runtime) => {
            const surface = runtime.maybe(structs.Surface, (at) => c.esker_surface(world, number('x', x), number('z', z), at));
            return surface && { ...surface, weights: surface.weights.slice(0, this.#layers.length) };
        });
    }

    raycast(from: Vector, to: Vector): Hit | undefined {
        return this.#handle.use((c, world, runtime) => {
            const ray = runtime.put(structs.Ray, { from, to }, 'ray');
            const hit = runtime.maybe(structs.Hit, (at) => c.esker_raycast(world, ray, at));
            return hit && hitOf(hit);
        });
    }

    raycasts(rays: readonly Ray[]): (Hit | undefined)[] {
        return this.#handle.use((c, world, runtime) => {
            const from = runtime.putAll(structs.Ray, rays, 'rays');
            const to = runtime.allocate(rays.length * structs.Hit.bytes);
            runtime.check(c.esker_raycasts(world, from, rays.length, to));
            return runtime.readAll(structs.Hit, to, rays.length).map(hitOf);
        });
    }

    /** The samples of a level that enclose a rectangle. */
    areaOf(rect: Rect, level = 0): Area {
        return this.#handle.use((c, world, runtime) => {
            const given = runtime.put(structs.Rect, rect, 'rect');
            return runtime.get(structs.Area, (at) => c.esker_area_of(world, given, integer('level', level), at));
        });
    }

    read<Name extends keyof Maps>(area: Area, maps: readonly Name[], level = 0): Pick<Maps, Name> {
        return this.#handle.use((c, world, runtime) => {
            const given = runtime.put(structs.Area, area, 'area');
            const samples = integer('area.columns', area.columns, 0) * integer('area.rows', area.rows, 0);
            const weightsBytes = samples * this.#layers.length;
            const places = list('maps', maps).map((name) => {
                choice('a map', name, Object.keys(bytesOfSamples));
                const bytes = name === 'weights' ? weightsBytes : samples * bytesOfSamples[name];
                return { name, bytes, at: runtime.allocate(bytes) };
            });
            const pointers = Object.fromEntries(places.map(({ name, at }) => [name, at]));
            runtime.check(c.esker_read(world, given, runtime.put(structs.Read, { level, samples, weightsBytes, ...pointers }, 'read')));
            return Object.fromEntries(places.map(({ name, bytes, at }) => {
                const copy = runtime.copyOut(Uint8Array, at, bytes);
                return [name, bytesOfSamples[name] === 1 ? copy : new Float32Array(copy.buffer)];
            })) as Pick<Maps, Name>;
        });
    }

    objects(rect: Rect): WorldObject[] {
        return this.#handle.use((c, world, runtime) => {
            const given = runtime.put(structs.Rect, rect, 'rect');
            return this.#collect(runtime, (...into) => c.esker_objects(world, given, ...into));
        });
    }

    objectsNear(x: number, z: number, radius: number): WorldObject[] {
        return this.#handle.use((c, world, runtime) => this.#collect(runtime, (...into) =>
            c.esker_objects_near(world, number('x', x), number('z', z), number('radius', radius), ...into)));
    }

    /** Several edits are applied in order, as one revision, and all or none. A dry run only reports. */
    apply(edits: Edit | readonly Edit[], options: { dryRun?: boolean } = {}): EditReport {
        return this.#handle.use((c, world, runtime) => {
            onlyKeys('options', options, ['dryRun']);
            const all = [edits].flat();
            const given = putEdits(runtime, all, this.#layers);
            const flags = options.dryRun ? applyFlags.value('dryRun') : 0;
            const report = runtime.get(structs.EditReport, (at) => c.esker_apply(world, given, all.length, flags, at));
            const { revision, dug, piled, added, removed, moved } = report;
            return {
                revision, dug, piled, added, removed, moved,
                rect: report.changed ? report.rect : undefined,
                volumeByLayer: report.volumeByLayer.slice(0, this.#layers.length),
                addedId: added > 0 ? report.addedId : undefined,
            };
        });
    }

    /** The edits until `endStroke` are undone as one. */
    beginStroke(): void {
        this.#handle.use((c, world, runtime) => runtime.check(c.esker_begin_stroke(world)));
    }

    endStroke(): void {
        this.#handle.use((c, world, runtime) => runtime.check(c.esker_end_stroke(world)));
    }

    /** False if there is nothing to undo. */
    undo(): boolean {
        return this.#handle.use((c, world, runtime) => runtime.check(c.esker_undo(world)));
    }

    redo(): boolean {
        return this.#handle.use((c, world, runtime) => runtime.check(c.esker_redo(world)));
    }

    /** What has changed since it was last asked, by whomever. */
    takeChanged(): ChangedArea[] {
        return this.#handle.use((c, world, runtime) => {
            const room = 32;
            const to = runtime.allocate(room * structs.Changed.bytes);
            const areas: ChangedArea[] = [];
            for (let count = room; count === room; ) {
                count = runtime.get(u32, (at) => c.esker_take_changed(world, to, room, at));
                for (const { rect, what } of runtime.readAll(structs.Changed, to, count)) {
                    const has = (part: (typeof changedParts.names)[number]) => (what & changedParts.value(part)) !== 0;
                    areas.push({ rect, heights: has('heights'), paint: has('paint'), holes: has('holes'), objects: has('objects') });
                }
            }
            return areas;
        });
    }

    /** Tile (x, z) of a level covers `info.chunkCells` of that level's cells each way. */
    mesh(x: number, z: number, level = 0, options: MeshOptions = {}): Mesh {
        return this.#handle.use((c, world, runtime) => {
            onlyKeys('options', options, ['colors', 'uvMetres']);
            const given = runtime.put(structs.MeshOptions, { ...options, colors: options.colors ? 1 : 0 }, 'options');
            const mesh = runtime.get(pointer, (at) =>
                c.esker_mesh_build(world, tileIndex('x', x), tileIndex('z', z), integer('level', level), given, at));
            try {
                return copyMesh(runtime, runtime.get(structs.MeshData, (at) => c.esker_mesh_data(mesh, at)));
            } finally {
                c.esker_mesh_destroy(mesh);
            }
        });
    }

    /** Of a chunk, with every `step`-th sample. */
    collider(x: number, z: number, step: 1 | 2 | 4 | 8 = 1): Collider {
        return this.#handle.use((c, world, runtime) => {
            const collider = runtime.get(pointer, (at) =>
                c.esker_collider_build(world, tileIndex('x', x), tileIndex('z', z), integer('step', step), at));
            try {
                const data = runtime.get(structs.ColliderData, (at) => c.esker_collider_data(collider, at));
                return copyCollider(runtime, data, this.#nameOf);
            } finally {
                c.esker_collider_destroy(collider);
            }
        });
    }

    /** The streamer keeps the ground for as long as it needs it. */
    stream(options: StreamOptions = {}): Streamer {
        return new Streamer(this.#handle, this.#nameOf, options);
    }

    /** Frees its memory now, rather than when it is collected. */
    dispose(): void {
        this.#handle.dispose();
    }

    #collect(runtime: Runtime, find: (objects: number, room: number, count: number) => number): WorldObject[] {
        for (let room = 256; ; ) {
            const to = runtime.allocate(room * structs.WorldObject.bytes);
            const count = runtime.get(u32, (at) => find(to, room, at));
            if (count <= room) return copyObjects(runtime, to, count, this.#nameOf);
            room = count;
        }
    }
}
