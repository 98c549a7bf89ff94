// A mouse or a pen on the picture.
import type { Send, Spot } from '../shared/messages';

/** For a drag of one unit of `Spot`. */
export const orbitDegrees = 90;
const turnDegrees = 50;

export function spotOf(event: MouseEvent, canvas: HTMLElement): Spot {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { x: (2 * (event.clientX - left) - width) / height, y: 1 - (2 * (event.clientY - top)) / height };
}

export function followMouse(canvas: HTMLElement, send: Send, hasBrush: () => boolean): void {
    let drag: { does: 'brush' | 'orbit' | 'turn' | 'pan'; at: Spot } | null = null;
    const listen = (type: `pointer${'down' | 'move' | 'up' | 'cancel' | 'leave'}`, hear: (at: Spot, event: PointerEvent) => void) =>
        canvas.addEventListener(type, (event) => {
            if (event.pointerType !== 'touch') hear(spotOf(event, canvas), event);
        });

    listen('pointerdown', (at, { button, shiftKey, pointerId }) => {
        if (button > 2) return;
        canvas.setPointerCapture(pointerId);
        const does = button === 0 && hasBrush() ? 'brush' : shiftKey ? 'pan' : button === 2 ? 'turn' : 'orbit';
        drag = { does, at };
        if (does === 'brush') return send({ kind: 'press', at, opposite: shiftKey });
        send({ kind: 'hover', at: null });
        send({ kind: 'grab', at });
    });
    listen('pointermove', (at) => {
        const from = drag?.at ?? at;
        const [right, up] = [at.x - from.x, at.y - from.y];
        if (drag) drag.at = at;
        if (drag?.does === 'orbit') send({ kind: 'orbit', right: right * orbitDegrees, up: up * orbitDegrees });
        else if (drag?.does === 'turn') send({ kind: 'turn', right: right * turnDegrees, up: up * turnDegrees });
        else if (drag?.does === 'pan') send({ kind: 'pan', from, to: at });
        else send({ kind: 'hover', at });
    });
    const release = () => {
        if (drag?.does === 'brush') send({ kind: 'release' });
        drag = null;
    };
    listen('pointerup', release);
    listen('pointercancel', release);
    addEventListener('blur', release);
    listen('pointerleave', () => send({ kind: 'hover', at: null }));

    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener(
        'wheel',
        (event) => {
            event.preventDefault();
            // A touchpad's pinch comes as small turns with Ctrl.
            const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33) * (event.ctrlKey ? 5 : 1);
            send({ kind: 'zoom', at: spotOf(event, canvas), share: 1 - Math.exp(Math.min(Math.max(pixels, -300), 300) / 600) });
        },
        { passive: false },
    );
}
