// The viewer in Chromium. Opening a page is dear on software GL, so each suite's tests go on from one another.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { hostFiles, hostWorld, launchBrowser, root, tokenFor } from './hosts.mjs';
import { shareChanged, Tab } from './tab.mjs';

const markup = '<img src=x onerror=alert(1)>';
const recipe = `# ${markup}
[world]
seed = 7
spacing = 4.0
size = [256, 256]

[[height]]
step = "noise"
frequency = 0.006
amplitude = 25

[[layer]]
name = "grass"
color = "#4f8a32"

[[layer]]
name = "grass ${markup}"
color = "#d02020"
height = [500, 600]
`;
const camera = 'camera=0,150,190,0,0,25';

/** @param {string} text @param {unknown[][][]} strokes */
function fragmentOf(text, strokes = []) {
    return `#world=${deflateSync(JSON.stringify({ version: 1, recipe: text, strokes })).toString('base64url')}&${camera}`;
}

/** The share of a picture in which red (0) or green (1) is clearly the strongest. @param {number[]} picture @param {number} channel */
function shareOf(picture, channel) {
    const leads = (/** @type {number} */ at, /** @type {number} */ other) => (picture[at] ?? 0) > (picture[at - channel + (other % 3)] ?? 0) + 12;
    return picture.filter((_, at) => at % 3 === channel && leads(at, channel + 1) && leads(at, channel + 2)).length / (picture.length / 3);
}

/** @param {Tab} tab */
async function assertNoMarkup({ page }) {
    assert.equal(await page.locator('img[src=x]').count(), 0);
}

describe('The viewer', async () => {
    const browser = await launchBrowser();
    const files = await hostFiles();
    const first = await Tab.create(browser);
    const second = await Tab.create(browser, { hasTouch: true });
    const { page } = first;
    const expectCleanConsoles = () => afterEach(() => assert.deepEqual([...first.console.splice(0), ...second.console.splice(0)], []));
    after(async () => {
        await browser.close();
        files.stop();
    });

    describe('as static files', () => {
        /** @type {number[]} */
        let untouched = [];
        /** @type {number[]} */
        let edited = [];
        expectCleanConsoles();

        test('draws terrain behind a progress bar, and the page never waits', async () => {
            await page.goto(files.url + fragmentOf(recipe));
            assert.ok(await page.isVisible('#progress'));
            await first.ready();
            assert.ok(!(await page.isVisible('#progress')));
            untouched = await first.picture('terrain');
            assert.ok(shareOf(untouched, 1) > 0.4);
            assert.ok(new Set(untouched).size > 60, 'it is shaded');
            assert.ok(await page.evaluate(() => !performance.getEntriesByType('resource').some(({ name }) => name.includes('engine'))));
        });

        test('a stroke changes it, and undo and redo go back and forth', async () => {
            const none = await first.edits();
            await first.press('Raise');
            await page.fill('#strength', '1');
            await first.edit(() => first.drag([170, 130], [230, 130]));
            const raised = await first.edits();
            assert.ok(shareChanged(untouched, await first.picture('raised')) > 0.01);
            await first.edit(() => page.keyboard.press('Control+z'));
            assert.equal(await first.edits(), none);
            assert.ok(shareChanged(untouched, await first.picture('undone')) < 0.002);
            await first.edit(() => first.press('Redo'));
            assert.equal(await first.edits(), raised);
        });

        test('paints a layer, whose name stays text', async () => {
            await first.press('Paint');
            await first.press(`grass ${markup}`);
            await first.edit(() => first.drag([290, 120], [320, 120]));
            await first.press('Move');
            edited = await first.picture('painted');
            assert.equal(shareOf(untouched, 0), 0);
            assert.ok(shareOf(edited, 0) > 0.01);
            await assertNoMarkup(first);
        });

        test('survives a lost context', async () => {
            const restore = await first.loseContext();
            await restore();
            await first.ready();
            assert.ok(shareChanged(edited, await first.picture('restored')) < 0.01);
            assert.ok(await page.isEnabled('#undo'));
            assert.deepEqual(first.console.splice(0).filter((line) => !line.includes('CONTEXT_LOST_WEBGL')), []);
        });

        test('its link gives another browser the same ground and view', async () => {
            await first.press('Share');
            await page.waitForSelector('#link');
            const link = await page.inputValue('#link');
            await first.press('Close');
            await second.page.goto(link);
            await second.ready();
            assert.equal(await second.groundHash(), await first.groundHash());
            assert.equal(await second.edits(), await first.edits());
            assert.ok(shareChanged(edited, await second.picture('linked')) < 0.01);
        });

        test('one finger sculpts or orbits, and two pinch without leaving a mark', async () => {
            await second.page.getByRole('button', { name: 'Lower' }).tap();
            await second.edit(() => second.swipe([[220, 150], [270, 150]]));
            const edits = await second.edits();
            await second.page.waitForFunction((old) => location.href !== old, page.url());
            const [x = 0, y = 0] = await second.move(() => second.swipe([[220, 150], [200, 150]], [[260, 150], [280, 150]]));
            assert.ok(y < 120, `the eye came down to ${y}`);
            await second.page.getByRole('button', { name: 'Move' }).tap();
            const [turned = 0] = await second.move(() => second.swipe([[240, 150], [300, 150]]));
            assert.ok(turned < x - 20, `the eye went from ${x} to ${turned}`);
            assert.equal(await second.edits(), edits);
        });

        test('keys and the wheel fly', async () => {
            const [x = 0, y = 0, z = 0] = await first.move(() => page.keyboard.press('w', { delay: 600 }));
            assert.ok(x === 0 && y < 150 && z < 190, `the eye is at ${x}, ${y}, ${z}`);
            await page.mouse.move(240, 160);
            const [, higher = 0] = await first.move(() => page.mouse.wheel(0, 200));
            assert.ok(higher > y);
        });

        test("a recipe's error is shown at its line, and a mended one keeps the edits", async () => {
            const hash = await first.groundHash();
            await first.press('Recipe');
            await page.fill('#recipe', recipe.replace('"noise"', `"${markup}"`));
            await first.press('Apply');
            assert.match(await page.locator('#recipe-error:visible').innerText(), /^recipe: line 8: .*<img/);
            assert.equal(await page.innerText('#recipe-lines .wrong'), `step = "${markup}"`);
            await first.picture('error');
            await assertNoMarkup(first);
            await page.fill('#recipe', recipe);
            await first.load(() => first.press('New seed'));
            assert.ok(!(await page.isVisible('#recipe-error')));
            assert.match(await page.inputValue('#recipe'), /^seed = \d+/m);
            assert.notEqual(await page.inputValue('#recipe'), recipe);
            await first.press('Recipe');
            assert.notEqual(await first.groundHash(), hash);
            assert.ok(shareOf(await first.picture('reseeded'), 0) > 0);
        });

        test('a bad link says so, and the world stays', async () => {
            const edits = await first.edits();
            await page.goto(`${files.url}#world=${fragmentOf(recipe).slice(7, 60)}`);
            await page.getByText('This link cannot be opened: it is damaged or cut short').click();
            await page.goto(`${files.url}#preset=${encodeURIComponent(markup)}`);
            await page.getByText(`there is no preset called ${markup}`).click();
            await assertNoMarkup(first);
            assert.equal(await first.edits(), edits);
            await page.waitForURL(/#world=.*&camera=/);
        });

        test('gives the hash that every language gives', async () => {
            const read = (/** @type {string} */ name) => readFileSync(join(root, 'tests/everywhere', name), 'utf8').trim();
            const strokes = read('edits.txt').split('\n').map((line) => {
                const [brush, x, z, radius, value = 0] = line.split(' ');
                return [[brush, ...[x, z, radius, value, 1].map(Number)]];
            });
            await first.load(() => page.goto(files.url + fragmentOf(read('world.toml'), strokes)));
            await first.picture('everywhere');
            assert.equal(await first.groundHash(), read('hash.txt'));
        });
    });

    describe('hosted by esker serve', () => {
        /** @type {Awaited<ReturnType<typeof hostWorld>>[]} */
        let servers = [];
        before(async () => (servers = [await hostWorld(recipe, '--open', '--max-brush', '30'), await hostWorld(recipe)]));
        after(() => Promise.all(servers.map(({ stop }) => stop())));
        expectCleanConsoles();

        test("two browsers see each other's edits", async () => {
            for (const tab of [first, second]) await tab.page.goto(`${servers[0]?.url ?? ''}#${camera}`);
            for (const tab of [first, second]) await tab.ready();
            const untouched = await second.picture('joined');
            const hash = await second.groundHash();
            await first.press('Raise');
            await page.fill('#strength', '1');
            await page.fill('#size', '1');
            assert.equal(await page.innerText('#size-text'), '30 m', "the server's limit");
            await second.edit(() => first.edit(() => first.drag([170, 130], [230, 130])));
            await second.ready(`[data-edits="${await first.edits()}"]`);
            assert.ok(shareChanged(untouched, await second.picture('seen')) > 0.01);
            assert.notEqual(await second.groundHash(), hash);

            await second.press('Hole');
            await first.edit(() => second.edit(() => second.page.touchscreen.tap(300, 140)));
            assert.equal(await first.groundHash(), await second.groundHash());
        });

        test("a player's name stays text", async () => {
            await page.click('#connection');
            await page.fill('#token', markup);
            await page.keyboard.press('Enter');
            await page.locator('#connection', { hasText: `isle · ${markup} (builder)` }).waitFor();
            await assertNoMarkup(first);
        });

        test("Back returns to the server's world, and Forward to the one after it", async () => {
            await first.load(() => page.goto(`${servers[0]?.url ?? ''}${fragmentOf(recipe)}`));
            await first.load(() => page.goBack());
            await page.locator('#connection[data-state=joined]').waitFor();
            await page.goForward();
            assert.match(page.url(), /#world=/);
        });

        test('a closed server asks for a token, and a viewer only looks', async () => {
            await second.page.close();
            await page.goto(servers[1]?.url ?? '');
            await page.fill('#token', 'no token');
            await page.click('#join');
            assert.match(await page.locator('#join-error:visible').innerText(), /cannot be joined: .*token/);
            await page.fill('#token', tokenFor('ada', 'viewer'));
            await page.click('#join');
            await page.locator('#connection', { hasText: 'ada (viewer)' }).waitFor();
            assert.ok(await page.getByRole('button', { name: 'Raise' }).isDisabled());
        });
    });
});
