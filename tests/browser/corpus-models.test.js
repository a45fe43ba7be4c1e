// The corpus's glTF models, against their manifest and against three.js.
import assert from 'node:assert/strict';
import { cases, readJson } from './support/corpus.js';
import { pageTest } from './support/harness.js';

async function examine(url) {
  const { openBoth, compare } = await import('/support/three-reference.js');
  const { model, ours, draw } = await openBoth(url);
  const gl = ours.canvas.getContext('webgl2');
  const drawInstances = gl.drawElementsInstanced.bind(gl);
  let triangles = 0;
  gl.drawElementsInstanced = (mode, count, type, offset, instances) => {
    triangles += instances * (mode === gl.TRIANGLES ? count / 3 : count - 2);
    drawInstances(mode, count, type, offset, instances);
  };
  const pictures = [compare(draw(), 4)];
  const found = { triangles, clips: [] };
  model.animations.forEach((name, i) => {
    model.animation = name;
    found.clips.push({ name, endSeconds: Number(model.duration.toFixed(4)) });
    if (i < 4) pictures.push(compare(draw(i, 0.37 * model.duration), 4));
  });
  return { found, pictures };
}

function assertAlike({ covered, different }) {
  assert.ok(
    covered > 2000 && different <= covered / 200,
    `${different} of ${covered} pixels differ.`,
  );
}

for (const { entry, expect } of cases('gltf')) {
  pageTest(entry, async (page) => {
    const { found, pictures } = await page.evaluate(examine, `/corpus/${entry}`);
    const clips = expect.animationClips.map(({ name, endSeconds }, i) => ({
      name: name ?? `animation ${i}`,
      endSeconds,
    }));
    assert.deepEqual(found, { triangles: expect.triangles, clips });
    pictures.forEach(assertAlike);
  });
}

const packed = readJson('more.json').filter(({ kind }) => kind === 'packed-gltf');
assert.ok(packed.length > 0, 'The corpus has no packed models.');
for (const { entry } of packed) {
  pageTest(entry, async (page) => {
    const { pictures } = await page.evaluate(examine, `/corpus/${entry}`);
    pictures.forEach(assertAlike);
  });
}
