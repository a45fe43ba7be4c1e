// An esbuild plugin. We always hand Emscripten's glue its wasm, but it does not know that, and keeps
// its own ways of finding and fetching one. Saying so lets the minifier drop them, and with them
// addresses that the bundlers of our users would try to follow.
import { readFileSync } from 'node:fs';

export const trimGlue = {
  name: 'trim-glue',
  setup(build) {
    build.onLoad({ filter: /bindings.quadrille\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8')
        .replace('if(Module["instantiateWasm"])', 'if(true)')
        .replace('if(ENVIRONMENT_IS_WEB||ENVIRONMENT_IS_WORKER)', 'if(false)'),
    }));
  },
};
