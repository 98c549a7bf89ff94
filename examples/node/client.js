// A client made from proto/esker.proto alone. It raises a mound, and reports what comes back.
//   node client.js ADDRESS [X Z]      with its token in ESKER_TOKEN
'use strict';

const { randomBytes } = require('node:crypto');
const path = require('node:path');
const protobuf = require('protobufjs');
const WebSocket = require('ws');

const protocol = protobuf.loadSync(path.join(__dirname, '../../proto/esker.proto'));
const ClientMessage = protocol.lookupType('esker.v1.ClientMessage');
const ServerMessage = protocol.lookupType('esker.v1.ServerMessage');

const [address = 'ws://127.0.0.1:7447', ...place] = process.argv.slice(2);
const [x = 0, z = 0] = place.map(Number);
if (!/^wss?:\/\//i.test(address) || !Number.isFinite(x) || !Number.isFinite(z)) {
    console.error('usage: node client.js ws://HOST:PORT [X Z]');
    process.exit(2);
}
let explained = false;  // Whether the user knows how it ended.
const socket = new WebSocket(address, { handshakeTimeout: 10000 });
process.exitCode = 1;  // Until the edit is durable.

/** @param {object} message */
function send(message) {
    socket.send(ClientMessage.encode(ClientMessage.fromObject(message)).finish());
}

/**
 * What it reads of the server's messages. Numbers of 64 bits come as text.
 * @typedef {{ user: string, role: string }} Welcome
 * @typedef {{ refusal: string, reason: string }} Verdict
 * @typedef {{ age: number, edits: { kind: string }[] }} Applied
 * @typedef {{ key: { x: string, z: string } | null, contents: Uint8Array }} Page
 * @typedef {{ revision: string, applied: Applied[], pages: Page[], answers: Verdict[], synced: number }} Update
 */
const handlers = {
    /** @param {Welcome} message */
    welcome({ user, role }) {
        console.log(`joined as ${user} (${role})`);
        send({ ready: {} });  // It generates no ground, so it has no probe to give.
        send({ subscribe: { number: 1, areas: [{ x0: x - 100, z0: z - 100, x1: x + 100, z1: z + 100 }] } });
    },

    /** @param {Update} message */
    update({ revision, applied, pages, answers, synced }) {
        for (const { age, edits } of applied)
            console.log(`revision ${BigInt(revision) - BigInt(age)}: ${edits.map((edit) => edit.kind).join(', ')}`);
        // A message whose fields are all zero may be left out, as the key of page (0, 0) is.
        for (const { key, contents } of pages)
            console.log(`page (${key?.x ?? 0}, ${key?.z ?? 0}): ${contents.length} bytes`);
        if (synced) send({ request: { number: 1, edits: [{ raise: { centre: { x, z }, radius: 8, metres: 2 } }] } });
        for (const { refusal, reason } of answers) {
            if (refusal === 'NONE') {
                console.log('the edit is durable');
                process.exitCode = 0;
            } else {
                console.error(`refused (${refusal}): ${reason}`);
            }
            explained = true;
            socket.close();
        }
    },

    /** @param {Verdict} message */
    goodbye({ refusal, reason }) {
        console.error(`sent away (${refusal}): ${reason}`);
        explained = true;
    },
};

socket.on('open', () => {
    const session = randomBytes(8).readBigUInt64LE().toString();
    send({ hello: { version: 1, token: process.env.ESKER_TOKEN ?? '', session } });
});
socket.on('message', (bytes) => {
    const options = { longs: String, enums: String, defaults: true, oneofs: true };
    /** @type {{ welcome?: Welcome, update?: Update, goodbye?: Verdict }} */
    const message = ServerMessage.toObject(ServerMessage.decode(/** @type {Buffer} */ (bytes)), options);
    if (message.welcome) handlers.welcome(message.welcome);
    if (message.update) handlers.update(message.update);
    if (message.goodbye) handlers.goodbye(message.goodbye);
});
socket.on('error', (error) => {
    console.error(`${address}: ${error.message}`);
    explained = true;
});
socket.on('close', () => {
    if (!explained) console.error(`${address}: the connection ended without an answer`);
});
