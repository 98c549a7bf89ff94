import { EskerError } from './error.js';
import type { Exports } from './instantiate.js';
import type { Runtime } from './runtime.js';

type Destroyer = 'esker_world_destroy' | 'esker_streamer_destroy' | 'esker_client_destroy';

/** An object of the C API, which ends with its last handle. */
class Counted {
    #handles = 0;

    constructor(readonly runtime: Runtime, readonly address: number, readonly destroy: Destroyer) {}

    hold(): void {
        ++this.#handles;
    }

    release(): void {
        if (--this.#handles === 0 && !this.runtime.broken) this.runtime.call((c) => c[this.destroy](this.address));
    }
}

const forgotten = new FinalizationRegistry<Counted>((target) => target.release());

/** Holds such an object, until it is disposed of or collected. */
export class Handle {
    readonly #noun: string;
    #target: Counted | undefined;

    static adopt(runtime: Runtime, noun: 'world' | 'streamer' | 'client', address: number): Handle {
        return new Handle(noun, new Counted(runtime, address, `esker_${noun}_destroy`));
    }

    private constructor(noun: string, target: Counted) {
        this.#noun = noun;
        this.#target = target;
        target.hold();
        forgotten.register(this, target, this);
    }

    /** Whether the whole module has stopped. */
    get broken(): boolean {
        return this.#target?.runtime.broken ?? false;
    }

    share(): Handle {
        return new Handle(this.#noun, this.#living());
    }

    use<Result>(body: (c: Exports, address: number, runtime: Runtime) => Result): Result {
        const { runtime, address } = this.#living();
        return runtime.call((c) => body(c, address, runtime));
    }

    dispose(): void {
        forgotten.unregister(this);
        this.#target?.release();
        this.#target = undefined;
    }

    #living(): Counted {
        if (!this.#target) throw new EskerError('disposed', `the ${this.#noun} has been disposed of`);
        return this.#target;
    }
}
