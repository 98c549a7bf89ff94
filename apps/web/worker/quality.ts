// How much is drawn, and choosing that by the time that frames take.
import type { qualityNames } from '../shared/messages';

export interface Quality {
    name: (typeof qualityNames)[number];
    /** The most in a moving picture. */
    pixels: number;
    /** Whether wind, waves and clouds move, which takes a frame at all times. */
    animate: boolean;
    nearChunks: number;
    morphFrames: number;
    modelMetres: number;
    landmarkMetres: number;
    /** Multiplies how far it reaches. */
    grass: number;
    shadowSize: number;
    pixelError: number;
    triangles: number;
    relief: number;
    occlusion: boolean;
}

const lowest: Quality = {
    name: 'Lowest',
    pixels: 130_000,
    animate: false,
    nearChunks: 1.5,
    morphFrames: 1,
    modelMetres: 40,
    landmarkMetres: 500,
    grass: 0,
    shadowSize: 0,
    pixelError: 3,
    triangles: 200_000,
    relief: 0,
    occlusion: false,
};
const low: Quality = { ...lowest, name: 'Low', pixels: 400_000, modelMetres: 80, landmarkMetres: 800, shadowSize: 1024, pixelError: 2, triangles: 400_000 };
const medium: Quality = { ...low, name: 'Medium', pixels: 1_000_000, animate: true, morphFrames: 12, modelMetres: 140, grass: 0.5, pixelError: 1.5, triangles: 800_000 };
const high: Quality = { ...medium, name: 'High', pixels: 2_100_000, nearChunks: 2, modelMetres: 200, landmarkMetres: 1200, grass: 1, shadowSize: 2048, pixelError: 1, triangles: 1_700_000, relief: 0.1, occlusion: true };
const highest: Quality = { ...high, name: 'Highest', pixels: 4_200_000, nearChunks: 2.5, modelMetres: 300, landmarkMetres: 1600 };
const qualities = [lowest, low, medium, high, highest];

// Milliseconds between frames. A device that saves power shows one every 33, however little is drawn.
const slowFrame = 40;
const quickFrame = 19;

/** Steps down while frames are slow, and up while they are quick, but never back to a level that was too slow. */
export class Governor {
    #level: number;
    #chosen: number | null = null;
    #ceiling = qualities.length - 1;
    #times: number[] = [];

    constructor(device: 'software' | 'handheld' | 'desktop') {
        this.#level = { software: 1, handheld: 2, desktop: 3 }[device];
    }

    get quality(): Quality {
        return qualities[this.#chosen ?? this.#level] ?? lowest;
    }

    /** Null leaves it to the governor. */
    choose(level: number | null): void {
        this.#chosen = level;
        this.#times = [];
    }

    /** Hears the milliseconds from one frame to the next, and says whether the quality has changed. */
    measure(milliseconds: number): boolean {
        if (this.#chosen !== null) return false;
        const times = this.#times;
        times.push(milliseconds);
        // The median of several passes over a frame that compiled a shader.
        if (times.length < 5 || times.reduce((sum, time) => sum + time) < 1500) return false;
        const median = times.sort((a, b) => a - b)[times.length >> 1] ?? 0;
        this.#times = [];
        const before = this.#level;
        if (median > slowFrame) this.#level = this.#ceiling = Math.max(before - (median > 4 * slowFrame ? 2 : 1), 0);
        if (median < quickFrame) this.#level = Math.min(before + 1, this.#ceiling);
        return this.#level !== before;
    }
}
