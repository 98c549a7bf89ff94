// The shared hash from JavaScript. It imports nothing, so it runs in node, a page and a worker.

/** @type {(esker: import('esker').Esker, files: { recipe: string, edits: string }) => string} */
export function sharedHash(esker, { recipe, edits }) {
    const world = esker.createWorld(recipe);
    for (const line of edits.trim().split('\n')) {
        const [word = '', ...numbers] = line.split(' ');
        const [x, z, radius, value] = numbers.map(Number);
        const kind = word === 'clear' ? 'removeObjects' : word;
        const key = { raise: 'metres', lower: 'metres', flatten: 'height', paint: 'layer' }[kind];
        const edit = { kind, centre: { x, z }, radius, ...(key && { [key]: value }) };
        if (!world.apply(/** @type {import('esker').Edit} */ (edit)).rect) throw new Error(`${line} changed nothing`);
    }
    const hash = world.hash();
    world.dispose();
    return hash;
}
