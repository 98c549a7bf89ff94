// Mistakes are named and harm nothing, and memory comes back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { failure, load, plain } from './support.mjs';

/** What plain JavaScript may pass. */
const wrong = (/** @type {unknown} */ value) => /** @type {never} */ (value);
const centre = { x: 0, z: 0 };
const origin = { x: 0, y: 0, z: 0 };

test('a module that cannot be loaded is named', async () => {
    await assert.rejects(load({ wasm: new URL('missing.wasm', import.meta.url) }), failure('io', /missing\.wasm/));
    await assert.rejects(load({ wasm: new Uint8Array(9) }), failure('io', /cannot load the given WebAssembly/));
});

test('a log that is no function is refused', async () => {
    await assert.rejects(load({ log: wrong(console) }), failure('bad_input', /log must be a function/));
});

test('bad input names its cause, and leaves the world as it was', async () => {
    const esker = await load();
    const world = esker.createWorld(plain);
    const streamer = world.stream();
    const hash = world.hash();
    /** @type {[() => unknown, RegExp][]} */
    const mistakes = [
        [() => esker.createWorld('\n[[height]]\nstep = "nose"'), /line 3:.*nose/],
        [() => esker.createWorld('[[height'), /line 1:/],
        [() => esker.createWorld(wrong(undefined)), /recipe must be a string, not undefined/],
        [() => esker.createWorld('\0'), /U\+0000/],
        [() => esker.createWorld(plain, wrong({ memory: 1 })), /memoryBytes, not 'memory'/],
        [() => esker.createWorld('height = [{ step = "file", path = "dem.tif" }]'), /no access to files.*dem\.tif/],
        [() => esker.createWorld('').hash(), /endless/],
        [() => esker.preset('atlantis'), /island.*'atlantis'/],
        [() => esker.worldFromHeights({ heights: [1, 2, 3], columns: 2 }), /multiple of 2/],
        [() => world.height(wrong('1'), 0), /x must be a number, not '1'/],
        [() => world.heights([1, 2, 3]), /even/],
        [() => world.heights(wrong([centre, centre])), /points\[0\] must be a number/],
        [() => world.heights(wrong(new BigInt64Array(2))), /points\[0\] must be a number/],
        [() => world.raycast(origin, wrong(centre)), /to\.y must be a number/],
        [() => world.read({ ...centre, columns: 1.5, rows: 1 }, ['heights']), /columns/],
        [() => world.read({ ...centre, columns: 1, rows: 1 }, [wrong('height')]), /heights.*'height'/],
        [() => world.mesh(0.5, 0), /x must be a whole number/],
        [() => world.mesh(0, 0, 99), /level/],
        [() => world.collider(0, 0, wrong(3)), /step/],
        [() => world.apply(wrong(null)), /must be an object, not null/],
        [() => world.apply(wrong({ kind: 'dig' })), /lower.*'dig'/],
        [() => world.apply(wrong({ kind: 'raise', center: centre, radius: 1, metres: 1 })), /centre.*'center'/],
        [() => world.apply(wrong({ kind: 'raise', centre, radius: 1 })), /raise\.metres/],
        [() => world.apply({ kind: 'raise', centre, radius: 1, metres: NaN }), /metres/],
        [() => world.apply({ kind: 'paint', centre, radius: 1, layer: 'lava' }), /grass, grès, not 'lava'/],
        [() => world.apply({ kind: 'removeObject', id: wrong(5), position: centre }), /bigint/],
        [() => world.stream({ profile: wrong('phone') }), /web.*'phone'/],
        [() => streamer.update(wrong(undefined)), /viewer/],
        [() => streamer.morph(999), /slot 999/],
    ];
    for (const [mistake, message] of mistakes) assert.throws(mistake, failure('bad_input', message));
    assert.equal(world.hash(), hash);
});

test('failures in their thousands use up neither the stack nor the heap', async () => {
    const esker = await load();
    const world = esker.createWorld(plain);
    const fail = () => assert.throws(() => world.apply({ kind: 'hole', centre, radius: -1 }), failure('bad_input', /radius/));
    fail();
    const { memoryBytes } = esker;
    for (let i = 0; i < 5000; ++i) fail();
    assert.deepEqual([world.height(0, 0), esker.memoryBytes < memoryBytes + 2 ** 19], [10, true]);
});

test('an area that cannot fit is refused', async () => {
    const world = (await load()).createWorld('');
    assert.throws(() => world.read({ ...centre, columns: 1e5, rows: 1e5 }, ['heights']), failure('memory', /no room/));
    assert.equal(world.height(0, 0), 0);
});

test('what is disposed of says so, in any order and any number of times', async () => {
    const world = (await load()).createWorld(`${plain}\nscatter = [{ name = "oak", density = 1 }]`);
    const streamer = world.stream();
    world.dispose();
    world[Symbol.dispose]();
    assert.throws(() => world.height(0, 0), failure('disposed', /world/));
    assert.throws(() => world.stream(), failure('disposed', /world/));
    assert.ok(streamer.waitForAll(origin).some((change) => 'batches' in change && change.batches[0]?.kind === 'oak'));
    streamer.dispose();
    streamer.dispose();
    assert.throws(() => streamer.update(origin), failure('disposed', /streamer/));
});

for (const forgets of [false, true]) {
    test(`worlds and streamers give their memory back when ${forgets ? 'collected' : 'disposed of'}`, async () => {
        const esker = await load();
        const use = () => {
            const world = esker.createWorld(plain);
            const streamer = world.stream();
            streamer.waitForAll(origin);
            world.mesh(0, 0);
            return [world, streamer];
        };
        const start = esker.memoryBytes;
        const kept = [];
        let first;
        for (let i = 0; i < 12; ++i) {
            if (forgets) use();
            else kept.push(...use());
            for (const resource of kept) resource.dispose();
            first ??= esker.memoryBytes - start;
            await sleep(1);
            globalThis.gc?.();
            await sleep(1);
        }
        assert.ok(esker.memoryBytes - start < 3 * (first ?? 0));
    });
}
