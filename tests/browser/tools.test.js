// The project's own scripts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ESLint } from 'eslint';
import { layerViolations } from '../../tools/lib/layers.js';
import { makeReference, REFERENCE } from '../../tools/lib/reference.js';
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
  assert.ok(!allowed('src/unknown/a.cpp', '<vector>'));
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
  const refused = messages.filter(({ message }) => /safari 16\.4/i.test(message));
  assert.deepEqual(
    refused.map(({ line, message }) => [line, /canParse|any|checkVisibility/.exec(message)[0]]),
    [
      [2, 'canParse'],
      [2, 'any'],
      [2, 'checkVisibility'],
    ],
  );
});

test('the reference is what the types give now', () => {
  assert.ok(readFileSync(REFERENCE, 'utf8') === makeReference(), 'Run `npm run reference`.');
});
