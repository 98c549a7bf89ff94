// A view as the fragment of an address: `world=...&camera=...`, or `preset=NAME` in place of the world.
import { brushes } from '../shared/messages';
import type { Camera, Dab } from './engine';

export interface SavedWorld {
    recipe: string;
    strokes: Dab[][];
}

const version = 1;
/** Firefox takes addresses up to 1 MiB. */
const mostCharacters = 1_000_000;
const mostBytes = 8 << 20;
const damaged = 'it is damaged or cut short';

/** Stops at `mostBytes`, since a short link can unpack to a great deal. */
async function through(bytes: Uint8Array<ArrayBuffer>, stream: CompressionStream): Promise<Uint8Array<ArrayBuffer> | null> {
    const reader = new Blob([bytes]).stream().pipeThrough(stream).getReader();
    const parts: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
        size += part.value.length;
        if (size > mostBytes) {
            await reader.cancel();
            return null;
        }
        parts.push(part.value);
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** Null if it is too large for a link. */
export async function packWorld(world: SavedWorld): Promise<string | null> {
    const plain = new TextEncoder().encode(JSON.stringify({ version, ...world }));
    const packed = plain.length > mostBytes ? null : await through(plain, new CompressionStream('deflate'));
    if (!packed) return null;
    const binary = Array.from(packed, (byte) => String.fromCharCode(byte)).join('');
    const text = btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
    return text.length > mostCharacters ? null : text;
}

function isDab(dab: unknown): dab is Dab {
    return Array.isArray(dab) && dab.length === 6 && brushes.some((brush) => brush === dab[0]) && dab.slice(1).every(Number.isFinite);
}

function isStrokes(strokes: unknown): strokes is Dab[][] {
    return Array.isArray(strokes) && strokes.every((stroke) => Array.isArray(stroke) && stroke.every(isDab));
}

/** Throws an error that says what is wrong with it. */
export async function unpackWorld(text: string): Promise<SavedWorld> {
    if (text.length > mostCharacters) throw new Error(`it is too large: over ${mostCharacters.toLocaleString('en')} characters`);
    let content: unknown;
    try {
        const packed = Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (letter) => letter.charCodeAt(0));
        const plain = await through(packed, new DecompressionStream('deflate'));
        if (plain) content = JSON.parse(new TextDecoder().decode(plain));
    } catch {
        throw new Error(damaged);
    }
    if (content === undefined) throw new Error(`it is too large: it unpacks to over ${mostBytes >> 20} MiB`);
    const found = (content ?? {}) as Record<string, unknown>;
    if (typeof found.version === 'number' && found.version > version) throw new Error('it was made by a newer Esker');
    if (found.version !== version || typeof found.recipe !== 'string' || !isStrokes(found.strokes)) throw new Error(damaged);
    return { recipe: found.recipe, strokes: found.strokes };
}

export function cameraText({ eye, target }: Camera): string {
    return [eye.x, eye.y, eye.z, target.x, target.y, target.z].map((metres) => Number(metres.toFixed(2))).join(',');
}

/** Null if the fragment has none. Throws if it is damaged. */
export function cameraIn(fragment: string): Camera | null {
    const text = new URLSearchParams(fragment).get('camera');
    if (text === null) return null;
    const numbers = text.split(',').map((part) => Number(part || NaN));
    if (numbers.length !== 6 || !numbers.every((metres) => Math.abs(metres) < 1e9)) throw new Error('its camera is damaged');
    const point = ([x = 0, y = 0, z = 0]: number[]) => ({ x, y, z });
    return { eye: point(numbers), target: point(numbers.slice(3)) };
}
