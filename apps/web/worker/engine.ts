// The WebAssembly module of apps/web/engine. Where text comes back in place of a value, it is an error; empty text is success.
import type { Brush, Description } from '../shared/messages';
import type { Quality } from './quality';

export interface Point {
    x: number;
    y: number;
    z: number;
}

export interface Camera {
    eye: Point;
    target: Point;
}

export interface Ring extends Point {
    radius: number;
    held: boolean;
}

/** `value` is metres, a height, a layer or a seed. */
export type Dab = [brush: Brush, x: number, z: number, radius: number, value: number, strength: number];

export interface Land {
    describe(): Description;
    /** Whether anything changed. */
    apply(...dab: Dab): boolean | string;
    beginStroke(): void;
    endStroke(): void;
    undo(): boolean | string;
    redo(): boolean | string;
    editsHash(): string;
    groundHash(): { hash: string; whole: boolean } | string;
    delete(): void;
}

export interface Stage {
    show(land: Land, quality: Quality): string;
    release(): void;
    setQuality(quality: Quality): string;
    stream(milliseconds: number): { pending: number; changed: boolean; error: string } | null;
    draw(width: number, height: number, seconds: number, ring: Ring | null): string;
    frame(land: Land, aspect: number): void;
    camera(): Camera;
    look(camera: Camera): void;
    turn(right: number, up: number): void;
    orbit(pivot: Point, right: number, up: number): void;
    approach(point: Point, share: number): void;
    fly(forward: number, right: number, up: number, fast: boolean, seconds: number): void;
    along(x: number, y: number, metres: number): Point;
    pick(x: number, y: number): Point | null;
}

export interface VisitEvent {
    kind: 'joined' | 'synced' | 'accepted' | 'refused' | 'closed';
    reason: string;
    /** Whether to connect again after `closed`. */
    again: boolean;
}

export interface Visit {
    connect(token: string, send: (message: Uint8Array) => void, close: () => void): void;
    receive(message: ArrayBuffer): void;
    disconnect(): void;
    update(): VisitEvent[];
    land(): Land | null;
    standing(): { name: string; role: string; synced: boolean; unanswered: number };
    follow(eyeX: number, eyeZ: number, brushX: number, brushZ: number): void;
    delete(): void;
}

export interface Engine {
    presets(): { name: string; recipe: string }[];
    withSeed(recipe: string, seed: number): string;
    open(recipe: string): Land | string;
    Stage: new () => Stage;
    Visit: new () => Visit;
    GL: {
        registerContext(gl: WebGL2RenderingContext, options: { majorVersion: number }): number;
        makeContextCurrent(handle: number): void;
    };
}

declare function importScripts(url: string): void;
declare function createEngine(options: { wasmBinary: ArrayBuffer }): Promise<Engine>;

export async function loadEngine(): Promise<Engine> {
    // Fetched as bytes, so that the host need not know WebAssembly's media type.
    const fetching = fetch('engine.wasm');
    importScripts('engine.js');
    const response = await fetching;
    if (!response.ok) throw new Error(`engine.wasm could not be fetched (${response.status})`);
    const wasmBinary = await response.arrayBuffer();
    if (!WebAssembly.validate(wasmBinary)) throw new Error('this browser lacks WebAssembly with SIMD and exceptions');
    return createEngine({ wasmBinary });
}

export function metresBetween(a: Point, b: Point): number {
    return Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}
