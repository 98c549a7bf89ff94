// node check_abi.mjs FOLDER: writes the module's exports, and C++ that compiles only if src/structs.ts, enums.ts and
// functions.ts agree with esker.h.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import * as enums from '../src/enums.js';
import { signatures } from '../src/functions.js';
import * as structs from '../src/structs.js';

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

const claims: string[] = [];
for (const { name, bytes, fields } of Object.values(structs)) {
    claims.push(`sizeof(${name}) == ${bytes}`);
    for (const field of fields) {
        const member = snakeCase(field.name);
        claims.push(`offsetof(${name}, ${member}) == ${field.offset}`);
        claims.push(`is_read_as<decltype(${name}::${member}), ${field.type.name}>`);
    }
}
for (const { prefix, names, value } of Object.values(enums)) {
    for (const name of names) claims.push(`ESKER_${prefix}${snakeCase(name).toUpperCase()} == ${value(name as never)}`);
}
for (const [name, letters] of Object.entries(signatures)) claims.push(`takes(${name}, "${letters}")`);

const folder = process.argv[2] ?? '.';
writeFileSync(join(folder, 'abi.inc'), claims.map((claim) => `static_assert(${claim});\n`).join(''));
writeFileSync(join(folder, 'exports.json'), JSON.stringify(Object.keys(signatures).map((name) => `_${name}`)));
