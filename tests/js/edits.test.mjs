// Each kind of edit reaches the library with its own arguments.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertNear, failure, load, plain } from './support.mjs';

const esker = await load();
const centre = { x: 20, z: -30 };
const brush = { centre, radius: 8 };

test('brushes move the ground by what they say, and report it', () => {
    const world = esker.createWorld(plain);
    const report = world.apply({ kind: 'lower', ...brush, metres: 2 });
    assertNear(world.height(20, -30), 8);
    const { heights } = world.read({ x: 0, z: -50, columns: 41, rows: 41 }, ['heights']);
    assertNear(report.dug, heights.reduce((sum, height) => sum + 10 - height, 0), 0.1);
    assertNear(report.volumeByLayer[0], report.dug, 0.1);
    world.apply({ kind: 'flatten', ...brush, height: 14, strength: 0.5 });
    assertNear(world.height(20, -30), 11);
    world.apply({ kind: 'raise', centre: { x: -50, z: 0 }, extent: { x: 40, z: 4 }, angle: 90, metres: 3 });
    assert.ok((world.height(-50, 10) ?? 0) > 11);
    assert.equal(world.height(-40, 0), 10);
    world.apply({ kind: 'rebake', centre, extent: { x: 40, z: 40 } });
    assertNear(world.height(20, -30), 11); // It scatters again, and leaves the ground alone.
});

test('paint takes a name, and holes take the ground away', () => {
    const world = esker.createWorld(plain);
    world.apply({ kind: 'paint', ...brush, layer: 'grès' });
    assert.equal(world.surface(20, -30)?.layer, 1);
    world.apply({ kind: 'erasePaint', ...brush });
    assert.equal(world.surface(20, -30)?.layer, 0);
    world.apply({ kind: 'hole', ...brush });
    assert.equal(world.height(20, -30), undefined);
    assert.equal(world.collider(0, -1).holes?.[2 * 32 + 20], 1);
    world.apply({ kind: 'fill', ...brush });
    assert.equal(world.height(20, -30), 10);
});

test('stamps and roads carry their arrays', () => {
    const world = esker.createWorld(plain);
    const pixels = new Uint16Array(16).fill(65535);
    world.apply({ kind: 'stamp', centre, extent: { x: 20, z: 20 }, metres: 5, columns: 4, pixels, mode: 'replace', base: 30 });
    assertNear(world.height(20, -30), 35);
    world.apply({ kind: 'layRoad', points: [{ x: -90, z: 60 }, { x: 90, z: 60 }], width: 6, layer: 1 });
    assert.deepEqual([world.surface(0, 60)?.layer, world.surface(0, 90)?.layer], [1, 0]);
});

test('an object is added and removed by its id', () => {
    const world = esker.createWorld(plain);
    const position = { ...centre, y: 10 };
    const { addedId: id } = world.apply({ kind: 'addObject', asset: 'épicéa 🌲', position, scale: 2 });
    const [object] = world.objectsNear(20, -30, 1);
    assert.ok(object && id !== undefined);
    assert.deepEqual([object.id, object.kind, object.scale, object.position], [id, 'épicéa 🌲', 2, position]);
    assert.equal(world.apply({ kind: 'removeObject', id, position }).removed, 1);
    assert.deepEqual(world.objectsNear(20, -30, 1), []);
});

test('a stroke is undone as one, and changes are told once', () => {
    const world = esker.createWorld(plain);
    const untouched = world.hash();
    world.beginStroke();
    for (const metres of [1, 2]) world.apply({ kind: 'raise', ...brush, metres });
    world.endStroke();
    assert.ok(world.takeChanged().some(({ rect, heights }) => heights && rect.x0 < 20 && rect.x1 > 20));
    assert.deepEqual(world.takeChanged(), []);
    assert.deepEqual([world.undo(), world.undo(), world.hash()], [true, false, untouched]);
    assert.ok(world.redo());
    assertNear(world.height(20, -30), 13);
});

test('a dry run, and a list with a bad edit, change nothing', () => {
    const world = esker.createWorld(plain);
    const raise = /** @type {const} */ ({ kind: 'raise', ...brush, metres: 1 });
    assert.ok(world.apply(raise, { dryRun: true }).piled > 0);
    assert.throws(() => world.apply([raise, { ...raise, radius: -1 }]), failure('bad_input', /radius/));
    assert.deepEqual([world.height(20, -30), world.stats().revision], [10, 0]);
    assert.equal(world.apply([raise, raise]).revision, 1);
});
