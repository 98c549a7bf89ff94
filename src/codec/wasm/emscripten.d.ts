// What Emscripten has in scope for library.js.
declare function mergeInto(library: object, functions: object): void;
declare const LibraryManager: { library: object };
declare const HEAPU8: Uint8Array;
declare const eskerCodec: typeof import('./unzstd.js');
