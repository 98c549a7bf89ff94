// Fingers on the picture: one orbits or brushes; two pan, pinch and twist.
import type { Send, Spot } from '../shared/messages';
import { orbitDegrees, spotOf } from './mouse';

/** Milliseconds in which a second finger may follow the first, without leaving a mark. */
const secondFingerWait = 150;

function pairOf([a, b]: Iterable<Spot>): { middle: Spot; span: number; degrees: number } | null {
    if (!a || !b) return null;
    const [x, y] = [b.x - a.x, b.y - a.y];
    return { middle: { x: a.x + x / 2, y: a.y + y / 2 }, span: Math.max(Math.hypot(x, y), 0.01), degrees: (Math.atan2(y, x) * 180) / Math.PI };
}

export function followTouch(canvas: HTMLElement, send: Send, hasBrush: () => boolean): void {
    const fingers = new Map<number, Spot>();
    /** `pair` lasts until all fingers are lifted. */
    let gesture: 'orbit' | 'waiting' | 'brush' | 'pair' = 'orbit';
    let first: Spot = { x: 0, y: 0 };
    let wait = 0;
    const listen = (type: `pointer${'down' | 'move' | 'up' | 'cancel'}`, hear: (finger: number, at: Spot) => void) =>
        canvas.addEventListener(type, (event) => {
            if (event.pointerType === 'touch') hear(event.pointerId, spotOf(event, canvas));
        });

    const press = () => {
        if (gesture !== 'waiting') return;
        gesture = 'brush';
        send({ kind: 'press', at: first, opposite: false });
        for (const at of fingers.values()) send({ kind: 'hover', at });
    };
    const release = () => {
        clearTimeout(wait);
        if (gesture === 'brush') send({ kind: 'release' });
        send({ kind: 'hover', at: null });
        gesture = 'pair';
    };

    listen('pointerdown', (finger, at) => {
        fingers.set(finger, at);
        const pair = pairOf(fingers.values());
        if (pair) release();
        else gesture = hasBrush() ? 'waiting' : 'orbit';
        first = at;
        if (gesture === 'waiting') wait = window.setTimeout(press, secondFingerWait);
        else send({ kind: 'grab', at: pair?.middle ?? at });
    });
    listen('pointermove', (finger, at) => {
        const from = fingers.get(finger);
        if (!from) return;
        const before = pairOf(fingers.values());
        const after = pairOf(fingers.set(finger, at).values());
        if (gesture === 'brush') send({ kind: 'hover', at });
        if (gesture === 'orbit') send({ kind: 'orbit', right: (at.x - from.x) * orbitDegrees, up: (at.y - from.y) * orbitDegrees });
        if (!before || !after) return;
        send({ kind: 'pan', from: before.middle, to: after.middle });
        send({ kind: 'zoom', at: after.middle, share: Math.max(1 - before.span / after.span, -1) });
        send({ kind: 'orbit', right: ((after.degrees - before.degrees + 540) % 360) - 180, up: 0 });
    });
    listen('pointerup', (finger) => {
        press(); // A tap.
        release();
        fingers.delete(finger);
    });
    listen('pointercancel', (finger) => {
        release();
        fingers.delete(finger);
    });
}
