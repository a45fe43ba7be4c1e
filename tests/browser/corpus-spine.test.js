// The corpus's Spine files, against the pictures of Spine's own plug-in for PixiJS.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { corpus, readJson } from './support/corpus.js';
import { testAgainstPlugIn } from './support/spine-reference.js';

// These show nothing without a skin.
const SKINS = {
  'mix-and-match-pro.json': [
    'skin-base',
    'nose/short',
    'eyes/violet',
    'hair/brown',
    'clothes/hoodie-orange',
    'legs/pants-jeans',
    'accessories/bag',
    'accessories/hat-red-yellow',
  ],
  'chibi-stickers.skel': ['spineboy'],
};

const cases = readJson('more.json').filter(({ kind }) => kind === 'spine');
assert.ok(cases.length > 0, 'The corpus has no Spine files.');
for (const { files } of cases) {
  const named = (pattern) => files.map(({ file }) => file).filter((file) => pattern.test(file));
  const [atlas] = named(/\.atlas$/);
  const [, packedAt = 1] = /scale: *([\d.]+)/.exec(readFileSync(join(corpus, atlas), 'utf8')) ?? [];
  for (const skeleton of named(/\.(json|skel)$/)) {
    const [version] = /4\.\d(?=\.\d)/.exec(readFileSync(join(corpus, skeleton), 'latin1'));
    testAgainstPlugIn(skeleton, version, {
      skeleton: `/corpus/${skeleton}`,
      atlas: `/corpus/${atlas}`,
      skins: SKINS[skeleton.split('/').at(-1)],
      scale: 1.25 * packedAt,
    });
  }
}
