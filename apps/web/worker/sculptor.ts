// Turns a held pointer into dabs, and keeps the strokes that a link has to repeat.
import type { Brush, Tool } from '../shared/messages';
import type { Dab, Land, Point } from './engine';

/** What the press itself is worth. */
const clickSeconds = 0.1;
/** Dabs come no more often, which keeps links short and stays under a server's rate. */
const dabSeconds = 0.05;
/** Of a stall, so much still counts as held. */
const longestWait = 0.3;
const mostDabs = 24;
const opposites: Partial<Record<Brush, Brush>> = { raise: 'lower', lower: 'raise', paint: 'erase', erase: 'paint', hole: 'fill', fill: 'hole' };

interface Hold {
    tool: Tool;
    brush: Brush;
    /** The height to which it flattens. */
    level: number;
    from: Point | null;
    /** In milliseconds, when it last dabbed. */
    since: number;
    dabs: Dab[];
}

export class Sculptor {
    /** Counts the changes to `strokes`. */
    changes = 0;
    readonly #land: Land;
    readonly #complain: (message: string) => void;
    readonly #decimals: number;
    readonly #done: Dab[][] = [];
    #undone: Dab[][] = [];
    #hold: Hold | null = null;
    readonly #toReplay: Dab[][];
    readonly #replay: Generator<number>;
    #replayed: number;

    constructor(land: Land, strokes: Dab[][], complain: (message: string) => void) {
        this.#land = land;
        this.#complain = complain;
        this.#decimals = Math.max(Math.ceil(2 - Math.log10(land.describe().spacing)), 1);
        this.#toReplay = strokes;
        this.#replay = this.#replayAll();
        this.#replayed = strokes.length > 0 ? 0 : 1;
    }

    get strokes(): Dab[][] {
        return this.#replayed < 1 ? this.#toReplay : this.#done;
    }

    get held(): boolean {
        return this.#hold !== null;
    }

    get canUndo(): boolean {
        return this.#replayed === 1 && this.#done.length > 0;
    }

    get canRedo(): boolean {
        return this.#undone.length > 0;
    }

    /** Goes on with the strokes that it began with, for about so long. Gives the share that is done. */
    replay(milliseconds: number): number {
        const end = performance.now() + milliseconds;
        while (this.#replayed < 1 && performance.now() < end) {
            const step = this.#replay.next();
            this.#replayed = step.done ? 1 : step.value;
        }
        return this.#replayed;
    }

    *#replayAll(): Generator<number> {
        const count = this.#toReplay.reduce((sum, stroke) => sum + stroke.length, 0);
        const refusals: string[] = [];
        let tried = 0;
        for (const stroke of this.#toReplay) {
            const made: Dab[] = [];
            this.#land.beginStroke();
            for (const dab of stroke) {
                const outcome = this.#land.apply(...dab);
                if (outcome === true) made.push(dab);
                if (typeof outcome === 'string') refusals.push(outcome);
                yield tried++ / count;
            }
            this.#land.endStroke();
            if (made.length > 0) this.#done.push(made);
        }
        if (refusals[0]) this.#complain(`${refusals.length} of ${count} edits do not fit this world, and were left out: ${refusals[0]}`);
    }

    press(tool: Tool, opposite: boolean, at: Point | null): void {
        this.release(null);
        if (!tool.brush || !at || this.#replayed < 1) return;
        const brush = (opposite ? opposites[tool.brush] : null) ?? tool.brush;
        this.#hold = { tool, brush, level: at.y, from: at, since: performance.now(), dabs: [] };
        this.#land.beginStroke();
        this.#dabTo(this.#hold, at, clickSeconds);
    }

    drag(at: Point | null, soonest = dabSeconds): void {
        const hold = this.#hold;
        if (!hold) return;
        const seconds = (performance.now() - hold.since) / 1000;
        if (seconds < soonest) return;
        hold.since = performance.now();
        if (at) this.#dabTo(hold, at, Math.min(seconds, longestWait));
        hold.from = at;
    }

    release(at: Point | null): void {
        if (at) this.drag(at, 0.001);
        const hold = this.#hold;
        if (!hold) return;
        this.#hold = null;
        this.#land.endStroke();
        if (hold.dabs.length === 0) return;
        this.#done.push(hold.dabs);
        this.#undone = [];
        this.changes++;
    }

    undo(): void {
        this.release(null);
        if (this.canUndo) this.#move(this.#land.undo(), this.#done, this.#undone, 'That stroke is too old to undo.');
    }

    redo(): void {
        this.release(null);
        if (this.canRedo) this.#move(this.#land.redo(), this.#undone, this.#done, 'There is nothing to redo.');
    }

    #move(outcome: boolean | string, from: Dab[][], to: Dab[][], otherwise: string): void {
        if (outcome !== true) return this.#complain(outcome || otherwise);
        to.push(...from.splice(-1));
        this.changes++;
    }

    #dabTo(hold: Hold, to: Point, seconds: number): void {
        let from = hold.from ?? to;
        let count = Math.max(Math.ceil(Math.hypot(to.x - from.x, to.z - from.z) / (hold.tool.radius / 3)), 1);
        // A pointer that slips over a ridge onto far ground draws no line across what lies between.
        if (count > mostDabs) [from, count] = [to, 1];
        for (let index = 1; index <= count; index++) {
            const share = index / count;
            // A quick stroke still leaves a mark.
            const worth = Math.max(seconds / count, dabSeconds / 2);
            const dab = this.#dab(hold, from.x + (to.x - from.x) * share, from.z + (to.z - from.z) * share, worth);
            const outcome = this.#land.apply(...dab);
            if (outcome === true) hold.dabs.push(dab);
            if (typeof outcome !== 'string') continue;
            this.release(null);
            return this.#complain(`That edit was refused: ${outcome}`);
        }
    }

    /** Its numbers have few digits, for the link's sake. */
    #dab({ brush, tool, level }: Hold, x: number, z: number, seconds: number): Dab {
        const metres = (value: number) => Number(value.toFixed(this.#decimals));
        const rough = (value: number) => Number(value.toPrecision(2));
        const place = [metres(x), metres(z), tool.radius] as const;
        // Two such shares of what is left come to the same as one over both their times.
        const share = rough(1 - Math.exp(-16 * tool.strength * seconds));
        const pass = rough(tool.strength * Math.min(seconds / clickSeconds, 1));
        switch (brush) {
            case 'raise':
            case 'lower':
                return [brush, ...place, rough(tool.strength * tool.radius * seconds), 1];
            case 'flatten':
                return [brush, ...place, metres(level), share];
            case 'smooth':
                return [brush, ...place, 0, pass];
            case 'erode':
                return [brush, ...place, Math.floor(Math.random() * 1000), pass];
            case 'paint':
                return [brush, ...place, tool.layer, share];
            case 'erase':
                return [brush, ...place, 0, share];
            default:
                return [brush, ...place, 0, 1];
        }
    }
}
