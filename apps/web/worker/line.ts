// A WebSocket to `esker serve`, dialled again whenever it drops.
import type { Connection } from '../shared/messages';
import type { Land, Point, Visit } from './engine';

// Milliseconds before dialling again.
const firstPause = 100;
const longestPause = 3000;

export interface LineListener {
    /** The first world, or one on a migrated recipe. */
    joined(land: Land): void;
    complain(message: string): void;
}

export class Line {
    readonly #visit: Visit;
    readonly #address: string;
    readonly #listener: LineListener;
    #token = '';
    #socket: WebSocket | null = null;
    #redial: ReturnType<typeof setTimeout> | undefined;
    #pause = firstPause;
    #joined = false;
    #refusal: string | null = null;

    constructor(visit: Visit, address: string, listener: LineListener) {
        this.#visit = visit;
        this.#address = address;
        this.#listener = listener;
    }

    /** Also after a refusal: the edits that wait are then sent with the new token. */
    join(token: string): void {
        this.#hangUp();
        this.#token = token;
        this.#refusal = null;
        this.#dial();
    }

    #dial(): void {
        const socket = (this.#socket = new WebSocket(this.#address));
        socket.binaryType = 'arraybuffer';
        socket.onopen = () => {
            const send = (message: Uint8Array) => {
                if (socket.readyState === WebSocket.OPEN) socket.send(message.slice());
            };
            this.#visit.connect(this.#token, send, () => socket.close());
        };
        socket.onmessage = ({ data }: MessageEvent<unknown>) => {
            if (data instanceof ArrayBuffer) this.#visit.receive(data);
        };
        socket.onclose = () => {
            this.update(); // Its last words may say not to come back.
            this.#hangUp();
            if (!this.#joined) this.#refusal ??= 'it does not answer, or admits no page from this address (see --origin)';
            if (this.#refusal !== null) return;
            this.#redial = setTimeout(() => this.#dial(), this.#pause);
            this.#pause = Math.min(2 * this.#pause, longestPause);
        };
    }

    #hangUp(): void {
        clearTimeout(this.#redial);
        this.#visit.disconnect();
        const socket = this.#socket;
        this.#socket = null;
        if (!socket) return;
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
    }

    leave(): void {
        this.#hangUp();
        this.#visit.delete();
    }

    follow(eye: Point, brush: Point): void {
        this.#visit.follow(eye.x, eye.z, brush.x, brush.z);
    }

    update(): void {
        for (const { kind, reason, again } of this.#visit.update()) {
            if (kind === 'synced') this.#pause = firstPause;
            if (kind === 'refused') this.#listener.complain(`The server refused that: ${reason}`);
            if (kind === 'closed' && !(again && this.#joined)) this.#refusal = reason;
            const land = kind === 'joined' ? this.#visit.land() : null;
            if (!land) continue;
            this.#joined = true;
            this.#listener.joined(land);
        }
    }

    /** Whether the server still owes pages or answers. */
    get waiting(): boolean {
        const { synced, unanswered } = this.#visit.standing();
        return this.#socket?.readyState === WebSocket.OPEN && (!synced || unanswered > 0);
    }

    get connection(): Connection {
        const { name, role, unanswered } = this.#visit.standing();
        const mayEdit = role !== 'viewer';
        if (this.#refusal !== null) return { state: 'refused', detail: this.#refusal, unanswered, mayEdit };
        const open = this.#socket?.readyState === WebSocket.OPEN;
        const state = !this.#joined ? 'connecting' : open ? 'joined' : 'reconnecting';
        return { state, detail: `${name} (${role})`, unanswered, mayEdit };
    }
}
