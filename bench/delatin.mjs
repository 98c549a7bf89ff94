// node delatin.mjs PATH_OF_DELATIN: reads a square of float32 heights, and writes two float64 numbers: the
// triangles of a mesh within 0.5 m, and the milliseconds of processor time that a warm run took.
import { readFileSync } from 'node:fs';

// Loaded as text, since the package does not declare itself a module.
const source = readFileSync(process.argv[2] ?? '').toString('base64');
/** @type {unknown} */
const loaded = await import(`data:text/javascript;base64,${source}`);
/** @typedef {{ run(error: number): void, triangles: number[] }} Mesh */
const Delatin = /** @type {{ default: new (heights: Float32Array, x: number, z: number) => Mesh }} */ (loaded).default;
const heights = new Float32Array(new Uint8Array(readFileSync(0)).buffer);
const side = Math.sqrt(heights.length);

function triangles() {
    const mesh = new Delatin(heights, side, side);
    mesh.run(0.5);
    return mesh.triangles.length / 3;
}

triangles();
const start = process.cpuUsage();
const count = triangles();
const { user, system } = process.cpuUsage(start);
process.stdout.write(new Uint8Array(Float64Array.of(count, (user + system) / 1000).buffer));
