import js from '@eslint/js';
import tscompat from '@koddsson/eslint-plugin-tscompat';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { newerMembers, OLDEST_BROWSERS } from './tools/lib/oldest-browsers.js';

const browserslist = Object.entries(OLDEST_BROWSERS).map((browser) => browser.join(' '));

export default defineConfig(
  { ignores: ['build', 'dist', 'web/generated', 'demo/built'] },
  js.configs.recommended,
  {
    files: ['web/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { tscompat },
    rules: {
      'tscompat/tscompat': ['error', { browserslist }],
      'no-restricted-properties': ['error', ...newerMembers()],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  // Its types are checked where its test builds it.
  { files: ['tests/example-kind/**/*.ts'], extends: [typescript.configs.recommended] },
  // This parser counts a tag as a use of its variable.
  { files: ['**/*.jsx'], languageOptions: { parser: typescript.parser } },
  { files: ['tools/**', '*.js'], languageOptions: { globals: globals.node } },
  { files: ['demo/**', 'tools/demo-art/**'], languageOptions: { globals: globals.browser } },
  {
    // Tests hold functions that run in a page, where these four are defined.
    files: ['tests/**'],
    languageOptions: {
      globals: { ...globals.node, ...globals.browser, q: false, t: false, r: false, bench: false },
    },
  },
);
