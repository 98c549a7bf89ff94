// Moves the camera as the page's gestures and keys ask.
import type { Spot, Steering } from '../shared/messages';
import { metresBetween, type Point, type Stage } from './engine';

const turnDegreesPerSecond = 70;

export class Flight {
    steering: Steering = { forward: 0, right: 0, up: 0, turn: 0, fast: false };
    readonly #stage: Stage;
    /** The ground that a drag holds on to; null for the sky. */
    #pivot: Point | null = null;
    /** Metres to the ground that was last touched, which stands in for the distance of the sea and the sky. */
    #reach = 500;
    #moved = false;

    constructor(stage: Stage) {
        this.#stage = stage;
    }

    #groundAt(at: Spot): Point | null {
        const ground = this.#stage.pick(at.x, at.y);
        if (ground) this.#reach = metresBetween(ground, this.#stage.camera().eye);
        return ground;
    }

    grab(at: Spot): void {
        // Turning about far ground would fling the camera, so the middle of the picture serves if it is nearer.
        const eye = this.#stage.camera().eye;
        const middle = this.#stage.pick(0, 0);
        const touched = this.#groundAt(at);
        this.#pivot = touched && middle && metresBetween(middle, eye) < metresBetween(touched, eye) ? middle : touched;
    }

    orbit(right: number, up: number): void {
        // In the sky the picture follows the pointer.
        if (!this.#pivot) return this.turn(-right / 3, -up / 3);
        this.#stage.orbit(this.#pivot, right, up);
        this.#moved = true;
    }

    turn(right: number, up: number): void {
        this.#stage.turn(right, up);
        this.#moved = true;
    }

    /** Carries the ground under one spot to another. */
    pan(from: Spot, to: Spot): void {
        const before = this.#stage.along(from.x, from.y, this.#reach);
        const after = this.#stage.along(to.x, to.y, this.#reach);
        const shifted = ({ x, y, z }: Point) => ({ x: x + before.x - after.x, y: y + before.y - after.y, z: z + before.z - after.z });
        const { eye, target } = this.#stage.camera();
        this.#stage.look({ eye: shifted(eye), target: shifted(target) });
        this.#moved = true;
    }

    /** Goes a share of the way to what is at a spot; a negative one backs away. */
    zoom(at: Spot, share: number): void {
        this.#groundAt(at);
        // Neither a wall ahead nor the edge of space holds the camera fast.
        const metres = Math.min(Math.max(this.#reach, 8), 50_000);
        this.#stage.approach(this.#stage.along(at.x, at.y, metres), share);
        this.#moved = true;
    }

    /** Says whether the camera has moved since the last call. */
    advance(seconds: number): boolean {
        const { forward, right, up, turn, fast } = this.steering;
        if (turn !== 0) this.turn(turn * turnDegreesPerSecond * seconds, 0);
        if (!this.#moved && forward === 0 && right === 0 && up === 0) return false;
        this.#stage.fly(forward, right, up, fast, seconds);
        this.#moved = false;
        return true;
    }
}
