// The `esker serve` that hosts this page, if one does: joining it, and showing the connection.
import type { Connection, Send } from '../shared/messages';
import { box, button, dialog, input, showText } from './dom';

interface Host {
    world: string;
    /** Whether a name serves as a token. */
    open: boolean;
}

/** Any other host gives the empty server.json of the static files, or none. */
export async function findHost(): Promise<Host | null> {
    try {
        const { world, open } = (await (await fetch('server.json')).json()) as Record<string, unknown>;
        return typeof world === 'string' ? { world, open: open === true } : null;
    } catch {
        return null;
    }
}

/** The token lasts as long as the tab, so that a reload asks for nothing. A browser may forbid that. */
function keptToken(fresh?: string): string | null {
    try {
        if (fresh !== undefined) sessionStorage.setItem('token', fresh);
        return sessionStorage.getItem('token');
    } catch {
        return fresh ?? null;
    }
}

export class Server {
    /** Edits that it has not answered. */
    unanswered = 0;
    readonly #host: Host;
    readonly #send: Send;
    #fragment = '';

    constructor(host: Host, send: Send) {
        this.#host = host;
        this.#send = send;
        box('join-title').textContent = `Join ${host.world}`;
        box('token-label').textContent = host.open ? 'Your name' : 'Your token, from the server’s owner';
        button('connection').hidden = false;
        button('connection').onclick = () => this.#ask('');
        button('join').onclick = () => this.#submit();
        input('token').onkeydown = (event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault(); // Or it would press the button that gets the focus back.
            this.#submit();
        };
        this.showAway();
    }

    /** Says whether it has a token to try. If not, it asks for one. */
    join(fragment: string): boolean {
        this.#fragment = fragment;
        const token = keptToken() ?? (this.#host.open ? `Guest ${1000 + Math.floor(Math.random() * 9000)}` : null);
        if (token === null) this.#ask('');
        else this.#joinAs(token);
        return token !== null;
    }

    /** The page shows a world of its own. */
    showAway(): void {
        this.unanswered = 0;
        this.#show('away', `Join ${this.#host.world}`);
    }

    showConnection({ state, detail, unanswered }: Connection): void {
        this.unanswered = unanswered;
        const texts = {
            connecting: 'Connecting',
            joined: `${this.#host.world} · ${detail}`,
            reconnecting: unanswered > 0 ? `Reconnecting, with ${unanswered} edits to send` : 'Reconnecting',
            refused: 'Not connected',
        };
        this.#show(state, texts[state]);
        if (state === 'refused') this.#ask(`The server cannot be joined: ${detail}`);
    }

    #show(state: string, text: string): void {
        const chip = button('connection');
        chip.dataset.state = state;
        chip.title = box('connection-text').textContent = text;
    }

    #ask(error: string): void {
        showText(box('join-error'), error);
        if (dialog('join-dialog').open) return;
        input('token').value = keptToken() ?? '';
        dialog('join-dialog').showModal();
        input('token').select();
    }

    #submit(): void {
        const field = input('token');
        field.value = field.value.trim();
        if (!field.reportValidity()) return;
        dialog('join-dialog').close();
        this.#joinAs(field.value);
    }

    #joinAs(token: string): void {
        keptToken(token);
        const address = new URL('.', location.href).href.replace(/^http/, 'ws');
        this.#send({ kind: 'join', address, token, fragment: this.#fragment });
    }
}
