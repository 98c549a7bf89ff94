// The world that is open, and what the page's orders do to it.
import { messageOf, type Order, type Report, type Source, type Spot, type Status, type Tool } from '../shared/messages';
import type { Camera, Dab, Engine, Land, Point, Stage } from './engine';
import { Flight } from './flight';
import { Line } from './line';
import { cameraIn, cameraText, packWorld, unpackWorld } from './link';
import { Painter } from './painter';
import { Governor } from './quality';
import { Screen } from './screen';
import { Sculptor } from './sculptor';

const firstPreset = 'island';
/** Milliseconds from a change until the page's address has it. */
const addressDelay = 700;

interface Open {
    land: Land;
    recipe: string;
    preset: string | null;
    shared: boolean;
    sculptor: Sculptor;
    /** The link's `world`, as of so many changes. */
    packed?: { changes: number; text: Promise<string | null> };
}

export class Viewer {
    readonly #engine: Engine;
    readonly #tell: (report: Report) => void;
    readonly #stage: Stage;
    readonly #screen: Screen;
    readonly #governor: Governor;
    readonly #painter: Painter;
    readonly #flight: Flight;
    #open: Open | null = null;
    #line: Line | null = null;
    #tool: Tool = { brush: null, radius: 1, strength: 0.5, layer: 0 };
    #pointer: Spot | null = null;
    #brushAt: Point | null = null;
    #lost = false;
    #loading = true;
    #mostPending = 1;
    #progress = 0;
    #turnedAt = 0;
    #addressDue = Infinity;
    /** Whether the next address is a new entry in the browser's history, so that Back brings the old world again. */
    #addressFresh = false;
    readonly #told = new Map<string, string>();

    constructor(engine: Engine, start: Order & { kind: 'start' }, tell: (report: Report) => void) {
        this.#engine = engine;
        this.#tell = tell;
        this.#stage = new engine.Stage();
        this.#screen = new Screen(start.canvas, engine, { lost: () => this.#loseContext(), restored: () => this.#restoreContext() });
        this.#governor = new Governor(this.#screen.software ? 'software' : start.handheld ? 'handheld' : 'desktop');
        this.#painter = new Painter(this.#stage, this.#screen, this.#governor, start.calm, this.#complain);
        this.#flight = new Flight(this.#stage);
        tell({ kind: 'presets', names: engine.presets().map(({ name }) => name) });
    }

    readonly #complain = (message: string): void => this.#tell({ kind: 'notice', message });

    /** An exception while this holds comes from the missing context, and ends nothing. */
    get contextLost(): boolean {
        return this.#screen.lost;
    }

    async obey(order: Order): Promise<void> {
        const sculptor = this.#open?.sculptor;
        switch (order.kind) {
            case 'link':
                return this.#openLink(order.fragment);
            case 'preset':
                await this.#saveAddress();
                this.#openPreset(order.name, null, 'preset');
                return;
            case 'recipe':
                await this.#saveAddress();
                this.#changeRecipe(order.text, order.seed);
                return;
            case 'join':
                await this.#saveAddress();
                this.#join(order.address, order.token, order.fragment);
                return;
            case 'share':
                return this.#share();
            case 'hash':
                this.#hash();
                return;
            case 'quality':
                this.#painter.chooseQuality(order.level);
                return;
            case 'steer':
                this.#flight.steering = order.steering;
                return;
            case 'grab':
                this.#flight.grab(order.at);
                return;
            case 'orbit':
            case 'turn':
                this.#flight[order.kind](order.right, order.up);
                return;
            case 'pan':
                this.#flight.pan(order.from, order.to);
                return;
            case 'zoom':
                this.#flight.zoom(order.at, order.share);
                return;
            case 'hover':
                this.#pointer = order.at;
                if (this.#tool.brush) this.#painter.stir();
                return;
            case 'resize':
                this.#screen.resize(order.width, order.height, order.pixelRatio);
                this.#painter.stir();
                return;
            case 'tool':
                this.#tool = order.tool;
                if (this.#pointer) this.#painter.stir();
                return;
            case 'frame':
                if (this.#open) this.#stage.frame(this.#open.land, this.#screen.aspect);
                break;
            case 'press':
                this.#pointer = order.at;
                sculptor?.press(this.#tool, order.opposite, this.#touched());
                break;
            case 'release':
                sculptor?.release(this.#touched());
                break;
            case 'undo':
            case 'redo':
                sculptor?.[order.kind]();
                break;
            case 'start':
                return;
        }
        this.#changed();
    }

    #changed(): void {
        this.#painter.stir();
        this.#addressDue = performance.now() + addressDelay;
    }

    #touched(): Point | null {
        return this.#pointer && this.#tool.brush ? this.#stage.pick(this.#pointer.x, this.#pointer.y) : null;
    }

    async #openLink(fragment: string): Promise<void> {
        const fields = new URLSearchParams(fragment);
        try {
            const camera = cameraIn(fragment);
            const packed = fields.get('world');
            if (packed === null) {
                this.#openPreset(fields.get('preset') ?? firstPreset, camera, 'link');
                return;
            }
            const { recipe, strokes } = await unpackWorld(packed);
            const error = this.#show(this.#engine.open(recipe), strokes, camera, 'link');
            if (error) throw new Error(error);
        } catch (error) {
            if (error instanceof WebAssembly.RuntimeError) throw error;
            this.#complain(`This link cannot be opened: ${messageOf(error)}`);
            // The world stays, so the address has to hold it again.
            if (this.#open) this.#addressDue = 0;
            else this.#openPreset(firstPreset, null, 'fallback');
        }
    }

    #openPreset(name: string, camera: Camera | null, source: Source): void {
        const preset = this.#engine.presets().find((one) => one.name === name);
        const error = preset ? this.#show(this.#engine.open(preset.recipe), [], camera, source) : `there is no preset called ${name}`;
        if (error) throw new Error(error);
    }

    /** The camera and the edits stay. Paint follows its layer's name. */
    #changeRecipe(text: string, seed: number | undefined): void {
        const land = this.#engine.open(seed === undefined ? text : this.#engine.withSeed(text, seed));
        let strokes: Dab[][] = [];
        if (typeof land !== 'string' && this.#open && !this.#open.shared) {
            const names = land.describe().layers.map(({ name }) => name);
            const places = this.#open.land.describe().layers.map(({ name }) => names.indexOf(name));
            const moved = ([brush, x, z, radius, value, strength]: Dab): Dab => {
                const place = brush === 'paint' ? (places[value] ?? -1) : -1;
                return [brush, x, z, radius, place < 0 ? value : place, strength];
            };
            strokes = this.#open.sculptor.strokes.map((stroke) => stroke.map(moved));
        }
        const message = this.#show(land, strokes, this.#open ? this.#stage.camera() : null, seed === undefined ? 'recipe' : 'seed');
        if (message) this.#tell({ kind: 'recipeError', message });
    }

    #join(address: string, token: string, fragment: string): void {
        let camera: Camera | null = null;
        try {
            camera = cameraIn(fragment);
        } catch (error) {
            this.#complain(`This link's view cannot be shown: ${messageOf(error)}`);
        }
        this.#line ??= new Line(new this.#engine.Visit(), address, {
            complain: this.#complain,
            joined: (land) => {
                const error = this.#show(land, [], this.#open?.shared ? this.#stage.camera() : camera, 'server');
                if (error) this.#complain(`The server's world cannot be shown: ${error}`);
            },
        });
        this.#told.delete('connection');
        this.#line.join(token);
    }

    /** Gives an error's message, after which the old world stays. */
    #show(land: Land | string, strokes: Dab[][], camera: Camera | null, source: Source): string {
        if (typeof land === 'string') return land;
        this.#tellStatus('loading', 'Making materials and plants', 0.02);
        const error = this.#lost ? '' : this.#painter.show(land);
        if (error) {
            land.delete();
            return error;
        }
        const shared = source === 'server';
        if (!shared) {
            this.#line?.leave();
            this.#line = null;
        }
        const world = land.describe();
        const preset = this.#engine.presets().find(({ recipe }) => recipe === world.recipe)?.name ?? null;
        this.#open?.land.delete();
        this.#open = { land, recipe: world.recipe, preset, shared, sculptor: new Sculptor(land, strokes, this.#complain) };
        this.#tell({ kind: 'opened', world, source, preset });
        if (camera) {
            this.#stage.look(camera);
        } else {
            this.#tellStatus('loading', 'Looking for a view', 0.08);
            this.#stage.frame(land, this.#screen.aspect);
        }
        this.#brushAt = null;
        this.#beginLoading();
        this.#addressFresh = source !== 'link';
        this.#addressDue = source === 'link' || source === 'fallback' ? Infinity : 0;
        return '';
    }

    #beginLoading(): void {
        this.#loading = true;
        this.#mostPending = 1;
        this.#progress = 0;
    }

    #loseContext(): void {
        this.#lost = true;
        this.#open?.sculptor.release(null);
        this.#stage.release();
    }

    /** The world and its edits never lived in the context. */
    #restoreContext(): void {
        this.#lost = false;
        const error = this.#open ? this.#painter.show(this.#open.land) : '';
        if (error && !this.#screen.lost) this.#complain(error);
        this.#beginLoading();
    }

    /** Null if the edits are too many for a link. A server's world has the camera alone. */
    async #fragment(open: Open, brief: boolean): Promise<string | null> {
        const camera = `camera=${cameraText(this.#stage.camera())}`;
        const { strokes, changes } = open.sculptor;
        if (open.shared) return camera;
        if (brief && open.preset && strokes.length === 0) return `preset=${open.preset}&${camera}`;
        if (open.packed?.changes !== changes) open.packed = { changes, text: packWorld({ recipe: open.recipe, strokes }) };
        const world = await open.packed.text;
        if (world !== null) return `world=${world}&${camera}`;
        this.#complain('These edits no longer fit in a link, so a reload would lose the newest. Undo some to share them.');
        return null;
    }

    /** Keeps the page's address up to date, so that a reload loses nothing. */
    async #saveAddress(): Promise<void> {
        const open = this.#open;
        if (!open || this.#addressDue === Infinity) return;
        this.#addressDue = Infinity;
        const fragment = await this.#fragment(open, true);
        if (fragment === null || open !== this.#open) return;
        this.#tell({ kind: 'address', fragment, fresh: this.#addressFresh });
        this.#addressFresh = false;
    }

    async #share(): Promise<void> {
        const open = this.#open;
        const fragment = open && (await this.#fragment(open, false));
        if (open && fragment !== null) this.#tell({ kind: 'share', fragment, shared: open.shared });
    }

    #hash(): void {
        this.#open?.sculptor.replay(Infinity);
        const found = this.#open?.land.groundHash() ?? 'No world is open.';
        this.#tell(typeof found === 'string' ? { kind: 'notice', message: found } : { kind: 'hash', ...found });
    }

    /** One turn of the loop. Nothing is drawn while the page is not `seen`. */
    turn(seen: boolean): void {
        const now = performance.now();
        const seconds = Math.min((now - this.#turnedAt) / 1000, 0.25);
        this.#turnedAt = now;
        this.#line?.update();
        if (this.#line) this.#tellOnce({ kind: 'connection', connection: this.#line.connection });
        if (now > this.#addressDue) void this.#saveAddress();
        if (this.#lost || this.#screen.lost) return this.#tellStatus('lost', 'The graphics were reset. Waiting for them to return', 0);
        if (!this.#open) return;
        const { sculptor, shared } = this.#open;
        const replayed = sculptor.replay(50);
        if (replayed < 1) return this.#tellStatus('loading', 'Repeating the edits', replayed);

        if (this.#flight.advance(seconds) || sculptor.held) this.#changed();
        const touched = this.#touched();
        sculptor.drag(touched);
        if (sculptor.held) this.#brushAt = touched ?? this.#brushAt;
        const { eye } = this.#stage.camera();
        if (shared) this.#line?.follow(eye, this.#brushAt ?? eye);
        this.#painter.turn(touched && { ...touched, radius: this.#tool.radius, held: sculptor.held }, this.#loading, seen);
        this.#tellProgress();
    }

    #tellProgress(): void {
        const { pending, settled } = this.#painter;
        if (settled && !this.#line?.waiting) {
            // New ground may have risen over the eye.
            const before = this.#stage.camera().eye.y;
            this.#stage.fly(0, 0, 0, false, 0);
            if (this.#stage.camera().eye.y > before + 0.02) return this.#changed();
            this.#loading = false;
            this.#mostPending = 1;
            return this.#tellStatus('ready', '', 1);
        }
        this.#mostPending = Math.max(this.#mostPending, pending);
        const done = 1 - pending / this.#mostPending;
        if (!this.#loading) return this.#tellStatus('working', '', done);
        this.#progress = Math.max(this.#progress, 0.15 + 0.85 * done);
        this.#tellStatus('loading', 'Shaping the land', this.#progress);
    }

    #tellStatus(state: Status['state'], task: string, progress: number): void {
        const open = this.#open;
        const status: Status = {
            state,
            task,
            progress: Math.round(progress * 100) / 100,
            editsHash: open?.land.editsHash() ?? '',
            canUndo: open?.sculptor.canUndo ?? false,
            canRedo: open?.sculptor.canRedo ?? false,
            quality: this.#governor.quality.name,
        };
        this.#tellOnce({ kind: 'status', status });
    }

    /** Only if it differs from the last of its kind. */
    #tellOnce(report: Report): void {
        const text = JSON.stringify(report);
        if (this.#told.get(report.kind) !== text) this.#tell(report);
        this.#told.set(report.kind, text);
    }
}
