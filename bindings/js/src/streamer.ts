import { choice, integer, item, list, number, onlyKeys, record } from './checks.js';
import { actions, omissions, profiles, things, waits } from './enums.js';
import { Handle } from './handle.js';
import { f32, i32, pointer, u32, type ValueOf } from './layout.js';
import { Resource } from './resource.js';
import type { Runtime } from './runtime.js';
import * as structs from './structs.js';
import { copyBatch, copyCollider, copyDetail, copyMesh, type KindNames } from './things.js';
import type { Batch, Collider, Detail, Mesh, MeshOptions, Vector } from './types.js';

/** What is left out, or 0, stays as the profile has it. */
export interface StreamOptions extends MeshOptions {
    /** `web`. */
    profile?: 'web' | 'desktop' | 'server';
    without?: readonly ('meshes' | 'colliders' | 'objects' | 'detail')[];
    levels?: number;
    /** The most things that one update adds. */
    spawns?: number;
    viewDistance?: number;
    nearChunks?: number;
    colliderChunks?: number;
    modelDistance?: number;
    landmarkDistance?: number;
    /** How long an update generates ground. */
    sliceMs?: number;
    memoryBytes?: number;
    worldBytes?: number;
}

/** A blind one needs only colliders. */
export interface Viewer extends Vector {
    blind?: boolean;
}

/** What is added is hidden until it is shown. Slots are small, counted for each thing, and used again after a drop. */
export type Change = { slot: number } & (
    | { action: 'add' | 'replace'; thing: 'mesh'; mesh: Mesh }
    | { action: 'add' | 'replace'; thing: 'collider'; collider: Collider }
    | { action: 'add' | 'replace'; thing: 'region'; batches: Batch[] }
    | { action: 'add' | 'replace'; thing: 'detail'; detail: Detail }
    | { action: 'show' | 'hide' | 'drop'; thing: 'mesh' | 'collider' | 'region' | 'detail' }
);

export interface StreamStats {
    pending: number;
    made: number;
    usedBytes: number;
    warmBytes: number;
    pooledBytes: number;
}

function putOptions(runtime: Runtime, options: StreamOptions): number {
    onlyKeys('options', options, structs.StreamOptions.fields.slice(1).map((field) => field.name));
    let without = 0;
    for (const name of list('options.without', options.without ?? [])) {
        without |= 1 << choice('an item of options.without', name, omissions.names);
    }
    const profile = choice('options.profile', options.profile ?? 'web', profiles.names);
    return runtime.put(structs.StreamOptions, { ...options, profile, without, colors: options.colors ? 1 : 0 }, 'options');
}

/** Keeps a world's meshes, colliders, objects and ground detail around its viewers. */
export class Streamer extends Resource {
    readonly #handle: Handle;
    readonly #world: Handle; // For the names of objects.
    readonly #nameOf: KindNames;

    /** @internal */
    constructor(world: Handle, nameOf: KindNames, options: StreamOptions) {
        super();
        this.#handle = world.use((c, address, runtime) => {
            const given = putOptions(runtime, options);
            return Handle.adopt(runtime, 'streamer', runtime.get(pointer, (at) => c.esker_streamer_create(address, given, at)));
        });
        this.#world = world.share();
        this.#nameOf = nameOf;
    }

    /** Once a frame. It works for `sliceMs`. Carry out all the changes, in order. */
    update(viewers: Viewer | readonly Viewer[]): Change[] {
        return this.#update(viewers, 'noWait');
    }

    /** An update that works until there is full detail and a collider under each viewer. */
    waitForGround(viewers: Viewer | readonly Viewer[]): Change[] {
        return this.#update(viewers, 'waitForGround');
    }

    /** An update that works until nothing is pending. */
    waitForAll(viewers: Viewer | readonly Viewer[]): Change[] {
        return this.#update(viewers, 'waitForAll');
    }

    /** How much of its `morphs` to add to the mesh in a slot, in this frame. */
    morph(slot: number): number {
        return this.#handle.use((c, streamer, runtime) =>
            runtime.get(f32, (at) => c.esker_streamer_morph(streamer, integer('slot', slot), at)));
    }

    /** Whether the full-detail mesh and the collider there are shown. Throws if making them fails. */
    ready(x: number, z: number): boolean {
        return this.#handle.use((c, streamer, runtime) =>
            runtime.check(c.esker_streamer_ready(streamer, number('x', x), number('z', z))));
    }

    /** From whatever ground is in memory. It never generates. */
    height(x: number, z: number): { height: number; level: number } | undefined {
        return this.#handle.use((c, streamer, runtime) => {
            const level = runtime.allocate(i32.bytes);
            const height = runtime.maybe(f32, (at) => c.esker_streamer_height(streamer, number('x', x), number('z', z), at, level));
            return height === undefined ? undefined : { height, level: i32.read(runtime.view, level) };
        });
    }

    stats(): StreamStats {
        return this.#handle.use((c, streamer, runtime) => {
            const { pending, made, usedBytes, warmBytes, pooledBytes } = runtime.get(structs.StreamStats, (at) => c.esker_streamer_stats(streamer, at));
            return { pending, made, usedBytes, warmBytes, pooledBytes };
        });
    }

    dispose(): void {
        this.#handle.dispose();
        this.#world.dispose();
    }

    #update(viewers: Viewer | readonly Viewer[], wait: (typeof waits.names)[number]): Change[] {
        return this.#handle.use((c, streamer, runtime) => {
            const all = [viewers].flat().map((position) => ({ position, blind: record('a viewer', position).blind ? 1 : 0, unused: 0 }));
            const given = runtime.putAll(structs.Viewer, all, 'viewers');
            const first = runtime.allocate(pointer.bytes);
            const count = runtime.get(u32, (at) => c.esker_streamer_update(streamer, given, all.length, waits.value(wait), first, at));
            const changes = runtime.readAll(structs.Change, pointer.read(runtime.view, first), count);
            return changes.map((change) => runtime.call(() => this.#fill(runtime, streamer, change)));
        });
    }

    #fill(runtime: Runtime, streamer: number, change: ValueOf<typeof structs.Change>): Change {
        const { c } = runtime;
        const { slot } = change;
        const action = item(actions.names, change.action);
        const thing = item(things.names, change.thing);
        if (action !== 'add' && action !== 'replace') return { action, thing, slot };
        switch (thing) {
            case 'mesh': {
                const data = runtime.get(structs.MeshData, (at) => c.esker_streamer_mesh(streamer, slot, at));
                return { action, thing, slot, mesh: copyMesh(runtime, data) };
            }
            case 'collider': {
                const data = runtime.get(structs.ColliderData, (at) => c.esker_streamer_collider(streamer, slot, at));
                return { action, thing, slot, collider: copyCollider(runtime, data, this.#nameOf) };
            }
            case 'detail': {
                const data = runtime.get(structs.DetailData, (at) => c.esker_streamer_detail(streamer, slot, at));
                return { action, thing, slot, detail: copyDetail(runtime, data) };
            }
            case 'region':
                for (const batches: Batch[] = []; ; ) {
                    const data = runtime.maybe(structs.BatchData, (at) => c.esker_streamer_batch(streamer, slot, batches.length, at));
                    if (!data) return { action, thing, slot, batches };
                    batches.push(copyBatch(runtime, data, this.#nameOf));
                }
        }
    }
}
