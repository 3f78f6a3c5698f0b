import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** A folder of the studio may import only those that come before it. */
const FOLDERS = [
  ...['model', 'actions', 'ui', 'shell', 'stage', 'tools', 'viewport', 'tree', 'timeline'],
  ...['inspector', 'character', 'export', 'palette', 'start', 'app'],
];

const oneWay = FOLDERS.slice(0, -1).map((folder, place) => {
  const regex = `^(#|(\\.\\./)+)(${FOLDERS.slice(place + 1).join('|')})(/|$)`;
  const message = `${folder} comes before that folder in eslint.config.js.`;
  return {
    files: [`studio/src/${folder}/**/*.{ts,tsx}`],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
  };
});

export default defineConfig(
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ['*/src/**/*.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    files: ['studio/src/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': hooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  oneWay,
);
