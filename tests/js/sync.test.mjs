// Clients in node, on a real server.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';

import { program, runProgram, serve, tokenOf } from './server.mjs';
import { assertNear, everywhere, failure, load, skipWithout } from './support.mjs';

skipWithout(program, 'scripts/build makes it');

const esker = await load();
const options = { timeout: 120_000 };
const raise = /** @type {const} */ ({ kind: 'raise', centre: { x: 5, z: 5 }, radius: 9, metres: 2 });

/** @type {(t: import('node:test').TestContext, address: string, token: import('esker').ConnectOptions['token']) => Promise<import('esker').Client>} */
async function join(t, address, token) {
    const client = await esker.connect(address, { token, WebSocket });
    t.after(() => client.dispose());
    client.follow({ x0: -128, z0: -128, x1: 128, z1: 128 });
    await client.synced();
    return client;
}

async function until(/** @type {import('node:test').TestContext} */ t, /** @type {() => boolean} */ holds) {
    while (!holds()) await sleep(10, undefined, { signal: t.signal });
}

test('an edit reaches a player who is there, one who comes later, and the save', options, async (t) => {
    const server = await serve(t, everywhere.recipe);
    const ada = await join(t, server.address, tokenOf('ada'));
    const bo = await join(t, server.address, tokenOf('bo'));
    const untouched = bo.world.hash();
    ada.world.apply([{ ...raise, radius: 45 }, { kind: 'paint', centre: raise.centre, radius: 30, layer: 'rock' }]);
    await ada.accepted();
    const hash = ada.world.hash();
    assert.notEqual(hash, untouched);
    await until(t, () => bo.world.takeChanged().length > 0 && bo.world.hash() === hash);
    assert.equal((await join(t, server.address, tokenOf('cy'))).world.hash(), hash);
    await server.stop();
    assert.match(runProgram('hash', server.save), new RegExp(hash));
});

test('a refused edit is taken back, and an accepted one can be undone', options, async (t) => {
    const { address } = await serve(t);
    const client = await join(t, address, tokenOf('ada'));
    const position = { x: 5, y: 10, z: 5 };
    const { addedId: id = 0n } = client.world.apply({ kind: 'addObject', asset: 'oak', position });
    await client.accepted();
    // She looks away, and so does not hear that another fells her tree.
    client.follow({ x0: 5000, z0: 5000, x1: 5001, z1: 5001 });
    await client.synced();
    const other = await join(t, address, tokenOf('bo'));
    other.world.apply({ kind: 'removeObject', id, position });
    await other.accepted();
    /** @type {string[]} */
    const heard = [];
    client.on('refused', ({ refusal }) => heard.push(refusal));
    assert.throws(() => client.world.apply({ ...raise, radius: 60 }), failure('bad_input', /radius of 50 m/));
    client.world.apply([raise, { kind: 'removeObject', id, position }]);
    assertNear(client.world.height(5, 5), 12);
    await assert.rejects(client.accepted(), { code: 'refused', refusal: 'invalid' });
    assert.deepEqual([client.world.height(5, 5), heard], [10, ['invalid']]);
    client.follow({ x0: -128, z0: -128, x1: 128, z1: 128 });
    await client.synced();
    client.world.apply(raise);
    await client.accepted();
    assert.ok(client.world.undo());
    await client.accepted();
    await until(t, () => client.world.height(5, 5) === 10);
    assert.equal(client.stats().role, 'builder');
});

test('an edit made while the server is down arrives once it is back', options, async (t) => {
    const server = await serve(t);
    const token = tokenOf('ada');
    let asked = 0;
    const client = await join(t, server.address, () => (++asked, token));
    /** @type {Promise<import('esker').ClientEvents['closed']>} */
    const closed = new Promise((resolve) => client.on('closed', resolve));
    await server.stop();
    assert.equal((await closed).reconnecting, true);
    client.world.apply(raise);
    await server.restart();
    await client.accepted();
    assert.ok(asked > 1);
    assertNear((await join(t, server.address, tokenOf('bo'))).world.height(5, 5), 12);
});

test('joining fails with its cause, and disposal ends all waiting', options, async (t) => {
    const { address, stop } = await serve(t);
    const token = tokenOf('ada');
    await assert.rejects(esker.connect(address, { token: 'ada', WebSocket }), { code: 'refused', refusal: 'unauthorised' });
    await assert.rejects(esker.connect('world.esker', { token, WebSocket }), failure('bad_input', /ws:\/\//));
    const controller = new AbortController();
    const joining = esker.connect(address, { token, WebSocket, signal: controller.signal });
    controller.abort();
    await assert.rejects(joining, { name: 'AbortError' });

    const client = await join(t, address, token);
    const { world } = client;
    world.apply(raise);
    const waiting = client.accepted();
    client.dispose();
    await assert.rejects(waiting, failure('disposed', /client/));
    assert.throws(() => world.height(0, 0), failure('disposed', /world/));
    await stop();
    await assert.rejects(esker.connect(address, { token, WebSocket }), failure('io', /ECONNREFUSED/));
});
