// An esbuild plugin. The plist package's parser of XML also brings those of binary and OpenStep
// lists, which are more than half of it. We fetch the first by itself, and never want the second.
import { join } from 'node:path';
import { root } from './shell.js';

const UNUSED = 'const unused = () => { throw new Error("it is not XML"); };';

const fileOfPlist = (name) => join(root, 'node_modules', 'plist', 'dist', name);

export const splitPlist = {
  name: 'split-plist',
  setup(build) {
    build.onResolve({ filter: /^plist$/ }, ({ importer }) => {
      const file = importer.endsWith('binary-plist.ts') ? 'parse-binary.js' : 'parse.browser.js';
      return { path: fileOfPlist(file) };
    });
    build.onResolve({ filter: /^plist-over-xml$/ }, () => ({ path: fileOfPlist('parse-xml.js') }));
    build.onResolve({ filter: /^\.\/parse-(binary|openstep)\.js$/ }, ({ importer }) =>
      importer.endsWith('parse-xml.js') ? { path: 'unused', namespace: 'plist' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'plist' }, () => ({
      contents: `${UNUSED} export { unused as parseBinary, unused as parseOpenStep };`,
    }));
  },
};
