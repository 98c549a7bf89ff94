export type ErrorCode =
    | 'bad_input'
    | 'io'
    | 'memory'
    | 'cancelled'
    | 'unsupported'
    | 'internal'
    | 'disposed'
    | 'refused';

/** Whatever the package throws. The message is the library's own. */
export class EskerError extends Error {
    override readonly name = 'EskerError';
    readonly code: ErrorCode;
    /** With the code `refused`: the server's word for why, such as `too_fast`. */
    readonly refusal: string | undefined;

    constructor(code: ErrorCode, message: string, more: { refusal?: string; cause?: unknown } = {}) {
        super(message, more);
        this.code = code;
        this.refusal = more.refusal;
    }
}
