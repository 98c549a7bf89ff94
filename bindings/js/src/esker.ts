import { choice, integer, item, number, onlyKeys, refuse } from './checks.js';
import { Client, type ConnectOptions } from './client.js';
import { logLevels } from './enums.js';
import { pointer } from './layout.js';
import { Runtime } from './runtime.js';
import type { HeightGrid, WasmSource, WorldOptions } from './types.js';
import { putWorldOptions, World } from './world.js';

export interface LoadOptions {
    /** By default `esker.wasm` beside this script. */
    wasm?: WasmSource;
    /** Hears the library's notes, warnings and errors. By default the last two go to the console. */
    log?: (level: 'note' | 'warning' | 'error', message: string) => void;
}

function logToConsole(level: string, message: string): void {
    if (level !== 'note') console.warn(`esker: ${message}`);
}

/** One instance of the library, with a memory of its own. */
export class Esker {
    readonly version: string;
    /** The names of the built-in recipes. */
    readonly presets: readonly string[];
    readonly #runtime: Runtime;

    /** @internal */
    constructor(runtime: Runtime) {
        this.#runtime = runtime;
        this.version = runtime.text(runtime.c.esker_version());
        const presets: string[] = [];
        for (let name; (name = runtime.c.esker_preset_name(presets.length)); ) presets.push(runtime.text(name));
        this.presets = presets;
    }

    /** The size of its memory, which is the most that it has needed: WebAssembly gives none back. */
    get memoryBytes(): number {
        return this.#runtime.c.memory.buffer.byteLength;
    }

    /** A built-in recipe's text. */
    preset(name: string): string {
        choice('a preset', name, this.presets);
        const runtime = this.#runtime;
        return runtime.call((c) => runtime.text(c.esker_preset(runtime.putText(name, 'name'))));
    }

    /** From a recipe's text. */
    createWorld(recipe: string, options: WorldOptions = {}): World {
        const runtime = this.#runtime;
        onlyKeys('options', options, ['memoryBytes']);
        return runtime.call((c) => {
            const text = runtime.putText(recipe, 'the recipe');
            const given = putWorldOptions(runtime, options);
            return new World(runtime, runtime.get(pointer, (at) => c.esker_world_create(text, given, at)));
        });
    }

    /** With the default layers. */
    worldFromHeights(grid: HeightGrid, options: WorldOptions = {}): World {
        const runtime = this.#runtime;
        onlyKeys('grid', grid, ['heights', 'columns', 'spacing']);
        onlyKeys('options', options, ['memoryBytes']);
        return runtime.call((c) => {
            const heights = runtime.putNumbers(Float32Array, grid.heights, 'grid.heights');
            const columns = integer('grid.columns', grid.columns, 1);
            const { length } = grid.heights;
            if (length % columns !== 0) refuse('grid.heights.length', `a multiple of ${columns}`, length);
            const spacing = number('grid.spacing', grid.spacing ?? 1);
            const given = putWorldOptions(runtime, options);
            return new World(runtime, runtime.get(pointer, (at) =>
                c.esker_world_from_heights(heights, columns, length / columns, spacing, given, at)));
        });
    }

    /** Joins a server, or rejects at the first failure. From then on the client connects again by itself. */
    connect(address: string | URL, options: ConnectOptions): Promise<Client> {
        return Client.connect(this.#runtime, address, options);
    }
}

export async function load(options: LoadOptions = {}): Promise<Esker> {
    onlyKeys('options', options, ['wasm', 'log']);
    const { wasm = new URL('./esker.wasm', import.meta.url), log = logToConsole } = options;
    if (typeof log !== 'function') refuse('options.log', 'a function', log);
    return new Esker(await Runtime.start(wasm, (level, message) => log(item(logLevels.names, level), message)));
}
