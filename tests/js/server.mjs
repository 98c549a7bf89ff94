// A real `esker serve` on a free port of this machine.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { plain, root, temporaryFolder } from './support.mjs';

export const program = process.env.ESKER_PROGRAM ?? join(root, 'build/bin/esker');
const env = { ...process.env, ESKER_SECRET: 'a secret for these tests and nothing else' };

/** @type {(...words: string[]) => string} */
export const runProgram = (...words) => execFileSync(program, words, { env, encoding: 'utf8' }).trim();

export const tokenOf = (/** @type {string} */ user, role = 'builder') => runProgram('token', '--user', user, '--role', role);

/** It ends with the test. */
export async function serve(/** @type {import('node:test').TestContext} */ t, recipe = plain) {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'world.toml'), recipe);
    const start = async (listen = '127.0.0.1:0') => {
        const words = ['serve', 'world.toml', '--listen', listen, '--max-brush', '50'];
        const child = spawn(program, words, { cwd: folder, env, stdio: ['ignore', 'pipe', 'ignore'] });
        const ended = once(child, 'exit');
        const stop = async () => {
            child.kill();
            await ended;
        };
        t.after(stop);
        const line = once(child.stdout, 'data');
        const address = String(await Promise.race([line, ended])).trim();
        if (!address.startsWith('ws://')) throw new Error(`esker serve ended with ${address}`);
        return { address, stop };
    };
    const { address, stop } = await start();
    return { address, stop, save: join(folder, 'world.esker'), restart: () => start(new URL(address).host) };
}
