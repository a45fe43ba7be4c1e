// The project's own scripts.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ESLint } from 'eslint';
import { describeConstants } from '../../tools/lib/generate.js';
import { importViolations, readWebSources } from '../../tools/lib/import-rules.js';
import { layerViolations } from '../../tools/lib/layers.js';
import { root } from '../../tools/lib/shell.js';
import { isNewEnough } from '../../tools/lib/toolchain.js';

test('the include rules refuse what the architecture forbids', () => {
  const allowed = (file, include) => layerViolations(file, `#include ${include}\n`).length === 0;
  assert.ok(allowed('src/batch/a.h', '"forward/model.h"'));
  assert.ok(allowed('src/gfx/a.cpp', '<GLES3/gl3.h>'));
  assert.ok(allowed('bindings/a.cpp', '<emscripten/bind.h>'));
  assert.ok(!allowed('src/forward/a.h', '"scene/node_store.h"'));
  assert.ok(!allowed('src/forward/a.h', '"../scene/node_store.h"'));
  assert.ok(!allowed('src/batch/a.cpp', '<GLES3/gl3.h>'));
  assert.ok(!allowed('src/scene/a.cpp', '<nlohmann/json.hpp>'));
  assert.ok(!allowed('src/core/a.cpp', '<emscripten.h>'));
  assert.ok(allowed('src/kinds/text/a.h', '"kinds/text/label.h"'));
  assert.ok(!allowed('src/kinds/text/a.h', '"kinds/shape/shape_builder.h"'));
  assert.ok(!allowed('src/kinds/text/a.h', '"batch/model_batcher.h"'));
  assert.ok(!allowed('src/pipeline/a.cpp', '"kinds/text/label.h"'));
  assert.ok(!allowed('src/unknown/a.cpp', '<vector>'));
});

test('the core and the host may import no kind, even for a type', () => {
  const refused = (file, source) => importViolations({ [`web/${file}`]: source });
  assert.deepEqual(refused('core/a.ts', "import { A } from '../kinds/clip/a.js';"), [
    'web/core/a.ts may not import web/kinds/clip/a.ts',
  ]);
  for (const source of [
    "import type { A } from '../kinds/clip/a.js';",
    "export * from '../kinds/clip/a.js';",
    "const a = () => import('../kinds/clip/a.js');",
    "let a: import('../kinds/clip/a.js').A;",
    "import { A } from '../index.js';",
    "import { A } from '../files/saved-types.js';",
    "import { A } from '#build/saved-kinds.js';",
  ]) {
    assert.equal(refused('core/a.ts', source).length, 1, source);
    assert.equal(refused('host/a.ts', source).length, 1, source);
  }
  assert.deepEqual(refused('kinds/text/a.ts', "import { A } from '../clip/a.js';"), []);
  assert.deepEqual(refused('core/a.ts', "import { A } from '../host/a.js';"), []);
});

test('an import cycle is refused, unless it is only of types', () => {
  const closedBy = (source) =>
    importViolations({
      'web/core/a.ts': "import { b } from './b.js';",
      'web/core/b.ts': "export { b } from '../host/c.js';",
      'web/host/c.ts': source,
    });
  const cycle = 'An import cycle: web/core/a.ts > web/core/b.ts > web/host/c.ts > web/core/a.ts';
  assert.deepEqual(closedBy("import { a } from '../core/a.js';"), [cycle]);
  assert.deepEqual(closedBy("const a = () => import('../core/a.js');"), [cycle]);
  assert.deepEqual(closedBy("import type { A } from '../core/a.js';"), []);
});

test('web/ keeps its import rules', () => {
  const sources = readWebSources();
  assert.deepEqual(importViolations(sources), []);
  sources['web/core/scene/node.ts'] += "import '../../kinds/sprite/sprite.js';";
  assert.match(importViolations(sources).join(), /may not import.*An import cycle/);
});

test('an enum whose binding leaves a gap stops the build', () => {
  const bound = (members) => ({ FillRule: Object.assign(() => {}, { values: {} }, members) });
  assert.equal(
    describeConstants(bound({ even_odd: { value: 1 }, nonzero: { value: 0 } })),
    'export const FILL_RULE_NAMES = ["nonzero","even-odd"] as const;',
  );
  assert.throws(() => describeConstants(bound({ even_odd: { value: 1 } })), /FillRule leaves out/);
});

test('an Emscripten on PATH is used only if it is new enough', () => {
  const banner = (version) => `emcc (Emscripten gcc/clang-like replacement) ${version} (abc)`;
  assert.deepEqual(['3.1.6', '4.0.8', '4.0.9', '4.0.23', '10.0.0'].map(banner).map(isNewEnough), [
    false,
    false,
    true,
    true,
    true,
  ]);
  assert.equal(isNewEnough(''), false);
});

test('the linter refuses an API that one of the oldest browsers lacks', async () => {
  const code = `export const ours = [URL.createObjectURL, [1].with(0, 2)];
    export const newer = [URL.canParse('a'), AbortSignal.any([]), document.body.checkVisibility()];`;
  const [{ messages }] = await new ESLint({ cwd: root }).lintText(code, {
    filePath: 'web/core/points.ts',
  });
  const refused = messages.filter(({ message }) =>
    /(chrome 111|firefox 125|safari 16\.4)/i.test(message),
  );
  assert.deepEqual(
    refused.map(({ line, message }) => [line, /canParse|any|checkVisibility/.exec(message)[0]]),
    [
      [2, 'canParse'],
      [2, 'any'],
      [2, 'checkVisibility'],
    ],
  );
});

test('no shader has a struct, and none that branches on an image samples it implicitly', () => {
  const code = (name) => readFileSync(`${root}/shaders/${name}`, 'utf8').replace(/\/\/.*/g, '');
  const names = readdirSync(`${root}/shaders`);
  const branching = names.filter((name) => code(name).includes('#define Q_READ('));
  assert.deepEqual(branching, ['images.glsl']);
  // The one exception is for a draw of one image, which has no such branch.
  const single = /#if Q_UNITS == 1 && !Q_MIPMAPS && !Q_AREAS\n#define Q_FIRST_TEXEL.*/;
  for (const name of [...branching, 'area.glsl', 'effect.glsl', 'sprite.frag'])
    assert.doesNotMatch(code(name).replace(single, ''), /\btexture\(/, name);
  for (const name of names) assert.doesNotMatch(code(name), /\bstruct\b/, name);
});
