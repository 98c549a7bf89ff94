// A game's side of streaming, and the memory of the `web` profile.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertNear, load, plain } from './support.mjs';

/** What a game keeps. It fails at a change that is out of order. */
class Scene {
    /** @type {Map<string, { shown: boolean, last: import('esker').Change }>} */
    slots = new Map();

    carryOut(/** @type {import('esker').Change[]} */ changes) {
        for (const change of changes) {
            const key = `${change.thing} ${change.slot}`;
            const slot = this.slots.get(key);
            assert.equal(slot === undefined, change.action === 'add', `${change.action} ${key}`);
            if (!slot) this.slots.set(key, { shown: false, last: change });
            else if (change.action === 'drop') this.slots.delete(key);
            else if (change.action === 'replace') slot.last = change;
            else slot.shown = change.action === 'show';
        }
    }

    get shown() {
        return [...this.slots.values()].filter((slot) => slot.shown).map((slot) => slot.last);
    }
}

test('it streams all four things, with the meshes of the world, also after an edit', async () => {
    const world = (await load()).createWorld(`${plain}
        scatter = [{ name = "oak", density = 1 }]
        detail = [{ name = "grass", density = 100 }]`);
    const streamer = world.stream({ colors: true });
    const scene = new Scene();
    const viewer = { x: 10, y: 20, z: 10 };
    assert.equal(streamer.ready(10, 10), false);
    scene.carryOut(streamer.waitForGround(viewer));
    assert.deepEqual([streamer.ready(10, 10), streamer.height(10, 10)], [true, { height: 10, level: 0 }]);
    world.apply({ kind: 'raise', centre: viewer, radius: 5, metres: 4 });
    scene.carryOut(streamer.waitForAll(viewer));
    assert.deepEqual(new Set(scene.shown.map((change) => change.thing)), new Set(['mesh', 'collider', 'region', 'detail']));

    for (const change of scene.shown) {
        if ('mesh' in change) {
            const { x, z, level, side, positions, normals, uvs, paint, origin } = change.mesh;
            const built = world.mesh(x, z, level, { colors: true });
            for (let i = 0; i < 3 * side * side; ++i) {
                assertNear(positions[i], (built.positions[i] ?? NaN) + (i % 3 === 1 ? built.origin.y - origin.y : 0));
                assertNear(normals[i], built.normals[i] ?? NaN, 0.02);
            }
            assert.deepEqual(uvs.subarray(0, 2 * side * side), built.uvs.subarray(0, 2 * side * side));
            assert.deepEqual(paint.subarray(0, 4 * side * side), built.paint.subarray(0, 4 * side * side));
            assertNear(streamer.morph(change.slot), 0.5, 0.5);
        }
        for (const { positions, origin, ids, kind } of 'batches' in change ? change.batches : []) {
            if (ids.length === 0) continue;
            const [object] = world.objectsNear(origin.x + (positions[0] ?? NaN), origin.z + (positions[2] ?? NaN), 0.01);
            assert.deepEqual([object?.id, object?.kind], [ids[0], kind]);
        }
    }
    assert.deepEqual([streamer.stats().pending, streamer.update(viewer)], [0, []]);
});

test('a blind viewer gets only colliders', async () => {
    const changes = (await load()).createWorld(plain).stream().waitForAll({ x: 0, y: 0, z: 0, blind: true });
    assert.deepEqual(new Set(changes.map((change) => change.thing)), new Set(['collider']));
});

test('a flight over alpine grows the memory by less than 32 MB', async (t) => {
    const esker = await load();
    const start = esker.memoryBytes;
    const world = esker.createWorld(esker.preset('alpine').replace(/^spacing =.*/m, 'spacing = 1'), { memoryBytes: 15e6 });
    const streamer = world.stream();
    const scene = new Scene();
    const metres = Number(process.env.ESKER_FLIGHT_METRES ?? 600);
    // Each stop waits for all that is in view, so a slow machine streams no less than a fast one.
    for (let along = 0; along <= metres; along += 100) {
        const viewer = { x: 0.8 * along, y: 2000, z: 0.6 * along };
        scene.carryOut(streamer.update(viewer));
        scene.carryOut(streamer.waitForAll(viewer));
        assert.ok(streamer.ready(viewer.x, viewer.z));
        assert.ok(scene.shown.filter((change) => change.thing === 'mesh').length >= 16);
    }
    const grown = esker.memoryBytes - start;
    t.diagnostic(`from ${start} bytes, by ${grown} in ${metres} m`);
    assert.ok(grown < 32e6, `it grew by ${grown} bytes`);
});
