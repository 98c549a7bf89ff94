// One instance of the module: its memory, its failures and its callbacks.
import { integer, item, list, refuse } from './checks.js';
import { failures, successes } from './enums.js';
import { EskerError } from './error.js';
import { instantiate, type Exports } from './instantiate.js';
import { pointer, type Struct, type Type } from './layout.js';
import type { WasmSource } from './types.js';

export interface ArrayKind<T> {
    new (buffer: ArrayBuffer, at: number, length: number): T;
    readonly BYTES_PER_ELEMENT: number;
}

/** The arguments of most calls fit here, and so need no allocation. */
const scratchBytes = 2048;
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const ok = successes.value('ok');

/** Calls a user's function so that what it throws is reported as uncaught, and breaks off nothing here. */
export function callAside(listener: () => void): void {
    try {
        listener();
    } catch (error) {
        queueMicrotask(() => {
            throw error;
        });
    }
}

export class Runtime {
    /** Where each client's messages go, by its handle. They run inside the library, so they only queue. */
    readonly outboxes = new Map<number, (message: Uint8Array<ArrayBuffer>) => void>();
    readonly #scratch: number;
    readonly #log: (level: number, message: string) => void;
    readonly #allocations: number[] = [];
    readonly #logged: [level: number, message: string][] = [];
    #scratchUsed = 0;
    #depth = 0;
    #view: DataView;
    #trap: Error | undefined;

    static async start(source: WasmSource, log: (level: number, message: string) => void): Promise<Runtime> {
        const exports = await instantiate(source, {
            log(_user, level, message) {
                runtime.#logged.push([level, runtime.text(message)]);
            },
            send(user, message, bytes) {
                runtime.outboxes.get(user)?.(runtime.copyOut(Uint8Array, message, bytes));
            },
        });
        const runtime: Runtime = new Runtime(exports, log);
        return runtime;
    }

    private constructor(readonly c: Exports, log: (level: number, message: string) => void) {
        this.#log = log;
        this.#scratch = c.calloc(scratchBytes, 1);
        this.#view = new DataView(c.memory.buffer);
    }

    /** Ask again after each call of the library: growing leaves the old buffer empty. */
    get view(): DataView {
        if (this.#view.buffer.byteLength === 0) this.#view = new DataView(this.c.memory.buffer);
        return this.#view;
    }

    get broken(): boolean {
        return this.#trap !== undefined;
    }

    /** Every use of the library runs within this, which then frees what `allocate` gave. */
    call<Result>(body: (c: Exports) => Result): Result {
        if (this.#trap) throw this.#trap;
        const allocated = this.#allocations.length;
        const scratchUsed = this.#scratchUsed;
        ++this.#depth;
        try {
            return body(this.c);
        } catch (cause) {
            if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
            // A trap unwinds no C++, so nothing in this memory can be trusted again.
            throw (this.#trap = new EskerError('internal', `Esker has stopped (${cause.message}): load it again`, { cause }));
        } finally {
            this.#scratchUsed = scratchUsed;
            while (!this.broken && this.#allocations.length > allocated) this.c.free(this.#allocations.pop() ?? 0);
            if (--this.#depth === 0 && this.#logged.length > 0) {
                for (const [level, message] of this.#logged.splice(0)) callAside(() => this.#log(level, message));
            }
        }
    }

    /** Throws for a failure, and is false for ESKER_NOTHING. */
    check(status: number): boolean {
        if (status < 0) throw new EskerError(item(failures.names, -1 - status), this.text(this.c.esker_message()));
        return status === ok;
    }

    /** Zeros, until the call ends. */
    allocate(bytes: number): number {
        const padded = Math.ceil(bytes / 8) * 8;
        if (this.#scratchUsed + padded <= scratchBytes) {
            const at = this.#scratch + this.#scratchUsed;
            const view = this.view;
            for (let i = 0; i < padded; i += 8) view.setFloat64(at + i, 0);
            this.#scratchUsed += padded;
            return at;
        }
        const at = bytes < 2 ** 31 ? this.c.calloc(bytes, 1) : 0;
        if (at === 0) throw new EskerError('memory', `WebAssembly has no room for ${bytes} bytes`);
        this.#allocations.push(at);
        return at;
    }

    put(type: Type<unknown>, value: unknown, label: string): number {
        const at = this.allocate(type.bytes);
        type.write(this.view, at, value, label);
        return at;
    }

    putAll(type: Type<unknown>, values: readonly unknown[], label: string): number {
        const at = this.allocate(type.bytes * list(label, values).length);
        for (const [i, value] of values.entries()) type.write(this.view, at + i * type.bytes, value, `${label}[${i}]`);
        return at;
    }

    putNumbers(Kind: ArrayKind<{ set(values: ArrayLike<number>): void }>, values: ArrayLike<number>, label: string): number {
        if (!ArrayBuffer.isView(values) && !Array.isArray(values)) refuse(label, 'an array of numbers', values);
        const length = integer(`${label}.length`, values.length, 0);
        // A typed array's items are all of one type.
        const checked = Array.isArray(values) ? length : Math.min(length, 1);
        for (let i = 0; i < checked; ++i) if (typeof values[i] !== 'number') refuse(`${label}[${i}]`, 'a number', values[i]);
        const at = this.allocate(length * Kind.BYTES_PER_ELEMENT);
        new Kind(this.c.memory.buffer, at, length).set(values);
        return at;
    }

    putText(text: unknown, label: string): number {
        if (typeof text !== 'string') refuse(label, 'a string', text);
        if (text.includes('\0')) throw new EskerError('bad_input', `${label} must not hold the character U+0000`);
        return this.putNumbers(Uint8Array, encoder.encode(`${text}\0`), label);
    }

    /** What a function writes through its pointer, or nothing after ESKER_NOTHING. */
    maybe<Value>(type: Type<Value> | Struct<Value>, fill: (at: number) => number): Value | undefined {
        const at = this.allocate(type.bytes);
        if ('grows' in type && type.grows) this.view.setUint32(at, type.bytes, true);
        return this.check(fill(at)) ? type.read(this.view, at) : undefined;
    }

    get<Value>(type: Type<Value>, fill: (at: number) => number): Value {
        const value = this.maybe(type, fill);
        if (value === undefined) throw new EskerError('internal', `the library gave no ${type.name}`);
        return value;
    }

    getText(fill: (at: number) => number): string {
        return this.text(this.get(pointer, fill));
    }

    readAll<Value>(type: Type<Value>, at: number, count: number): Value[] {
        const view = this.view;
        return Array.from({ length: count }, (_, i) => type.read(view, at + i * type.bytes));
    }

    /** A copy, which outlasts the memory's growth and can be transferred. */
    copyOut<T extends { slice(): T }>(Kind: ArrayKind<T>, at: number, length: number): T {
        return new Kind(this.c.memory.buffer, at, length).slice();
    }

    /** Copies `words` of 4 bytes out of each of `count` structs, starting at one member. */
    column(type: Struct<unknown>, member: string, words: number, at: number, count: number): ArrayBuffer {
        const stride = type.bytes / 4;
        const first = item(type.fields, type.fields.findIndex((field) => field.name === member)).offset / 4;
        const from = new Int32Array(this.c.memory.buffer, at, count * stride);
        const to = new Int32Array(count * words);
        for (let word = 0; word < words; ++word) {
            for (let i = 0; i < count; ++i) to[i * words + word] = from[i * stride + first + word] ?? 0;
        }
        return to.buffer;
    }

    text(at: number): string {
        if (at === 0) return '';
        const bytes = new Uint8Array(this.c.memory.buffer, at);
        return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }
}
