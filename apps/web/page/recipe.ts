// The recipe's text: coloured, with its errors at their lines.
import type { Description, Send } from '../shared/messages';
import { box, button, element, make, setPressed, showText } from './dom';

/** A group's name is its class in style.css. */
const token = /(?<comment>#.*)|(?<text>"(?:[^"\\]|\\.)*"?|'[^']*'?)|(?<table>^\s*\[+[\w. ]+\]+)|(?<number>-?\b(?:\d[\w.]*|inf\b|true\b|false\b))/g;
/** Colouring more characters than this would hold up typing. */
const mostColoured = 30_000;

function coloured(line: string): HTMLElement {
    const row = make('div');
    let done = 0;
    for (const { 0: text, index, groups = {} } of line.matchAll(token)) {
        row.append(line.slice(done, index), make('span', text, Object.keys(groups).find((name) => groups[name])));
        done = index + text.length;
    }
    row.append(line.slice(done));
    return row;
}

export class RecipePanel {
    readonly #send: Send;
    readonly #text = element('recipe', HTMLTextAreaElement);
    readonly #lines = box('recipe-lines');
    /** The text that was last sent to be applied. */
    #applied = '';

    constructor(send: Send) {
        this.#send = send;
        button('show-recipe').onclick = () => this.toggle();
        button('apply').onclick = () => this.#apply();
        button('reseed').onclick = () => this.#apply({ seed: Math.floor(Math.random() * 100_000) });
        this.#text.oninput = () => this.#colour();
        this.#text.onscroll = () => (this.#lines.scrollTop = this.#text.scrollTop);
        this.#text.onkeydown = (event) => {
            if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) this.#apply();
            if (event.key === 'Escape') this.toggle();
        };
    }

    toggle(): void {
        const panel = box('recipe-panel');
        panel.hidden = !panel.hidden;
        setPressed(button('show-recipe'), !panel.hidden);
    }

    open({ recipe, files }: Description, shared: boolean, fromHere: boolean): void {
        // What was typed while the world opened stays.
        if (!fromHere) this.#text.value = recipe;
        this.#text.readOnly = button('apply').disabled = button('reseed').disabled = shared;
        const notes = [];
        if (shared) notes.push("This is the server's recipe, which cannot be changed here.");
        if (files.length > 0) notes.push(`A page cannot read ${files.join(', ')}, so built-in textures and models stand in.`);
        showText(box('recipe-note'), notes.join(' '));
        showText(box('recipe-error'), '');
        this.#colour();
    }

    showError(message: string): void {
        showText(box('recipe-error'), message);
        const row = this.#lines.children[Number(/\bline (\d+)/.exec(message)?.[1]) - 1];
        if (!(row instanceof HTMLElement) || this.#text.value !== this.#applied) return;
        row.classList.add('wrong');
        this.#text.scrollTop = row.offsetTop - this.#text.clientHeight / 2;
    }

    #apply(change: { seed?: number } = {}): void {
        if (this.#text.readOnly) return;
        this.#applied = this.#text.value;
        this.#send({ kind: 'recipe', text: this.#applied, ...change });
    }

    #colour(): void {
        const text = this.#text.value;
        if (text.length > mostColoured) this.#lines.textContent = `${text}\n`;
        else this.#lines.replaceChildren(...text.split('\n').map(coloured));
        this.#lines.scrollTop = this.#text.scrollTop;
    }
}
