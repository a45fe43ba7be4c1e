// Builds React's reconciler as one module, which both builds share. The app's bundler picks its
// development or production half by NODE_ENV, as it does for React.
import { join } from 'node:path';
import { rolldown } from 'rolldown';
import { esmExternalRequirePlugin } from 'rolldown/plugins';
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

const linearPlacement = {
  name: 'linear-placement',
  transform(code, id) {
    if (!/react-reconciler\.(development|production)\.js$/.test(id)) return null;
    if (!code.includes(SEARCH)) throw new Error(`${id} no longer has: ${SEARCH}`);
    return code.replace(SEARCH, SEARCH_ONCE);
  },
};

/** Returns the paths of the files that went into it. */
export async function bundleReconciler() {
  const bundler = await rolldown({
    input: join(root, 'web', 'react', 'react-reconciler.ts'),
    plugins: [esmExternalRequirePlugin({ external: ['react'] }), linearPlacement],
    transform: { define: { 'process.env.NODE_ENV': 'process.env.NODE_ENV' } },
    checks: { pluginTimings: false },
  });
  const { output } = await bundler.write({ file: join(root, 'dist', 'modules', NAME) });
  await bundler.close();
  return [...output[0].moduleIds];
}
