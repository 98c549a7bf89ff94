// Shares the worker's time between generating ground and drawing it.
import type { Land, Ring, Stage } from './engine';
import type { Governor } from './quality';
import type { Screen } from './screen';

// Milliseconds of generating in one turn: while the user acts, and while they wait.
const shortSlice = 6;
const longSlice = 45;
/** After so many milliseconds without input, the user counts as waiting. */
const restAfter = 250;
/** A still picture is sharpened to this, however slow the device. */
const restingPixels = 1_500_000;

export class Painter {
    /** Things that are wanted and not yet made. */
    pending = 0;
    readonly #stage: Stage;
    readonly #screen: Screen;
    readonly #governor: Governor;
    readonly #complain: (message: string) => void;
    /** The user has asked for no motion that they did not cause. */
    readonly #calm: boolean;
    #framesDue = 0;
    #sharp = false;
    #stirredAt = -Infinity;
    #drawnAt = -Infinity;
    /** Milliseconds that the GPU took for the last frame. */
    #frameCost = 0;
    /** Whether nothing but the device has held the next frame back since the last. */
    #flatOut = false;
    #error = '';

    constructor(stage: Stage, screen: Screen, governor: Governor, calm: boolean, complain: (message: string) => void) {
        this.#stage = stage;
        this.#screen = screen;
        this.#governor = governor;
        this.#calm = calm;
        this.#complain = complain;
    }

    get #animated(): boolean {
        return this.#governor.quality.animate && !this.#calm;
    }

    /** Whether the canvas shows all that there is. */
    get settled(): boolean {
        return this.pending === 0 && this.#framesDue === 0 && (this.#animated || (this.#sharp && this.#screen.backlog() === 0));
    }

    /** Gives an error's message, after which the old world stays. */
    show(land: Land): string {
        const error = this.#stage.show(land, this.#governor.quality);
        if (error) return error;
        this.pending = this.#framesDue = 1;
        this.#drawnAt = performance.now();
        this.#flatOut = false;
        return '';
    }

    /** The user has changed what is to be seen. */
    stir(): void {
        this.#stirredAt = performance.now();
        this.#framesDue = Math.max(this.#framesDue, 1);
    }

    chooseQuality(level: number | null): void {
        this.#governor.choose(level);
        this.#applyQuality();
    }

    #applyQuality(): void {
        this.#note(this.#stage.setQuality(this.#governor.quality));
        this.pending = Math.max(this.pending, 1);
        this.#framesDue = Math.max(this.#framesDue, 1);
    }

    #note(error: string): void {
        if (error && error !== this.#error && !this.#screen.lost) this.#complain(error);
        this.#error = error || this.#error;
    }

    /** While `loading`, frames are few, unless the user acts. */
    turn(ring: Ring | null, loading: boolean, seen: boolean): void {
        const { quality } = this.#governor;
        const resting = performance.now() - this.#stirredAt > restAfter;
        const hurried = resting && this.pending > 0 && (loading || !this.#animated);
        const streamed = this.#stage.stream(hurried || !seen ? longSlice : shortSlice);
        if (!streamed) return;
        this.#note(streamed.error);
        this.pending = streamed.error ? 0 : streamed.pending;
        if (streamed.changed) this.#framesDue = quality.morphFrames + 1;

        const now = performance.now();
        const backlog = this.#screen.backlog();
        if (backlog > 0) this.#frameCost = now - this.#drawnAt;
        const sharpen = resting && this.pending === 0 && !this.#animated;
        const spared = hurried && now - this.#drawnAt < Math.max(400, 4 * this.#frameCost);
        if (spared || !seen || !(this.#framesDue > 0 || this.#animated || (sharpen && !this.#sharp))) {
            this.#flatOut = false;
            return;
        }
        // A GPU works best with a frame or two in hand, but on a slow one they would only make the picture lag.
        if (backlog > (quality.animate && !this.#screen.software ? 2 : 0)) return;

        const pixels = sharpen ? Math.max(quality.pixels, restingPixels) : quality.pixels;
        this.#screen.draw(pixels, (width, height) => {
            this.#note(this.#stage.draw(width, height, this.#animated ? now / 1000 : 0, ring));
        });
        this.#sharp = this.#screen.sizeWithin(pixels)[0] >= this.#screen.sizeWithin(restingPixels)[0];
        this.#framesDue = Math.max(this.#framesDue - 1, 0);
        // Edits take their own time, which a coarser picture would not shorten.
        const measured = this.#flatOut && !ring?.held;
        if (measured && this.#governor.measure(now - this.#drawnAt)) this.#applyQuality();
        this.#flatOut = !hurried && !sharpen;
        this.#drawnAt = now;
        this.#frameCost = 0;
    }
}
