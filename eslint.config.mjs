import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(js.configs.recommended, typescript.configs.strictTypeChecked, {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
        'no-undef': 'off', // tsc knows the globals.
        '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true }],
        '@typescript-eslint/no-floating-promises': [
            'error',
            { allowForKnownSafeCalls: [{ from: 'package', package: 'node:test', name: ['test', 'describe'] }] },
        ],
        '@typescript-eslint/no-require-imports': 'off', // examples/node is CommonJS.
        '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
});
