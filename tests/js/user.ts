// A user's program. package.test.mjs checks it against the installed types, and runs it.
import { EskerError, load, type Change, type Edit, type Mesh, type World } from 'esker';

function trianglesOf(changes: Change[]): number {
    const meshes: Mesh[] = changes.flatMap((change) => ('mesh' in change ? [change.mesh] : []));
    return meshes.reduce((sum, mesh) => sum + mesh.indices.length / 3, 0);
}

export function mistakes(world: World): unknown[] {
    // @ts-expect-error There may be no ground.
    const height: number = world.height(0, 0);
    // @ts-expect-error It lacks its metres.
    const edit: Edit = { kind: 'raise', centre: { x: 0, z: 0 }, radius: 1 };
    const maps = world.read({ x: 0, z: 0, columns: 1, rows: 1 }, ['heights']);
    // @ts-expect-error That map was not asked for.
    return [height, edit, maps.slopes];
}

const esker = await load();
let kept: World;
{
    using world = esker.createWorld('world = { size = [64, 64] }\nheight = [{ step = "constant", value = 3 }]');
    using streamer = world.stream();
    console.log(world.height(1, 2), trianglesOf(streamer.waitForAll({ x: 0, y: 0, z: 0 })) >= 64 * 64 * 2);
    kept = world;
}
try {
    kept.undo();
} catch (error) {
    console.log(error instanceof EskerError && error.code);
}
