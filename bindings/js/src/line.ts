// One WebSocket, from dialling to its end.

/** What the client needs of a WebSocket. Browsers', node's and that of the package `ws` all fit. */
export interface Socket {
    binaryType: string;
    send(message: Uint8Array<ArrayBuffer>): void;
    close(): void;
    addEventListener(type: 'open' | 'message' | 'error' | 'close', listener: (event: unknown) => void): void;
}

/** @internal */
export interface LineListener {
    opened(): void;
    heard(message: Uint8Array): void;
    lost(reason: string): void;
}

/**
 * Its listener hears nothing after `lost` or `hangUp`.
 * @internal
 */
export class Line {
    readonly #socket: Socket;
    readonly #deadline: ReturnType<typeof setTimeout>;
    #listener: LineListener | undefined;

    constructor(socket: Socket, timeoutMs: number, listener: LineListener) {
        this.#socket = socket;
        this.#listener = listener;
        this.#deadline = setTimeout(() => this.#lose(`no answer within ${timeoutMs / 1000} s`), timeoutMs);
        socket.binaryType = 'arraybuffer';
        socket.addEventListener('open', () => this.#listener?.opened());
        socket.addEventListener('message', (event) => {
            const { data } = event as { data: ArrayBuffer | Uint8Array | string };
            clearTimeout(this.#deadline);
            if (typeof data === 'string') this.#lose('it sent text, which no Esker server does');
            else this.#listener?.heard(new Uint8Array(data));
        });
        // Browsers keep the cause to themselves.
        socket.addEventListener('error', (event) => this.#lose((event as { message?: string }).message || 'the connection failed'));
        socket.addEventListener('close', () => this.#lose('the connection ended'));
    }

    send(message: Uint8Array<ArrayBuffer>): void {
        try {
            if (this.#listener) this.#socket.send(message);
        } catch (error) {
            this.#lose(String(error));
        }
    }

    hangUp(): void {
        clearTimeout(this.#deadline);
        this.#listener = undefined;
        this.#socket.close();
    }

    #lose(reason: string): void {
        const listener = this.#listener;
        if (!listener) return;
        this.hangUp();
        listener.lost(reason);
    }
}
