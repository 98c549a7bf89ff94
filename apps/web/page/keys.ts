// The keyboard. Flying goes by a key's place, and all else by its letter.
import { brushes, type Send } from '../shared/messages';
import type { RecipePanel } from './recipe';
import type { Toolbar } from './toolbar';

/** Whether a field or a dialog has a use for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
    if (!(target instanceof Element)) return false;
    return target.closest(key.startsWith('Arrow') ? 'dialog, textarea, select, input' : 'dialog, textarea, select') !== null;
}

export function followKeys(send: Send, toolbar: Toolbar, recipe: RecipePanel): void {
    const held = new Set<string>();
    const any = (...codes: string[]) => Number(codes.some((code) => held.has(code)));
    const steer = () => {
        const steering = {
            forward: any('KeyW', 'ArrowUp') - any('KeyS', 'ArrowDown'),
            right: any('KeyD') - any('KeyA'),
            up: any('KeyE') - any('KeyQ'),
            turn: any('ArrowRight') - any('ArrowLeft'),
            fast: any('ShiftLeft', 'ShiftRight') > 0,
        };
        send({ kind: 'steer', steering });
    };
    const letGo = () => {
        held.clear();
        steer();
    };

    addEventListener('keydown', (event): void => {
        if (isTaken(event)) return;
        const key = event.key.toLowerCase();
        if (event.ctrlKey || event.metaKey) {
            letGo(); // A Mac reports no key's release while Command is down.
            if (key !== 'z' && key !== 'y') return;
            event.preventDefault();
            return send({ kind: key === 'y' || event.shiftKey ? 'redo' : 'undo' });
        }
        if (key === '[' || key === ']') return toolbar.resize(key === '[' ? -1 : 1);
        if (event.repeat || event.altKey) return;
        held.add(event.code);
        steer();
        const digit = /^Digit(\d)$/.exec(event.code);
        if (digit) toolbar.choose(brushes.at(Number(digit[1]) - 1) ?? null);
        if (key === 'escape') toolbar.choose(null);
        if (key === 'f') send({ kind: 'frame' });
        if (key === 'r') recipe.toggle();
    });
    addEventListener('keyup', ({ code }) => {
        if (held.delete(code)) steer();
    });
    addEventListener('blur', letGo);
}
