import { decompress } from 'fzstd';

/** What compression.cpp imports. Given its output, fzstd allocates by no size that the frame states. */
export function unzstd(memory: ArrayBufferLike, frame: number, frameSize: number, plain: number, size: number): 0 | 1 {
    try {
        const output = new Uint8Array(memory, plain >>> 0, size);
        return decompress(new Uint8Array(memory, frame >>> 0, frameSize), output) === output ? 1 : 0;
    } catch {
        return 0;
    }
}
