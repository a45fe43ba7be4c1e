// Builds React's reconciler as one module, which both builds share. The app's bundler picks its
// development or production half by NODE_ENV, as it does for React.
import { join } from 'node:path';
import { rolldown } from 'rolldown';
import { root } from './shell.js';

const NAME = 'react-reconciler.js';

/** The app installs these. */
export const isReact = (path) => path === 'react' || path === 'react-dom';

/** Points the modules in dist/modules/BUILD/react at it. */
export const sharedReconciler = {
  name: 'shared-reconciler',
  resolveId: (path) => (path === `./${NAME}` ? { id: `../../${NAME}`, external: true } : null),
};

// To place a child, React searches for the next sibling that stays put, which is quadratic when a
// list is reversed or filled. A sibling that is placed too has the same answer, so it is handed on.
const SEARCH = 'function getHostSibling(fiber) {';
const SEARCH_ONCE = `var nextPlaced = null, nextAnswer = null;
  ${SEARCH}
    var answer = fiber === nextPlaced ? nextAnswer : searchHostSibling(fiber);
    nextPlaced = null !== fiber.sibling && fiber.sibling.flags & 2 ? fiber.sibling : null;
    nextAnswer = nextPlaced && answer;
    return answer;
  }
  function searchHostSibling(fiber) {`;

// Before 19.3, React's transitions have no `types`.
const TYPES = '= transition.types;';

const PATCHES = { [SEARCH]: SEARCH_ONCE, [TYPES]: '= transition.types ?? null;' };

const patched = {
  name: 'patched',
  transform(code, id) {
    if (!/react-reconciler\.(development|production)\.js$/.test(id)) return null;
    for (const [text, replacement] of Object.entries(PATCHES)) {
      if (!code.includes(text)) throw new Error(`${id} no longer has: ${text}`);
      code = code.replace(text, replacement);
    }
    return code;
  },
};

/** Turns its `require('react')` into an import. webpack refuses Rolldown's own way. */
const importedReact = {
  name: 'imported-react',
  resolveId(path, importer) {
    if (path !== 'react') return null;
    return importer === '\0react' ? { id: path, external: true } : '\0react';
  },
  load: (id) => (id === '\0react' ? "export * from 'react';" : null),
};

/** Returns the paths of the files that went into it. */
export async function bundleReconciler() {
  const bundler = await rolldown({
    input: join(root, 'web', 'react', 'react-reconciler.ts'),
    plugins: [importedReact, patched],
    transform: { define: { 'process.env.NODE_ENV': 'process.env.NODE_ENV' } },
    checks: { pluginTimings: false },
  });
  const { output } = await bundler.write({ file: join(root, 'dist', 'modules', NAME) });
  await bundler.close();
  return [...output[0].moduleIds];
}
