/// <reference lib="esnext.disposable" preserve="true" />

// Where the language lacks the symbol, compilers of `using` look for this one.
(Symbol as { dispose?: symbol }).dispose ??= Symbol.for('Symbol.dispose');

/** After `dispose`, or the end of a `using`, its methods throw. */
export abstract class Resource {
    abstract dispose(): void;

    [Symbol.dispose](): void {
        this.dispose();
    }
}
