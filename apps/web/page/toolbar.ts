// The tools, and the size, strength and layer of the brush.
import { type Brush, brushes, type Description, type Send, type Tool } from '../shared/messages';
import { box, button, input, make, setPressed } from './dom';
import { icon } from './icons';

const purposes: Record<Brush, string> = {
    raise: 'Raise the ground',
    lower: 'Lower the ground',
    flatten: 'Flatten to the height where the stroke begins',
    smooth: 'Smooth the ground',
    erode: 'Let rain cut rills',
    paint: 'Paint a layer',
    erase: 'Erase hand paint',
    hole: 'Cut a hole',
    fill: 'Fill a hole',
    clear: 'Remove trees and rocks',
};
const withoutStrength: (Brush | null)[] = ['hole', 'fill', 'clear'];

export class Toolbar {
    brush: Brush | null = null;
    readonly #send: Send;
    readonly #size = input('size');
    readonly #strength = input('strength');
    readonly #buttons = new Map<Brush | null, HTMLButtonElement>();
    #layer = 0;
    /** Radii, in metres. */
    #range = { least: 1, most: 256 };

    constructor(send: Send) {
        this.#send = send;
        for (const [index, brush] of [null, ...brushes].entries()) {
            const name = brush ?? 'move';
            const tool = box('tools').appendChild(make('button'));
            tool.append(icon(name), make('span', name.charAt(0).toUpperCase() + name.slice(1)));
            tool.title = brush ? `${purposes[brush]} (${index % 10})` : 'Move the camera (Esc)';
            tool.onclick = () => this.choose(brush);
            this.#buttons.set(brush, tool);
        }
        this.#size.value = '0.7';
        this.#size.oninput = this.#strength.oninput = () => this.#changed();
        button('undo').onclick = () => send({ kind: 'undo' });
        button('redo').onclick = () => send({ kind: 'redo' });
    }

    open(world: Description): void {
        this.#range = { least: world.spacing, most: world.widestBrush };
        if (this.#layer >= world.layers.length) this.#layer = 0;
        const swatches = world.layers.map(({ name, color }, index) => {
            const swatch = make('button');
            swatch.append(make('span', name));
            swatch.title = name;
            swatch.style.setProperty('--swatch', `#${color.toString(16).padStart(6, '0')}`);
            swatch.onclick = () => {
                this.#layer = index;
                this.#changed();
            };
            return swatch;
        });
        box('layers').replaceChildren(...swatches);
        this.#changed();
    }

    /** A server's viewer only looks. */
    allowEditing(allowed: boolean): void {
        for (const [brush, tool] of this.#buttons) tool.disabled = brush !== null && !allowed;
        if (!allowed && this.brush) this.choose(null);
    }

    choose(brush: Brush | null): void {
        if (this.#buttons.get(brush)?.disabled) return;
        this.brush = brush;
        box('hint').hidden ||= brush !== null;
        this.#changed();
    }

    resize(steps: number): void {
        this.#size.valueAsNumber += 0.04 * steps;
        this.#changed();
    }

    #changed(): void {
        const { least, most } = this.#range;
        const radius = Math.min(Number((least * (most / least) ** this.#size.valueAsNumber).toPrecision(2)), most);
        const tool: Tool = { brush: this.brush, radius, strength: this.#strength.valueAsNumber, layer: this.#layer };
        for (const [brush, toolButton] of this.#buttons) setPressed(toolButton, brush === this.brush);
        for (const [index, swatch] of [...box('layers').children].entries()) setPressed(swatch, index === this.#layer);
        document.body.toggleAttribute('data-brush', this.brush !== null);
        box('options').hidden = this.brush === null;
        box('layers').hidden = this.brush !== 'paint';
        box('strength-label').hidden = withoutStrength.includes(this.brush);
        box('size-text').textContent = `${radius} m`;
        this.#send({ kind: 'tool', tool });
    }
}
