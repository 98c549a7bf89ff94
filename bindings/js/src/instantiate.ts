// Finds the WebAssembly and starts it. It has no loader of Emscripten's, so this is all of its system.
import { unzstd } from '../../../src/codec/wasm/unzstd.js';
import { EskerError } from './error.js';
import type { Functions } from './functions.js';
import type { WasmSource } from './types.js';

export type Exports = Functions & { memory: WebAssembly.Memory; _initialize(): void };

export interface Callbacks {
    log(user: number, level: number, message: number): void;
    send(user: number, message: number, bytes: number): void;
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
    if (source instanceof WebAssembly.Module) return source;
    if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return WebAssembly.compile(source as BufferSource);
    // Where this script is itself a file, so is whatever has no scheme.
    const isPath = import.meta.url.startsWith('file:') && !/^[a-z][a-z\d+.-]+:/i.test(String(source));
    if (isPath || String(source).startsWith('file:')) {
        const name = ['node', 'fs/promises'].join(':'); // Hidden from bundlers, as a page never gets here.
        const files = (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)) as typeof import('node:fs/promises');
        return WebAssembly.compile(await files.readFile(isPath ? source : new URL(source)));
    }
    const response = await fetch(source);
    if (!response.ok) throw new Error(`the answer was ${response.status} ${response.statusText}`);
    // Streaming insists on this type, which not every server gives.
    return response.headers.get('content-type') === 'application/wasm'
        ? WebAssembly.compileStreaming(response)
        : WebAssembly.compile(await response.arrayBuffer());
}

function imports(memory: () => ArrayBuffer, callbacks: Callbacks): WebAssembly.Imports {
    const view = () => new DataView(memory());
    const noSuchFile = () => 8; // WASI's EBADF: it has no files, not even the standard ones.
    return {
        env: {
            esker_on_log: callbacks.log.bind(callbacks),
            esker_on_send: callbacks.send.bind(callbacks),
            esker_unzstd: (frame: number, frameSize: number, plain: number, size: number) =>
                unzstd(memory(), frame, frameSize, plain, size),
            emscripten_notify_memory_growth: () => undefined,
            getentropy(at: number, bytes: number) {
                crypto.getRandomValues(new Uint8Array(memory(), at, bytes));
                return 0;
            },
        },
        wasi_snapshot_preview1: {
            clock_time_get(clock: number, _precision: bigint, at: number) {
                const milliseconds = clock === 0 ? Date.now() : performance.now();
                view().setBigUint64(at, BigInt(Math.round(milliseconds * 1e6)), true);
                return 0;
            },
            environ_sizes_get(count: number, bytes: number) {
                view().setUint32(count, 0);
                view().setUint32(bytes, 0);
                return 0;
            },
            environ_get: () => 0,
            fd_close: noSuchFile,
            fd_read: noSuchFile,
            fd_seek: noSuchFile,
            fd_write: noSuchFile,
            proc_exit() {
                throw new WebAssembly.RuntimeError('the library aborted');
            },
        },
    };
}

export async function instantiate(source: WasmSource, callbacks: Callbacks): Promise<Exports> {
    try {
        const module = await compile(source);
        const instance = await WebAssembly.instantiate(module, imports(() => exports.memory.buffer, callbacks));
        const exports = instance.exports as unknown as Exports;
        exports._initialize();
        return exports;
    } catch (cause) {
        const name = typeof source === 'string' || source instanceof URL ? String(source) : 'the given WebAssembly';
        throw new EskerError('io', `cannot load ${name}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
    }
}
