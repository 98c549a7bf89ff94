// The browser, and the two kinds of host: `esker serve`, and a plain server of files.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const program = process.env.ESKER_PROGRAM ?? join(root, 'build/bin/esker');
const site = process.env.ESKER_SITE ?? join(root, 'build/wasm/web');
const env = { ...process.env, ESKER_SECRET: 'a secret for these tests alone' };

export function launchBrowser() {
    const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
    return chromium.launch({ executablePath: process.env.ESKER_CHROMIUM ?? '/usr/bin/chromium', args });
}

/** Serves from a folder, and knows no media type for WebAssembly. */
export async function hostFiles() {
    /** @type {Record<string, string>} */
    const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
    const server = createServer(({ url = '' }, response) => {
        const file = join(site, url === '/viewer/' ? 'index.html' : basename(url));
        if (!url.startsWith('/viewer/') || !existsSync(file)) response.writeHead(404).end();
        else response.writeHead(200, { 'content-type': types[extname(file)] ?? 'application/octet-stream' }).end(readFileSync(file));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
    return { url: `http://127.0.0.1:${port}/viewer/`, stop: () => server.close().closeAllConnections() };
}

/** @param {string} recipe @param {string[]} options */
export async function hostWorld(recipe, ...options) {
    if (!existsSync(program)) throw new Error(`${program} is missing: run scripts/build`);
    const folder = mkdtempSync(join(tmpdir(), 'esker-web-'));
    writeFileSync(join(folder, 'isle.toml'), recipe);
    const args = ['serve', 'isle.toml', '--listen', '127.0.0.1:0', '--web', site, ...options];
    const child = spawn(program, args, { cwd: folder, env });
    let log = '';
    child.stderr.on('data', (text) => (log += String(text)));
    const ended = once(child, 'close');
    const address = String(await Promise.race([once(child.stdout, 'data'), ended])).trim();
    if (!address.startsWith('ws://')) throw new Error(`esker serve did not start: ${log}`);
    const stop = async () => {
        child.kill();
        await ended;
        rmSync(folder, { recursive: true, force: true });
    };
    return { url: `${address.replace('ws', 'http')}/`, stop };
}

/** @param {string} user @param {string} role */
export function tokenFor(user, role) {
    return execFileSync(program, ['token', '--user', user, '--role', role], { env, encoding: 'utf8' }).trim();
}
