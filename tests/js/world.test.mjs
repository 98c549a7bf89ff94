// Queries, areas, meshes and objects, against ground whose shape is known.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { assertNear, everywhere, load, packageFolder, plain } from './support.mjs';

const esker = await load();

/** A plane that rises 1 m with each 2 m to the east, and 1 m with each 4 m to the south. */
function ramp() {
    const heights = Float32Array.from({ length: 65 * 65 }, (_, i) => (i % 65) + Math.floor(i / 65) / 2);
    const world = esker.worldFromHeights({ heights, columns: 65, spacing: 2 });
    const { bounds } = world.info;
    assert.ok(bounds);
    /** @type {(x: number, z: number) => number} */
    const expected = (x, z) => (x - 2 * bounds.x) / 2 + (z - 2 * bounds.z) / 4;
    return { world, heights, bounds, expected };
}

test('it loads from an address, bytes or a compiled module', async () => {
    const bytes = readFileSync(join(packageFolder, 'esker.wasm'));
    for (const wasm of [join(packageFolder, 'esker.wasm'), bytes, await WebAssembly.compile(bytes)]) {
        assert.equal((await load({ wasm })).createWorld(plain).height(0, 0), 10);
    }
    assert.ok(readFileSync(join(packageFolder, 'package.json'), 'utf8').includes(`"version": "${esker.version}"`));
    assert.ok(esker.presets.includes('island'));
});

test('info tells what the recipe says', () => {
    const { info } = esker.createWorld(plain.replace('size', 'seed = -9007199254740993, sea_level = 2, size'));
    assert.deepEqual([info.seed, info.seaLevel, info.chunkCells], [-9007199254740993n, 2, 32]);
    assert.deepEqual(info.bounds, { x: -128, z: -128, columns: 257, rows: 257 });
    assert.deepEqual(info.layers.map((layer) => layer.name), ['grass', 'grès']);
    assert.deepEqual(info.layers[0]?.color, [16, 32, 48]);
    const endless = esker.createWorld('height = [{ step = "noise" }]').info;
    assert.deepEqual([endless.bounds, endless.seaLevel], [undefined, undefined]);
});

test('queries and rays meet a plane where it is', () => {
    const { world, expected } = ramp();
    assertNear(world.height(3.3, 7.1), expected(3.3, 7.1));
    assert.equal(world.height(1e4, 0), undefined);
    assert.deepEqual([...world.heights([4, 8, 1e4, 0])], [expected(4, 8), NaN]);
    assert.equal(world.heights([]).length, 0);

    const surface = world.surface(5, 5);
    assertNear(surface?.slope, (Math.atan(Math.hypot(0.5, 0.25)) * 180) / Math.PI);
    assertNear(surface?.normal.x, -0.5 / Math.hypot(0.5, 0.25, 1));
    assertNear(surface?.weights.reduce((a, b) => a + b), 1);
    assert.equal(world.surface(1e4, 0), undefined);

    const [from, to] = [{ x: 4, y: 200, z: 8 }, { x: 4, y: -200, z: 8 }];
    const hit = world.raycast(from, to);
    assertNear(hit?.distance, 200 - expected(4, 8));
    assert.deepEqual(world.raycasts([{ from, to }, { from, to: { ...from, y: 199 } }]), [hit, undefined]);
});

test('an area reads back as it was given', () => {
    const { world, heights, bounds } = ramp();
    const maps = world.read(bounds, ['heights', 'normals', 'weights', 'voids']);
    assert.deepEqual(maps.heights, heights);
    assert.equal(maps.normals.length, 3 * heights.length);
    assert.equal(maps.weights.reduce((a, b) => a + b, 0), 255 * heights.length);
    assert.ok(!maps.voids.includes(1));
    assert.deepEqual(world.areaOf({ x0: 1, z0: 0, x1: 7, z1: 4 }), { x: 0, z: 0, columns: 5, rows: 3 });
});

test('a mesh lies on the ground, faces up, and outlasts the growth of memory', () => {
    const { world, expected } = ramp();
    const { positions, normals, indices, origin, side } = world.mesh(0, 0);
    const before = esker.memoryBytes;
    esker.createWorld(plain).heights(new Float64Array(before / 8));
    assert.ok(esker.memoryBytes > before);

    const corner = (/** @type {number} */ i) => {
        const [x = NaN, y = NaN, z = NaN] = positions.subarray(3 * i);
        return { x: x + origin.x, y: y + origin.y, z: z + origin.z, up: normals[3 * i + 1] };
    };
    let area = 0;
    for (let i = 0; i < indices.length; i += 3) {
        const triangle = [...indices.subarray(i, i + 3)];
        const [a, b, c] = triangle.map(corner);
        assert.ok(a && b && c);
        if (triangle.some((index) => index >= side * side)) continue;
        assertNear(a.y, expected(a.x, a.z));
        assert.ok((a.up ?? 0) > 0.8);
        area += ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2;
    }
    assert.equal(area, 64 * 64);
});

test('meshes take colours, and colliders a step', () => {
    const world = esker.createWorld(plain);
    assert.deepEqual([...world.mesh(0, 0, 0, { colors: true }).paint.subarray(0, 4)], [16, 32, 48, 255]);
    const { side, spacing, heights, origin, holes } = world.collider(1, -1, 2);
    assert.deepEqual([side, spacing, origin.x, origin.z, holes], [17, 2, 32, -32, undefined]);
    assert.ok(heights.length === 17 * 17 && heights.every((height) => height + origin.y === 10));
});

test('objects stand on the ground, and both lookups agree', () => {
    const world = esker.createWorld(everywhere.recipe);
    const all = world.objects({ x0: -128, z0: -128, x1: 128, z1: 128 });
    assert.ok(all.length > 256);
    assert.equal(new Set(all.map((object) => object.id)).size, all.length);
    assert.ok(all.every((object) => object.kind === 'pine'));
    for (const { position } of all) assertNear(world.height(position.x, position.z), position.y, 1);
    const ids = (/** @type {typeof all} */ objects) => new Set(objects.map((object) => object.id));
    const near = all.filter(({ position }) => Math.hypot(position.x - 10, position.z + 20) <= 40);
    assert.deepEqual(ids(world.objectsNear(10, -20, 40)), ids(near));
});

test('noise has the values of fastnoise-lite, in small cells and large', async () => {
    /** @typedef {Record<'SetNoiseType' | 'SetFrequency', (value: string | number) => void>} Setters */
    /** @type {unknown} */
    const peer = await import(import.meta.resolve('fastnoise-lite'));
    const { default: Peer } = /** @type {{ default: new () => Setters & { GetNoise(x: number, z: number): number } }} */ (peer);
    for (const type of ['OpenSimplex2', 'Perlin', 'Value', 'Cellular']) {
        for (const frequency of [1 / 128, 1 / 32, 1 / 8, 0.75]) {
            const noise = new Peer();
            noise.SetNoiseType(type);
            noise.SetFrequency(frequency);
            const step = `step = "noise", type = "${type.toLowerCase()}", fractal = "none", amplitude = 1`;
            const world = esker.createWorld(`height = [{ ${step}, frequency = ${frequency} }]`);
            const { heights } = world.read({ x: -20, z: -30, columns: 70, rows: 90 }, ['heights']);
            for (const [i, height] of heights.entries()) assertNear(height, noise.GetNoise((i % 70) - 20, Math.floor(i / 70) - 30), 1e-4);
            world.dispose();
        }
    }
});
