// Arguments from JavaScript may be anything, and WebAssembly would coerce them in silence.
import { EskerError } from './error.js';

function described(value: unknown): string {
    if (typeof value === 'string') return `'${value}'`;
    if (typeof value === 'function') return 'a function';
    return value !== null && typeof value === 'object' ? 'an object' : String(value);
}

export function refuse(name: string, wanted: string, value: unknown): never {
    throw new EskerError('bad_input', `${name} must be ${wanted}, not ${described(value)}`);
}

export function number(name: string, value: unknown): number {
    return typeof value === 'number' ? value : refuse(name, 'a number', value);
}

export function integer(name: string, value: unknown, least = -(2 ** 31), most = 2 ** 31 - 1): number {
    const fits = typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;
    return fits ? value : refuse(name, `a whole number from ${least} to ${most}`, value);
}

export function record(name: string, value: unknown): Record<string, unknown> {
    if (typeof value !== 'object' || value === null) refuse(name, 'an object', value);
    return value as Record<string, unknown>;
}

export function list<T>(name: string, value: readonly T[]): readonly T[] {
    const given: unknown = value;
    return Array.isArray(given) ? value : refuse(name, 'an array', value);
}

/** Its place among the choices. */
export function choice(name: string, value: unknown, choices: readonly string[]): number {
    const index = choices.indexOf(value as string);
    return index >= 0 ? index : refuse(name, `one of ${choices.join(', ')}`, value);
}

/** A misspelt key would otherwise leave its option at the default. */
export function onlyKeys(name: string, value: unknown, known: readonly string[]): void {
    for (const key of Object.keys(record(name, value))) choice(`a key of ${name}`, key, known);
}

/** For an index that the library gave. */
export function item<T>(items: readonly T[], index: number): T {
    const found = items[index];
    if (found === undefined) throw new EskerError('internal', `there is no item ${index} of ${items.length}`);
    return found;
}
