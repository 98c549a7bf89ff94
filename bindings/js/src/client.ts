import { choice, integer, item, number, onlyKeys, refuse } from './checks.js';
import { eventKinds, roles } from './enums.js';
import { EskerError } from './error.js';
import { Handle } from './handle.js';
import { pointer } from './layout.js';
import { Line, type Socket } from './line.js';
import { Resource } from './resource.js';
import { callAside, type Runtime } from './runtime.js';
import * as structs from './structs.js';
import type { Rect, WorldOptions } from './types.js';
import { putWorldOptions, World } from './world.js';

export interface ConnectOptions extends WorldOptions {
    /** A function is asked before each connection, and so can renew a token that has run out. */
    token: string | (() => string | Promise<string>);
    /** By default the global one, which node 20 lacks. */
    WebSocket?: new (address: string) => Socket;
    /** How long a new connection may take to answer: 10000. */
    timeoutMs?: number;
    /** Gives up joining. Once the client is there, dispose of it instead. */
    signal?: AbortSignal;
}

export interface ClientEvents {
    /** The server has moved to another recipe. Make streamers again, and dispose of the old world. */
    joined: { world: World };
    /** The followed areas are as the server has them. */
    synced: Record<string, never>;
    /** The edit is durable. */
    accepted: { request: number };
    /** The edit has been taken back. */
    refused: { request: number; refusal: string; reason: string };
    /** The connection is over. Unless it is `reconnecting`, that is for good. */
    closed: { refusal: string | undefined; reason: string; reconnecting: boolean };
}

export interface ClientStats {
    role: 'viewer' | 'builder' | 'admin';
    synced: boolean;
    unanswered: number;
    /** The server's. */
    revision: number;
    /** The number of the last edit, undo or redo. */
    lastRequest: number;
    bytesReceived: number;
    bytesSent: number;
}

interface Waiter {
    /** What it waits for, or the number of a request. */
    key: 'joined' | 'synced' | number;
    resolve(): void;
    reject(error: unknown): void;
}

const tickMs = 50; // Requests that wait for the server's rate leave at a poll.
const firstPauseMs = 250;
const longestPauseMs = 8000;

/** A player on a server. It keeps a connection, and the program alive, until it is disposed of. */
export class Client extends Resource {
    readonly #handle: Handle;
    readonly #address: string;
    readonly #token: ConnectOptions['token'];
    readonly #WebSocket: new (address: string) => Socket;
    readonly #timeoutMs: number;
    readonly #ticker: ReturnType<typeof setInterval>;
    readonly #listeners = new Set<{ kind: string; listener: (event: never) => void }>();
    readonly #waiters = new Set<Waiter>();
    #world: World | undefined;
    #line: Line | undefined;
    /** When this line first brought anything but a goodbye. */
    #admittedAt: number | undefined;
    #redial: ReturnType<typeof setTimeout> | undefined;
    #pauseMs = firstPauseMs;
    #lastAnswer: { request: number; error?: EskerError } = { request: 0 };
    /** Why it is over for good. */
    #end: Error | undefined;

    /** @internal */
    static async connect(runtime: Runtime, address: string | URL, options: ConnectOptions): Promise<Client> {
        onlyKeys('options', options, ['token', 'WebSocket', 'timeoutMs', 'signal', 'memoryBytes']);
        const { signal } = options;
        signal?.throwIfAborted();
        const client = new Client(runtime, String(address), options);
        const abort = () => client.dispose();
        signal?.addEventListener('abort', abort);
        try {
            await Promise.all([client.#waitFor('joined'), client.#dial()]);
            return client;
        } catch (error) {
            client.dispose();
            signal?.throwIfAborted();
            throw error;
        } finally {
            signal?.removeEventListener('abort', abort);
        }
    }

    private constructor(runtime: Runtime, address: string, options: ConnectOptions) {
        super();
        if (!/^wss?:\/\/[^/]/i.test(address)) refuse('the address', 'like ws://HOST:PORT', address);
        const WebSocket = options.WebSocket ?? (globalThis as Pick<ConnectOptions, 'WebSocket'>).WebSocket;
        if (!WebSocket) throw new EskerError('unsupported', 'there is no WebSocket here: pass one, such as that of the package ws');
        this.#WebSocket = WebSocket;
        this.#address = address;
        this.#token = options.token;
        this.#timeoutMs = integer('options.timeoutMs', options.timeoutMs ?? 10000, 1);
        this.#handle = runtime.call((c) => {
            const given = putWorldOptions(runtime, options);
            return Handle.adopt(runtime, 'client', runtime.get(pointer, (at) => c.esker_client_create(0, given, at)));
        });
        this.#ticker = setInterval(() => this.#poll(), tickMs);
    }

    /** Its edits show at once and become requests, which wait while there is no connection. */
    get world(): World {
        return this.#handle.use(() => this.#world ?? refuse('the world', 'there', undefined));
    }

    /** Edits under the areas arrive exactly, and those within `horizon` metres on the coarse levels. Cheap to repeat. */
    follow(areas: Rect | readonly Rect[], horizon = 0): void {
        this.#handle.use((c, client, runtime) => {
            const all = [areas].flat();
            runtime.check(c.esker_client_follow(client, runtime.putAll(structs.Rect, all, 'areas'), all.length, number('horizon', horizon)));
        });
    }

    /** Resolves once the followed areas are as the server has them. */
    async synced(): Promise<void> {
        if (!this.stats().synced) await this.#waitFor('synced');
    }

    /** Resolves once the last edit, undo or redo so far is durable, and rejects if it is refused. */
    async accepted(): Promise<void> {
        const { lastRequest } = this.stats();
        if (lastRequest !== this.#lastAnswer.request) await this.#waitFor(lastRequest);
        else if (this.#lastAnswer.error) throw this.#lastAnswer.error;
    }

    /** Returns a function that stops the listening. */
    on<Kind extends keyof ClientEvents>(kind: Kind, listener: (event: ClientEvents[Kind]) => void): () => void {
        choice('an event', kind, eventKinds.names);
        const entry = { kind, listener };
        this.#handle.use(() => this.#listeners.add(entry));
        return () => this.#listeners.delete(entry);
    }

    stats(): ClientStats {
        return this.#handle.use((c, client, runtime) => {
            const info = runtime.get(structs.ClientInfo, (at) => c.esker_client_info(client, at));
            const { unanswered, revision, lastRequest, bytesReceived, bytesSent } = info;
            return { role: item(roles.names, info.role), synced: info.synced !== 0, unanswered, revision, lastRequest, bytesReceived, bytesSent };
        });
    }

    /** Leaves, and disposes of its world. Edits without an answer may be lost. */
    dispose(): void {
        this.#listeners.clear();
        this.#stop(new EskerError('disposed', 'the client has been disposed of'));
        this.#world?.dispose();
        this.#handle.dispose();
    }

    async #dial(): Promise<void> {
        try {
            const token = typeof this.#token === 'function' ? await this.#token() : this.#token;
            if (this.#end) return;
            this.#handle.use((c, client, runtime) => runtime.check(c.esker_client_set_token(client, runtime.putText(token, 'options.token'))));
            const line: Line = new Line(new this.#WebSocket(this.#address), this.#timeoutMs, {
                opened: () => this.#open(line),
                heard: (message) => {
                    this.#poll(message);
                    if (this.#line === line) this.#admittedAt ??= performance.now();
                },
                lost: (reason) => this.#lose(reason, undefined, true),
            });
            this.#line = line;
        } catch (error) {
            if (!this.#world) throw error;
            this.#lose(error instanceof Error ? error.message : String(error), undefined, true);
        }
    }

    #open(line: Line): void {
        this.#handle.use((c, client, runtime) => {
            runtime.outboxes.set(client, (message) => queueMicrotask(() => line.send(message)));
            runtime.check(c.esker_client_connect(client, runtime.put(structs.Link, { user: client, send: c.esker_js_send() }, 'link')));
        });
    }

    #hangUp(): void {
        if (!this.#line) return;
        this.#line.hangUp();
        this.#line = this.#admittedAt = undefined;
        if (this.#handle.broken) return;
        this.#handle.use((c, client, runtime) => {
            runtime.outboxes.delete(client);
            runtime.check(c.esker_client_disconnect(client));
        });
    }

    #lose(reason: string, refusal: string | undefined, mayHelp: boolean): void {
        if (this.#end) return;
        const admittedAt = this.#admittedAt;
        const renewable = refusal === 'unauthorised' && admittedAt !== undefined && typeof this.#token === 'function';
        const reconnecting = this.#world !== undefined && (mayHelp || renewable);
        if (reconnecting) {
            this.#hangUp();
            if (admittedAt !== undefined && performance.now() - admittedAt > 1000) this.#pauseMs = firstPauseMs;
            // By chance, so that a restarted server's clients do not all come at once.
            this.#redial = setTimeout(() => void this.#dial(), (this.#pauseMs * (1 + Math.random())) / 2);
            this.#pauseMs = Math.min(2 * this.#pauseMs, longestPauseMs);
        } else {
            const server = this.#address.split('/', 3).join('/'); // The path may hold something private.
            this.#stop(new EskerError(refusal ? 'refused' : 'io', `${server}: ${reason}`, { refusal }));
        }
        this.#emit('closed', { refusal, reason, reconnecting });
    }

    #stop(end: Error): void {
        this.#end ??= end;
        clearInterval(this.#ticker);
        clearTimeout(this.#redial);
        this.#hangUp();
        for (const waiter of this.#waiters) waiter.reject(end);
        this.#waiters.clear();
    }

    /** Takes in a message, if there is one, and tells of all that has happened. */
    #poll(message?: Uint8Array): void {
        try {
            if (message) {
                this.#handle.use((c, client, runtime) =>
                    runtime.check(c.esker_client_receive(client, runtime.putNumbers(Uint8Array, message, 'message'), message.length)));
            }
            while (!this.#end && this.#takeEvent());
            if (!this.#end && this.#waiters.size > 0 && this.stats().synced) this.#settle('synced');
        } catch (error) {
            this.#lose(error instanceof Error ? error.message : String(error), undefined, false);
        }
    }

    #takeEvent(): boolean {
        const event = this.#handle.use((c, client, runtime) => {
            const found = runtime.maybe(structs.ClientEvent, (at) => c.esker_client_poll(client, at));
            return found && { ...found, refusal: runtime.text(found.refusal), reason: runtime.text(found.reason) };
        });
        if (!event) return false;
        const { request, refusal, reason } = event;
        const kind = item(eventKinds.names, event.kind);
        if (kind === 'joined') {
            this.#world = this.#handle.use((c, client, runtime) =>
                new World(runtime, runtime.get(pointer, (at) => c.esker_client_world(client, at))));
            this.#settle(kind);
            this.#emit(kind, { world: this.#world });
        } else if (kind === 'synced') {
            this.#emit(kind, {});
        } else if (kind === 'closed') {
            this.#lose(reason, refusal || undefined, event.retry !== 0);
        } else {
            const error = kind === 'refused' ? new EskerError('refused', reason, { refusal }) : undefined;
            if (request > this.#lastAnswer.request) this.#lastAnswer = { request, error };
            this.#settle(request, error);
            this.#emit(kind, error ? { request, refusal, reason } : { request });
        }
        return true;
    }

    #emit<Kind extends keyof ClientEvents>(kind: Kind, event: ClientEvents[Kind]): void {
        for (const entry of [...this.#listeners]) {
            if (entry.kind === kind) callAside(() => entry.listener(event as never));
        }
    }

    #waitFor(key: Waiter['key']): Promise<void> {
        if (this.#end) return Promise.reject(this.#end);
        return new Promise((resolve, reject) => this.#waiters.add({ key, resolve, reject }));
    }

    #settle(key: Waiter['key'], error?: EskerError): void {
        for (const waiter of this.#waiters) {
            if (waiter.key !== key) continue;
            this.#waiters.delete(waiter);
            if (error) waiter.reject(error);
            else waiter.resolve();
        }
    }
}
