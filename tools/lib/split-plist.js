// An esbuild plugin. The plist package's parser of XML also brings those of binary and OpenStep
// lists, which are more than half of it. We fetch the first by itself, and never want the second.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './shell.js';

const UNUSED = 'const unused = () => { throw new Error("it is not XML"); };';
const folder = join(root, 'node_modules', 'plist', 'dist');

export const splitPlist = {
  name: 'split-plist',
  setup(build) {
    build.onResolve({ filter: /^plist(-over-xml)?$/ }, ({ path, importer }) => {
      if (path !== 'plist') return { path: join(folder, 'parse-xml.js'), suffix: '?worker' };
      if (!importer.endsWith('binary-plist.ts')) return { path: join(folder, 'parse.browser.js') };
      return { path: join(folder, 'parse-binary.js'), suffix: '?binary' };
    });
    build.onResolve({ filter: /^\.\// }, ({ path, importer, pluginData }) => {
      if (dirname(importer) !== folder) return undefined;
      if (/binary|openstep/.test(path)) return { path: `unused${pluginData}`, namespace: 'plist' };
      return { path: join(folder, path), suffix: pluginData };
    });
    // A page fetches one of the three, so each has its own copy of what they share, and is one file.
    build.onLoad({ filter: /plist.dist/ }, ({ path, suffix }) => ({
      contents: readFileSync(path),
      pluginData: suffix,
    }));
    build.onLoad({ filter: /./, namespace: 'plist' }, () => ({
      contents: `${UNUSED} export { unused as parseBinary, unused as parseOpenStep };`,
    }));
  },
};
