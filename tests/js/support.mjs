// The built package, and what its tests share.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const packageFolder = process.env.ESKER_PACKAGE ?? join(root, 'build/wasm/package');

/** @type {unknown} */
const built = await import(pathToFileURL(join(packageFolder, 'esker.js')).href);
export const { load, EskerError } = /** @type {typeof import('esker')} */ (built);

const shared = (/** @type {string} */ name) => readFileSync(join(root, 'tests/everywhere', name), 'utf8');
export const everywhere = { recipe: shared('world.toml'), edits: shared('edits.txt'), hash: shared('hash.txt').trim() };

/** Level ground at 10 m, from -128 to 128 m. */
export const plain = `
    world = { size = [256, 256], chunk_cells = 32 }
    height = [{ step = "constant", value = 10 }]
    layer = [{ name = "grass", color = "#102030" }, { name = "grès", slope = [60, 90] }]`;

/** Ends the file with the status that CTest reports as skipped. */
export function skipWithout(/** @type {string} */ path, /** @type {string} */ remedy) {
    if (existsSync(path)) return;
    console.log(`Skipped, as there is no ${path}: ${remedy}.`);
    process.exit(77);
}

export function temporaryFolder() {
    const folder = mkdtempSync(join(tmpdir(), 'esker-js-'));
    process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
    return folder;
}

export function assertNear(/** @type {number | undefined} */ found, /** @type {number} */ wanted, tolerance = 0.01) {
    assert.ok(Math.abs((found ?? NaN) - wanted) <= tolerance, `${String(found)} is not within ${tolerance} of ${wanted}`);
}

/** For assert.throws and assert.rejects. */
export function failure(/** @type {import('esker').ErrorCode} */ code, /** @type {RegExp} */ message) {
    return (/** @type {unknown} */ error) => {
        assert.ok(error instanceof EskerError, String(error));
        assert.match(error.message, message);
        assert.equal(error.code, code);
        return true;
    };
}
