// Builds the demo's React example into demo/built, from dist/ as it stands.
import { join } from 'node:path';
import { build } from 'vite';
import { root } from './shell.js';

export async function buildWhiteboard() {
  await build({
    root: join(root, 'demo'),
    base: './',
    configFile: false,
    logLevel: 'warn',
    build: {
      outDir: 'built',
      chunkSizeWarningLimit: 1500,
      rolldownOptions: {
        input: join(root, 'demo', 'whiteboard', 'main.jsx'),
        preserveEntrySignatures: 'allow-extension',
        output: { entryFileNames: '[name].js' },
      },
    },
  });
}
