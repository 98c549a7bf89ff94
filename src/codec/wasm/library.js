// Hands unzstd.ts to a program that Emscripten's loader starts.
mergeInto(LibraryManager.library, {
    /** @type {(frame: number, frameSize: number, plain: number, size: number) => number} */
    esker_unzstd: function (frame, frameSize, plain, size) {
        return eskerCodec.unzstd(HEAPU8.buffer, frame, frameSize, plain, size);
    },
});
