// The package and the three.js example in Chromium. A screenshot goes beside the package.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';

import { program, serve, tokenOf } from './server.mjs';
import { assertNear, everywhere, packageFolder, root, skipWithout } from './support.mjs';

const executablePath = process.env.ESKER_CHROMIUM ?? '/usr/bin/chromium';
skipWithout(executablePath, 'install chromium, or set ESKER_CHROMIUM');

const served = '/build/wasm/package/';
/** @type {Record<string, string>} */
const types = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.wasm': 'application/wasm' };
const site = createServer((request, response) => {
    const path = new URL(request.url ?? '/', 'http://localhost').pathname;
    const file = path.startsWith(served) ? join(packageFolder, path.slice(served.length)) : join(root, path);
    (path === '/blank.html' ? Promise.resolve('<link rel="icon" href="data:,">') : readFile(file)).then(
        (body) => response.writeHead(200, { 'content-type': types[extname(file)] ?? 'text/plain' }).end(body),
        () => response.writeHead(404).end(),
    );
}).listen(0, '127.0.0.1');
await once(site, 'listening');
const origin = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (site.address()).port}`;
const browser = await chromium.launch({ executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] });
after(async () => {
    await browser.close();
    site.close();
});

/** A page whose console must stay clean. */
async function open(/** @type {import('node:test').TestContext} */ t, path = '/blank.html') {
    const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
    page.setDefaultTimeout(120_000);
    /** @type {string[]} */
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => message.text().includes('GPU stall due to ReadPixels') || complaints.push(message.text()));
    t.after(async () => {
        await page.close();
        assert.deepEqual(complaints, []);
    });
    await page.goto(origin + path);
    return page;
}

const importLoad = `const { load } = await import('${origin}${served}esker.js');`;
const hashing = `(async () => {
    ${importLoad}
    const { sharedHash } = await import('${origin}/tests/js/everywhere.mjs');
    return sharedHash(await load(), ${JSON.stringify(everywhere)});
})()`;

test('a page gives the shared hash', async (t) => {
    assert.equal(await (await open(t)).evaluate(hashing), everywhere.hash);
});

test('a worker gives the shared hash', async (t) => {
    const hash = String(await (await open(t)).evaluate((script) => new Promise((resolve, reject) => {
        const worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })), { type: 'module' });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
    }), `postMessage(await ${hashing});`));
    assert.equal(hash, everywhere.hash);
});

test("a page edits a server's world over the browser's WebSocket", { skip: !existsSync(program) && `no ${program}` }, async (t) => {
    const { address } = await serve(t);
    /** @type {number} */
    const height = await (await open(t)).evaluate(`(async () => {
        ${importLoad}
        const esker = await load();
        const ada = await esker.connect('${address}', { token: '${tokenOf('ada')}' });
        ada.world.apply({ kind: 'raise', centre: { x: 5, z: 5 }, radius: 9, metres: 2 });
        await ada.accepted();
        const bo = await esker.connect('${address}', { token: '${tokenOf('bo')}' });
        bo.follow({ x0: 0, z0: 0, x1: 10, z1: 10 });
        await bo.synced();
        const height = bo.world.height(5, 5);
        for (const client of [ada, bo]) client.dispose();
        return height;
    })()`);
    assertNear(height, 12);
});

/** The share of green pixels in a band of the canvas, and a sum of them all. */
function look(/** @type {import('playwright-core').Page} */ page, /** @type {number} */ top, /** @type {number} */ rows) {
    return page.evaluate(async (band) => {
        await new Promise(requestAnimationFrame); // Just after the example has drawn.
        const context = new OffscreenCanvas(innerWidth, innerHeight).getContext('2d');
        const canvas = document.querySelector('canvas');
        if (!context || !canvas) throw new Error('there is no canvas');
        context.drawImage(canvas, 0, 0);
        const { data } = context.getImageData(0, band.top, innerWidth, band.rows);
        const green = data.filter((value, i) => i % 4 === 1 && value > (data[i + 1] ?? 0) + 15).length;
        return { green: green / (data.length / 4), sum: data.reduce((a, b) => a + b, 0) };
    }, { top, rows });
}

test('the three.js example draws green hills under a sky, and digs', async (t) => {
    const page = await open(t, '/examples/three/index.html');
    await page.waitForSelector('canvas', { state: 'attached' });
    assert.equal((await look(page, 0, 10)).green, 0);
    assert.ok((await look(page, 300, 100)).green > 0.4);
    const before = await look(page, 230, 60);
    await page.mouse.dblclick(320, 260);
    for (let frame = 0; (await look(page, 230, 60)).sum === before.sum; ++frame) assert.ok(frame < 20, 'nothing was dug');
    await page.screenshot({ path: join(packageFolder, '../three.png') });
});
