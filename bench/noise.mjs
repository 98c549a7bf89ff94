// node bench/noise.mjs [PACKAGE_FOLDER]: the npm package against fastnoise-lite, on 1025 x 1025 samples of 5-octave fBm at
// frequency 0.01. Esker's time is that of a user's whole way: from a recipe's text to a Float32Array.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const side = 1025;
const octaves = 5;
const rounds = 3;
const aim = 5;

/** @typedef {Record<`Set${'NoiseType' | 'FractalType' | 'FractalOctaves' | 'Frequency'}`, (value: string | number) => void>} Setters */
/** @typedef {{ default: new (seed: number) => Setters & { GetNoise(x: number, z: number): number } }} Peer */

/** @type {(name: string) => Promise<unknown>} */
const importUntyped = (name) => import(name);
const folder = process.argv[2] ?? resolve(import.meta.dirname, '../build/wasm/package');
const { load } = /** @type {typeof import('esker')} */ (await importUntyped(pathToFileURL(resolve(folder, 'esker.js')).href));
const esker = await load();

/** @param {string} type */
function ours(type) {
    const world = esker.createWorld(`
        world = { seed = 1337, height_range = [-1, 1] }
        height = [{ step = "noise", type = "${type.toLowerCase()}", frequency = 0.01, octaves = ${octaves}, amplitude = 1 }]`);
    const { heights } = world.read({ x: 0, z: 0, columns: side, rows: side }, ['heights']);
    world.dispose();
    return heights;
}

/**
 * Each type gets a copy of the module, so that V8 compiles the peer for that type alone, as in a game.
 * @param {string} type
 */
async function peerOf(type) {
    const peer = /** @type {Peer} */ (await importUntyped(`${import.meta.resolve('fastnoise-lite')}?${type}`));
    const noise = new peer.default(1337);
    noise.SetNoiseType(type);
    noise.SetFractalType('FBm');
    noise.SetFractalOctaves(octaves);
    noise.SetFrequency(0.01);
    return () => {
        const heights = new Float32Array(side * side);
        for (let z = 0; z < side; ++z) {
            for (let x = 0; x < side; ++x) heights[z * side + x] = noise.GetNoise(x, z);
        }
        return heights;
    };
}

/**
 * Nanoseconds of processor time for each point and octave.
 * @param {() => unknown} work
 */
function timeOf(work) {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return ((user + system) * 1000) / (side * side * octaves);
}

for (const type of ['OpenSimplex2', 'Perlin', 'Value', 'Cellular']) {
    const theirs = await peerOf(type);
    const expected = theirs();
    const difference = ours(type).reduce((most, height, i) => Math.max(most, Math.abs(height - (expected[i] ?? NaN))), 0);
    let [own, other] = [Infinity, Infinity];
    for (let round = 0; round < rounds; ++round) {
        own = Math.min(own, timeOf(() => ours(type)));
        other = Math.min(other, timeOf(theirs));
    }
    const ratio = other / own;
    console.log(
        `${type.padEnd(12)} Esker ${own.toFixed(2)} ns, fastnoise-lite ${other.toFixed(1)} ns: ${ratio.toFixed(1)}x` +
            `${ratio < aim ? `, short of ${aim}x` : ''}. The values differ by up to ${difference.toExponential(0)}`,
    );
}
