// Edits as plain objects, and their way into EskerEdit.
import { choice, integer, item, number, onlyKeys, record, refuse } from './checks.js';
import { editKinds, erodeModes, stampModes } from './enums.js';
import type { Runtime } from './runtime.js';
import * as structs from './structs.js';
import type { Point, Rect, Rotation, Vector } from './types.js';

/** Round, or a box whose `extent` along x and z is turned by `angle`. */
export type Brush = { centre: Point } & ({ radius: number } | { extent: Point; angle?: number });

/** A `layer` is a name, or a place in `info.layers`. A `strength` is from 0 to 1, and by default 1. */
export type Edit =
    | (Brush & { kind: 'raise' | 'lower'; metres: number })
    | (Brush & { kind: 'flatten'; height: number; strength?: number })
    | (Brush & { kind: 'smooth'; strength?: number })
    | (Brush & { kind: 'paint'; layer: string | number; strength?: number })
    | (Brush & { kind: 'erasePaint'; layer?: string | number; strength?: number })
    | (Brush & { kind: 'hole' | 'fill' })
    | (Brush & { kind: 'erode'; strength?: number; mode?: 'hydraulic' | 'thermal'; talus?: number; seed?: number })
    | (Brush & { kind: 'removeObjects'; group?: number; stump?: string })
    | {
          kind: 'stamp'; centre: Point; extent: Point; metres: number; columns: number; pixels: Uint16Array;
          angle?: number; edge?: number; mode?: 'add' | 'replace' | 'max' | 'min'; base?: number;
      }
    | {
          kind: 'layRoad'; points: readonly Point[]; width?: number; shoulder?: number; maxGrade?: number;
          layer?: string | number; clearObjects?: boolean;
      }
    | {
          kind: 'addObject'; asset: string; position: Vector; rotation?: Rotation; scale?: number;
          trunkRadius?: number; trunkHeight?: number; lean?: number; group?: number;
      }
    | { kind: 'removeObject'; id: bigint; position: Point; stump?: string }
    | { kind: 'rebake'; centre: Point; extent: Point };

export interface EditReport {
    revision: number;
    /** Around all that changed, if anything did. */
    rect: Rect | undefined;
    /** Cubic metres. */
    dug: number;
    piled: number;
    /** What was dug from each layer, less what was piled on it. */
    volumeByLayer: number[];
    /** Counts of objects. */
    added: number;
    removed: number;
    moved: number;
    /** Of the last object that was added. */
    addedId: bigint | undefined;
}

export interface ChangedArea {
    rect: Rect;
    heights: boolean;
    paint: boolean;
    holes: boolean;
    objects: boolean;
}

const brush = 'centre radius? extent? angle?';

/** Those with a question mark may be left out. */
const keysOfKinds: Record<Edit['kind'], string> = {
    raise: `${brush} metres`,
    lower: `${brush} metres`,
    flatten: `${brush} height strength?`,
    smooth: `${brush} strength?`,
    paint: `${brush} layer strength?`,
    erasePaint: `${brush} layer? strength?`,
    hole: brush,
    fill: brush,
    erode: `${brush} strength? mode? talus? seed?`,
    removeObjects: `${brush} group? stump?`,
    stamp: 'centre extent metres columns pixels angle? edge? mode? base?',
    layRoad: 'points width? shoulder? maxGrade? layer? clearObjects?',
    addObject: 'asset position rotation? scale? trunkRadius? trunkHeight? lean? group?',
    removeObject: 'id position stump?',
    rebake: 'centre extent',
};

function checkKeys(kind: Edit['kind'], edit: Record<string, unknown>): void {
    const keys = keysOfKinds[kind].split(' ');
    onlyKeys(kind, edit, ['kind', ...keys.map((key) => key.replace('?', ''))]);
    if (keys.includes('radius?') && edit.extent === undefined) keys.push('radius');
    for (const key of keys) {
        if (!key.endsWith('?') && edit[key] === undefined) refuse(`${kind}.${key}`, 'given', undefined);
    }
}

/** The members of EskerEdit. Most are named as the edit's keys are. */
function membersOf(runtime: Runtime, edit: Edit, layers: readonly string[]): Record<string, unknown> {
    const given = record('an edit', edit);
    const { kind } = edit;
    const members: Record<string, unknown> = { ...given, kind: undefined };
    const text = (key: string) => runtime.putText(given[key], `${kind}.${key}`);
    if (typeof given.layer === 'string') members.layer = choice(`${kind}.layer`, given.layer, layers);
    else if (given.layer !== undefined) integer(`${kind}.layer`, given.layer, 0, layers.length - 1);
    if (given.group !== undefined) integer(`${kind}.group`, given.group, 0, 2 ** 32 - 1);
    if (given.stump !== undefined) members.asset = text('stump');
    if (given.position !== undefined) members.centre = record(`${kind}.position`, given.position);
    if (given.mode !== undefined) {
        members.mode = choice(`${kind}.mode`, given.mode, (kind === 'stamp' ? stampModes : erodeModes).names);
    }
    if (edit.kind === 'stamp') {
        members.pixels = runtime.putNumbers(Uint16Array, edit.pixels, 'stamp.pixels');
        members.count = edit.pixels.length;
        members.height = edit.base;
    } else if (edit.kind === 'layRoad') {
        members.points = runtime.putAll(structs.Point, edit.points, 'layRoad.points');
        members.count = edit.points.length;
        if (edit.clearObjects !== undefined) members.clearObjects = edit.clearObjects ? 1 : 0;
    } else if (edit.kind === 'addObject') {
        members.height = number('addObject.position.y', edit.position.y);
        members.asset = text('asset');
    }
    return members;
}

/** @internal */
export function putEdits(runtime: Runtime, edits: readonly Edit[], layers: readonly string[]): number {
    const { bytes } = structs.Edit;
    const first = runtime.allocate(bytes * edits.length);
    for (const [i, edit] of edits.entries()) {
        const given = record('an edit', edit);
        const kind = item(editKinds.names, choice("an edit's kind", given.kind, editKinds.names));
        checkKeys(kind, given);
        const members = membersOf(runtime, edit, layers);
        runtime.check(runtime.c.esker_edit_init(first + i * bytes, bytes, editKinds.value(kind)));
        structs.Edit.write(runtime.view, first + i * bytes, members, kind);
    }
    return first;
}
