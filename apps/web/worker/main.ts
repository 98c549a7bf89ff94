// The worker: all generating and drawing happens here, so that the page never waits.
import { messageOf, type Order, type Report } from '../shared/messages';
import { loadEngine } from './engine';
import { Viewer } from './viewer';

/** A hidden page gets no animation frames. After so many milliseconds the loop turns without one. */
const longestGap = 250;

let viewer: Viewer | null = null;
let failed = false;
let turnedAt = 0;

function tell(report: Report): void {
    postMessage(report);
}

function fail(error: unknown): void {
    if (failed || viewer?.contextLost) return;
    failed = true;
    tell({ kind: 'failure', message: messageOf(error) });
}

function turn(seen: boolean): void {
    try {
        if (!failed) viewer?.turn(seen);
    } catch (error) {
        fail(error);
    }
    turnedAt = performance.now();
}

function onFrame(): void {
    requestAnimationFrame(onFrame);
    turn(true);
}

async function obey(order: Order): Promise<void> {
    if (order.kind !== 'start') return failed ? undefined : viewer?.obey(order);
    viewer = new Viewer(await loadEngine(), order, tell);
    requestAnimationFrame(onFrame);
    setInterval(() => {
        if (performance.now() - turnedAt > longestGap) turn(false);
    }, longestGap / 5);
}

// Orders are carried out one after another, also those that wait for something.
let orders = Promise.resolve();
addEventListener('message', ({ data }: MessageEvent<Order>) => {
    orders = orders.then(() => obey(data)).catch(fail);
});
