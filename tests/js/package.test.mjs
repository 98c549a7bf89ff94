// The tarball of `npm pack`, installed in a project outside the checkout.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { everywhere, packageFolder, root, temporaryFolder } from './support.mjs';

const project = temporaryFolder();
const installed = join(project, 'node_modules/esker');

function run(/** @type {string} */ program, /** @type {string[]} */ ...words) {
    const env = { ...process.env, NODE_PATH: '', npm_config_cache: join(project, 'cache'), npm_config_offline: 'true' };
    const { status, stdout, stderr } = spawnSync(program, words, { cwd: project, env, encoding: 'utf8' });
    assert.equal(status, 0, stdout + stderr);
    return stdout.trim();
}

function runScript(/** @type {string} */ name, /** @type {string} */ text) {
    writeFileSync(join(project, name), text);
    return run(process.execPath, name);
}

writeFileSync(join(project, 'package.json'), '{ "type": "module", "private": true }');
run('npm', 'install', '--no-audit', '--no-fund', `./${run('npm', 'pack', '--silent', packageFolder)}`);
for (const name of ['everywhere.mjs', 'user.ts']) copyFileSync(join(root, 'tests/js', name), join(project, name));

test('it holds the library, its types and its licences, and needs no other package', () => {
    const files = ['LICENSE', 'README.md', 'esker.js', 'esker.wasm', 'licences', 'package.json', 'types'];
    assert.deepEqual(readdirSync(installed).sort(), files);
    assert.deepEqual(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.')), ['esker']);
});

test('node gives the shared hash, also in a worker thread', () => {
    const printed = runScript('hash.js', `
        import { isMainThread, Worker } from 'node:worker_threads';
        import { load } from 'esker';
        import { sharedHash } from './everywhere.mjs';
        if (isMainThread) new Worker(new URL(import.meta.url));
        console.log(sharedHash(await load(), ${JSON.stringify(everywhere)}));`);
    assert.equal(printed, `${everywhere.hash}\n${everywhere.hash}`);
});

test('the examples of its README and its manual run', () => {
    for (const page of [join(installed, 'README.md'), join(root, 'docs/javascript.md')]) {
        const example = /```js\n(.*?)```/s.exec(readFileSync(page, 'utf8'))?.[1] ?? '';
        assert.match(runScript('example.js', example), /^-?\d+\.\d+$/);
    }
});

test("a user's strict TypeScript compiles, without the types of node, and runs", () => {
    run(join(root, 'node_modules/.bin/tsc'), 'user.ts', '--strict', '--exactOptionalPropertyTypes', '--skipDefaultLibCheck',
        '--module', 'nodenext', '--target', 'es2022');
    assert.equal(run(process.execPath, 'user.js'), '3 true\ndisposed');
});

test('a bundler for browsers takes it', () => {
    run(join(root, 'node_modules/.bin/esbuild'), 'user.ts', '--bundle', '--format=esm', '--outfile=bundle.js');
    assert.doesNotMatch(readFileSync(join(project, 'bundle.js'), 'utf8'), /from "node:|require\(/);
});

test('the WebAssembly is under 500 KB gzipped', (t) => {
    const wasm = readFileSync(join(installed, 'esker.wasm'));
    const { length } = gzipSync(wasm);
    t.diagnostic(`${wasm.length} bytes, and ${length} gzipped`);
    assert.ok(length < 500_000);
});
