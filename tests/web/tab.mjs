// One page of the viewer, used as a person would. With ESKER_SHOTS set, its pictures are kept in that folder.
import { join } from 'node:path';

/** @typedef {[x: number, y: number]} Place */

/** @param {number[]} a @param {number[]} b */
export function shareChanged(a, b) {
    return a.filter((value, index) => Math.abs(value - (b[index] ?? 0)) > 12).length / a.length;
}

export class Tab {
    /** Whatever the page or its worker has logged or thrown. @type {string[]} */
    console = [];

    /** @param {import('playwright-core').Page} page */
    constructor(page) {
        this.page = page;
        page.setDefaultTimeout(90_000);
        page.on('pageerror', (error) => this.console.push(error.message));
        page.on('console', (message) => this.console.push(message.text()));
    }

    /** @param {import('playwright-core').Browser} browser @param {import('playwright-core').BrowserContextOptions} options */
    static async create(browser, options = {}) {
        return new Tab(await browser.newPage({ viewport: { width: 480, height: 320 }, ...options }));
    }

    /** Waits for the picture to be up to date. @param {string} condition A selector that the body must match too. */
    async ready(condition = '') {
        await this.page.waitForSelector(`body[data-state=ready]${condition}, body[data-state=failed]`);
        if (await this.page.isVisible('#failure')) throw new Error(await this.page.innerText('#failure-text'));
    }

    /** Does something that opens a world, and waits for that. @param {() => Promise<unknown>} act */
    async load(act) {
        await Promise.all([this.page.waitForSelector('body[data-state=loading]'), act()]);
        await this.ready();
    }

    /** The hash of the edits. */
    async edits() {
        return (await this.page.getAttribute('body', 'data-edits')) ?? '';
    }

    /** Does something that edits the world, and waits for that. @param {() => Promise<unknown>} act */
    async edit(act) {
        const before = await this.edits();
        await act();
        await this.ready(`:not([data-edits="${before}"])`);
    }

    /** Does something that moves the camera, and gives the eye and its target. @param {() => Promise<unknown>} act */
    async move(act) {
        const before = this.page.url();
        await act();
        await this.page.waitForFunction((old) => location.href !== old, before);
        await this.ready();
        return this.camera();
    }

    camera() {
        return (/camera=(.*)/.exec(this.page.url())?.[1] ?? '').split(',').map(Number);
    }

    /** @param {string} name */
    press(name) {
        return this.page.getByRole('button', { name, exact: true }).click();
    }

    /** Afterwards the pointer is off the picture, and its ring with it. @param {Place} from @param {Place} to */
    async drag(from, to) {
        await this.page.mouse.move(...from);
        await this.page.mouse.down();
        await this.page.mouse.move(...to, { steps: 4 });
        await this.page.waitForTimeout(300);
        await this.page.mouse.up();
        await this.page.hover('#frame');
    }

    /** Each finger goes from one place to another. @param {[Place, Place][]} fingers */
    async swipe(...fingers) {
        const session = await this.page.context().newCDPSession(this.page);
        const at = (/** @type {number} */ share) =>
            fingers.map(([from, to], id) => ({ id, x: from[0] + (to[0] - from[0]) * share, y: from[1] + (to[1] - from[1]) * share }));
        await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
        for (const share of [0.25, 0.5, 0.75, 1]) await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(share) });
        await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }

    async groundHash() {
        await this.page.click('#show-help');
        await this.press('Compute');
        const hash = await this.page.locator('#hash:not(:empty)').innerText();
        await this.press('Close');
        return hash;
    }

    /** The red, green and blue of the screen between the bars, row by row. @param {string} name */
    async picture(name) {
        const path = process.env.ESKER_SHOTS && join(process.env.ESKER_SHOTS, `${name}.png`);
        const png = await this.page.screenshot({ path, animations: 'disabled' });
        const colours = await this.page.evaluate(async (text) => {
            const shot = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
            const context = new OffscreenCanvas(120, 40).getContext('2d', { willReadFrequently: true });
            context?.drawImage(shot, 0, 64, shot.width, shot.height - 200, 0, 0, 120, 40);
            return context?.getImageData(0, 0, 120, 40).data.filter((_, index) => index % 4 < 3).join() ?? '';
        }, png.toString('base64'));
        return colours.split(',').map(Number);
    }

    /** Has the browser take the worker's GL context away, and gives what brings it back. */
    async loseContext() {
        const [worker] = this.page.workers();
        if (!worker) throw new Error('the page has no worker');
        // The next frame shows which context it is.
        const trap = await worker.evaluateHandle(() => ({
            /** @type {Promise<WEBGL_lose_context | null>} */
            sprung: new Promise((resolve) => {
                const { prototype } = WebGL2RenderingContext;
                const flush = Object.getOwnPropertyDescriptor(prototype, 'flush') ?? {};
                prototype.flush = function () {
                    Object.defineProperty(prototype, 'flush', flush);
                    const extension = this.getExtension('WEBGL_lose_context');
                    extension?.loseContext();
                    resolve(extension);
                };
            }),
        }));
        await this.page.evaluate(() => dispatchEvent(new Event('resize')));
        await this.page.waitForSelector('body[data-state=lost]');
        return () => trap.evaluate(async ({ sprung }) => (await sprung)?.restoreContext());
    }
}
