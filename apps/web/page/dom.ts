// Finding and making elements. Text goes in as `textContent` alone, so that none of it is ever read as markup.

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) throw new Error(`index.html lacks #${id}`);
    return found;
}

export const box = (id: string) => element(id, HTMLElement);
export const button = (id: string) => element(id, HTMLButtonElement);
export const input = (id: string) => element(id, HTMLInputElement);
export const dialog = (id: string) => element(id, HTMLDialogElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, text = '', className = ''): HTMLElementTagNameMap[Tag] {
    const made = document.createElement(tag);
    made.textContent = text;
    if (className) made.className = className;
    return made;
}

/** Hides it while there is none. */
export function showText(target: HTMLElement, text: string): void {
    target.textContent = text;
    target.hidden = !text;
}

export function setPressed(target: Element, pressed: boolean): void {
    target.setAttribute('aria-pressed', String(pressed));
}

/** Shows a message for long enough to read it, or until it is clicked. */
export function notice(message: string): void {
    const notices = box('notices');
    const shown = make('p', message, 'glass');
    const others = [...notices.children].filter((other) => other.textContent !== message);
    notices.replaceChildren(...others.slice(-2), shown);
    shown.onclick = () => shown.remove();
    setTimeout(() => shown.remove(), 6000 + 60 * Math.min(message.length, 300));
}
