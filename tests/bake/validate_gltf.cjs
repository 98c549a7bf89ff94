// node validate_gltf.cjs FOLDER_OF_VALIDATOR FILE...: fails on any error or warning.
const { readFileSync } = require('node:fs');
const [folder = '', ...files] = process.argv.slice(2);
/** @type {unknown} */
const loaded = require(require('node:path').resolve(folder));
/** @typedef {{ severity: number, pointer: string, message: string }} Issue */
/** @typedef {{ issues: { numErrors: number, numWarnings: number, messages: Issue[] } }} Report */
const validator = /** @type {{ validateBytes(bytes: Uint8Array, options: object): Promise<Report> }} */ (loaded);

void (async () => {
    for (const file of files) {
        const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
        console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
        const faults = issues.messages.filter((message) => message.severity < 2);
        for (const fault of faults.slice(0, 10)) console.log(`  ${fault.pointer}: ${fault.message}`);
        if (faults.length > 0) process.exitCode = 1;
    }
})();
