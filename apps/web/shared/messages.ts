// What the page and its worker say to each other.

export const brushes = ['raise', 'lower', 'flatten', 'smooth', 'erode', 'paint', 'erase', 'hole', 'fill', 'clear'] as const;
export type Brush = (typeof brushes)[number];

export const qualityNames = ['Lowest', 'Low', 'Medium', 'High', 'Highest'] as const;

/** In the picture: y runs from -1 at the bottom to 1 at the top, and x to the right at the same scale. */
export interface Spot {
    x: number;
    y: number;
}

export interface Tool {
    /** Null while the pointer only moves the camera. */
    brush: Brush | null;
    /** Metres. */
    radius: number;
    /** From 0 to 1. */
    strength: number;
    layer: number;
}

/** Each from -1 to 1. */
export interface Steering {
    forward: number;
    right: number;
    up: number;
    turn: number;
    fast: boolean;
}

export interface Description {
    recipe: string;
    /** Metres between heights. */
    spacing: number;
    /** A radius, in metres. */
    widestBrush: number;
    layers: { name: string; color: number }[];
    /** Textures and models, which a page cannot read. */
    files: string[];
}

/** Where a world came from. The `fallback` is shown in place of a link that does not open. */
export type Source = 'link' | 'preset' | 'recipe' | 'seed' | 'server' | 'fallback';

export type Order =
    | { kind: 'start'; canvas: OffscreenCanvas; handheld: boolean; calm: boolean }
    | { kind: 'resize'; width: number; height: number; pixelRatio: number }
    | { kind: 'link'; fragment: string }
    | { kind: 'preset'; name: string }
    | { kind: 'recipe'; text: string; seed?: number }
    | { kind: 'join'; address: string; token: string; fragment: string }
    | { kind: 'quality'; level: number | null }
    | { kind: 'tool'; tool: Tool }
    | { kind: 'hover'; at: Spot | null }
    | { kind: 'press'; at: Spot; opposite: boolean }
    | { kind: 'grab'; at: Spot }
    | { kind: 'orbit' | 'turn'; right: number; up: number }
    | { kind: 'pan'; from: Spot; to: Spot }
    | { kind: 'zoom'; at: Spot; share: number }
    | { kind: 'steer'; steering: Steering }
    | { kind: 'release' | 'undo' | 'redo' | 'frame' | 'share' | 'hash' };

export type Send = (order: Order) => void;

export interface Status {
    /** `loading` lasts until a new world is first complete, and `ready` means that the picture is up to date. */
    state: 'loading' | 'working' | 'ready' | 'lost';
    task: string;
    /** From 0 to 1. */
    progress: number;
    editsHash: string;
    canUndo: boolean;
    canRedo: boolean;
    /** The quality's name. */
    quality: string;
}

export interface Connection {
    state: 'connecting' | 'joined' | 'reconnecting' | 'refused';
    /** The player's name and role, or the reason for a refusal. */
    detail: string;
    /** Edits that the server has not answered. */
    unanswered: number;
    mayEdit: boolean;
}

export type Report =
    | { kind: 'presets'; names: string[] }
    | { kind: 'opened'; world: Description; source: Source; preset: string | null }
    | { kind: 'recipeError' | 'notice' | 'failure'; message: string }
    | { kind: 'status'; status: Status }
    | { kind: 'connection'; connection: Connection }
    | { kind: 'address'; fragment: string; fresh: boolean }
    | { kind: 'share'; fragment: string; shared: boolean }
    | { kind: 'hash'; hash: string; whole: boolean };

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
