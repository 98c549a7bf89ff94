// The constants of esker.h, whose names are ESKER_, the prefix, and one of these in capitals.

function counted<const Name extends string>(prefix: string, names: readonly Name[], first = 0, step = 1) {
    return { prefix, names, value: (name: Name) => first + step * names.indexOf(name) };
}

function flags<const Name extends string>(prefix: string, names: readonly Name[]) {
    return { prefix, names, value: (name: Name) => 1 << names.indexOf(name) };
}

export const successes = counted('', ['ok', 'nothing']);
export const failures = counted('', ['bad_input', 'io', 'memory', 'cancelled', 'unsupported', 'internal'], -1, -1);
export const logLevels = counted('', ['note', 'warning', 'error']);
export const nameLists = counted('', ['biomeName', 'objectKindName', 'detailKindName']);
export const editKinds = counted('', [
    'raise', 'lower', 'flatten', 'smooth', 'paint', 'erasePaint', 'hole', 'fill', 'stamp', 'erode', 'layRoad',
    'addObject', 'removeObject', 'removeObjects', 'rebake',
], 1);
export const stampModes = counted('STAMP_', ['add', 'replace', 'max', 'min']);
export const erodeModes = counted('ERODE_', ['hydraulic', 'thermal']);
export const applyFlags = flags('', ['dryRun']);
export const changedParts = flags('CHANGED_', ['heights', 'paint', 'holes', 'objects']);
export const profiles = counted('', ['desktop', 'server', 'web']);
export const omissions = flags('NO_', ['meshes', 'colliders', 'objects', 'detail']);
export const actions = counted('', ['add', 'show', 'hide', 'replace', 'drop']);
export const things = counted('', ['mesh', 'collider', 'region', 'detail']);
export const waits = counted('', ['noWait', 'waitForGround', 'waitForAll']);
export const roles = counted('', ['viewer', 'builder', 'admin']);
export const eventKinds = counted('', ['joined', 'synced', 'accepted', 'refused', 'closed']);
