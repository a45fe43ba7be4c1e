// The corpus's emitters, against their manifest and against what their editor would draw.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse } from 'plist';
import { PNG } from 'pngjs';
import { cases, corpus } from './support/corpus.js';
import { pageTest } from './support/harness.js';

const BLENDING = {
  '770,1': ['add', null],
  '770,771': ['normal', null],
  '1,771': ['normal', null],
  '775,1': ['normal', { src: 'one-minus-dst', dst: 'one' }],
};

/** Straight RGBA. The corpus's TIFFs are uncompressed, with their pixels after an 8-byte header. */
function texturePixels(entry, { textureEmbedded, textureFormat, textureFileName, textureSize }) {
  const file = join(corpus, entry);
  const bytes = textureEmbedded
    ? gunzipSync(Buffer.from(parse(readFileSync(file, 'utf8')).textureImageData, 'base64'))
    : readFileSync(join(file, '..', textureFileName));
  if (textureFormat === 'png') return [...PNG.sync.read(bytes).data];
  return [...bytes.subarray(8, 8 + 4 * textureSize[0] * textureSize[1])];
}

async function run([url, pixels]) {
  const config = await q.loadParticles(url);
  const { width, height } = config.texture;
  const expected = new ImageData(new Uint8ClampedArray(pixels), width, height);
  const difference = t.difference(await t.picture(config.texture), expected);

  const renderer = await t.renderer({ width: 320, height: 320, background: 'black' });
  const system = renderer.scene.addChild(new q.ParticleSystem({ config, seed: 1, x: 160, y: 160 }));
  let [most, lit] = [0, 0];
  for (let frame = 1; frame <= 300; frame++) {
    renderer.advance(1 / 60);
    most = Math.max(most, system.particleCount);
    if (![3, 60].includes(frame)) continue;
    lit += renderer.readPixels().data.filter((value, i) => i % 4 < 3 && value > 8).length;
  }
  const { maxParticles, mode, duration, lifespan } = config;
  return {
    facts: { maxParticles, mode, duration: duration ?? -1, lifespan, textureSize: [width, height] },
    blending: [system.blendMode, system.blendFunction],
    emitting: system.emitting,
    difference,
    most,
    lit,
  };
}

for (const { entry, expect } of cases('particles')) {
  pageTest(entry, async (page) => {
    const found = await page.evaluate(run, [`/corpus/${entry}`, texturePixels(entry, expect)]);
    const { maxParticles, mode, duration, lifespan, textureSize } = expect;
    assert.deepEqual(found.facts, { maxParticles, mode, duration, lifespan, textureSize });
    assert.deepEqual(found.blending, BLENDING[expect.blendFunc]);
    assert.ok(found.difference <= 1, `Its texture differs by ${found.difference}.`);
    assert.equal(found.emitting, duration < 0);
    assert.ok(found.most > maxParticles / 4 && found.most <= maxParticles, `${found.most} lived.`);
    assert.ok(found.lit > 100, `${found.lit} channels were lit.`);
  });
}
