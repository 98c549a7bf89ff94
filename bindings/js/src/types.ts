// The plain data of the package. Lengths are metres and angles degrees; y is up. Grids run along x, then along z.
// Every array is a copy with a buffer of its own.

/** An address, a path in node, the file's bytes, or the compiled module. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array | WebAssembly.Module;

export interface Point { x: number; z: number }
export interface Vector { x: number; y: number; z: number }
export interface Rotation { x: number; y: number; z: number; w: number }
export interface Rect { x0: number; z0: number; x1: number; z1: number }
export interface Box { low: Vector; high: Vector }
/** Sample (x, z) of level L lies at (x, z) * 2^L * spacing. */
export interface Area { x: number; z: number; columns: number; rows: number }

export interface WorldOptions {
    /** The budget of its cache: 256 MiB. */
    memoryBytes?: number;
}

export interface HeightGrid {
    /** The northern row first. NaN is a void. */
    heights: ArrayLike<number>;
    columns: number;
    /** 1. */
    spacing?: number;
}

export interface Layer {
    name: string;
    material: string;
    /** sRGB, from 0 to 255. */
    color: number[];
    friction: number;
    bounce: number;
}

export interface WorldInfo {
    seed: bigint;
    spacing: number;
    paintSpacing: number;
    chunkCells: number;
    /** What relative heights 0 and 1 mean. The ground may pass them. */
    lowest: number;
    highest: number;
    seaLevel: number | undefined;
    /** None in an endless world. */
    bounds: Area | undefined;
    northIsPositiveZ: boolean;
    layers: Layer[];
    biomes: string[];
    detailKinds: string[];
    /** Hashes are 16 hexadecimal digits, as the program prints them. */
    recipeHash: string;
}

export interface Surface {
    height: number;
    normal: Vector;
    slope: number;
    /** Of the sea. */
    depth: number;
    /** The strongest layer's place in `info.layers`. */
    layer: number;
    biome: number;
    weights: number[];
}

export interface Ray { from: Vector; to: Vector }
export interface Hit { position: Vector; distance: number; normal: Vector }

export interface Maps {
    /** Finite, also at voids. */
    heights: Float32Array<ArrayBuffer>;
    /** 1 in a hole or outside. */
    voids: Uint8Array<ArrayBuffer>;
    /** Three numbers a sample. */
    normals: Float32Array<ArrayBuffer>;
    slopes: Float32Array<ArrayBuffer>;
    /** All of the first layer's samples, then the second's. A sample's sum to 255. */
    weights: Uint8Array<ArrayBuffer>;
    biomes: Uint8Array<ArrayBuffer>;
    flow: Float32Array<ArrayBuffer>;
    sediment: Float32Array<ArrayBuffer>;
}

export interface WorldObject {
    id: bigint;
    group: bigint;
    /** A kind of the recipe, or the asset of the edit that added it. */
    kind: string;
    /** Its scatter rule, or -1 if an edit added it. */
    rule: number;
    position: Vector;
    rotation: Rotation;
    yaw: number;
    scale: number;
    trunkRadius: number;
    trunkHeight: number;
}

export interface MeshOptions {
    /** Makes `paint` the blend of the layers' colours, as sRGB and 255. */
    colors?: boolean;
    /** What one unit of `uvs` covers: 1. */
    uvMetres?: number;
}

export interface Mesh {
    /** The tile. */
    x: number;
    z: number;
    level: number;
    origin: Vector;
    bounds: Box;
    spacing: number;
    /** The vertices are side x side, and then the feet of the skirts. */
    side: number;
    layers: number[];
    /** From `origin`. */
    positions: Float32Array<ArrayBuffer>;
    normals: Float32Array<ArrayBuffer>;
    uvs: Float32Array<ArrayBuffer>;
    /** Added to y, it puts a vertex on the parent tile's triangles. */
    morphs: Float32Array<ArrayBuffer>;
    /** Four bytes a vertex: the shares of `layers`, or a colour. */
    paint: Uint8Array<ArrayBuffer>;
    indices: Uint32Array<ArrayBuffer>;
}

export interface Collider {
    /** The chunk. */
    x: number;
    z: number;
    origin: Vector;
    bounds: Box;
    spacing: number;
    side: number;
    /** side x side. */
    heights: Float32Array<ArrayBuffer>;
    /** The strongest at each sample. */
    layers: Uint8Array<ArrayBuffer>;
    /** 1 for each cell without ground, if there is any. */
    holes: Uint8Array<ArrayBuffer> | undefined;
    solids: WorldObject[];
}

/** One instanced draw of a region. */
export interface Batch {
    kind: string;
    /** The cheap form, for far away. */
    landmark: boolean;
    /** By this update. */
    changed: boolean;
    origin: Vector;
    bounds: Box;
    /** From `origin`. */
    positions: Float32Array<ArrayBuffer>;
    scales: Float32Array<ArrayBuffer>;
    /** Quaternions: x, y, z, w. */
    rotations: Float32Array<ArrayBuffer>;
    ids: BigUint64Array<ArrayBuffer>;
}

export interface Detail {
    /** Its place in `info.detailKinds`. */
    kind: number;
    origin: Vector;
    spacing: number;
    side: number;
    /** side x side, from 0 to 255, unless nothing grows. */
    cover: Uint8Array<ArrayBuffer> | undefined;
}
