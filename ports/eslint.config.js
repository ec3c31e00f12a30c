// Paths are from the repository's top, where `./run lint` runs it.
import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    { rules: { curly: 'error', eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
    { files: ['client/web/page/*.js'], languageOptions: { globals: globals.browser } },
    { files: ['client/web/service-worker.js'], languageOptions: { globals: globals.serviceworker } },
    { files: ['editors/vscode/src/*.js'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
    { files: ['tests/editors/*.mjs'], languageOptions: { globals: globals.node } },
    { files: ['tests/ports/web/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
