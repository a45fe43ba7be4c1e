// The project's own scripts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { layerViolations } from '../../tools/lib/layers.js';
import { makeReference, REFERENCE } from '../../tools/lib/reference.js';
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

test('the reference is what the types give now', () => {
  assert.ok(readFileSync(REFERENCE, 'utf8') === makeReference(), 'Run `npm run reference`.');
});
