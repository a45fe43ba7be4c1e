// The corpus's atlases, images and fonts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { differenceFromFrame, readReference } from './support/atlas-reference.js';
import { cases, corpus, readJson } from './support/corpus.js';
import { pageTest } from './support/harness.js';

async function describeAtlas(url) {
  const atlas = (globalThis.atlas = await q.loadAtlas(url));
  globalThis.renderer = await t.renderer();
  const nameOf = (frame) => atlas.names.find((name) => atlas.get(name) === frame);
  return {
    names: atlas.names,
    animations: Object.entries(atlas.animations).map(([name, list]) => [name, list.map(nameOf)]),
    milliseconds: atlas.names.reduce((sum, name) => sum + atlas.get(name).duration * 1000, 0),
  };
}

/** Draws a frame with a texel to a pixel, and with half-pixel trims moved onto the grid. */
function drawFrame({ name, scale, frame }) {
  const { atlas, renderer } = globalThis;
  const texture = atlas.get(name);
  const sprite = renderer.scene.addChild(new q.Sprite({ texture }));
  const pivot = { x: sprite.anchorX, y: sprite.anchorY };
  const [x, y] = frame.trimOffset.map((offset) => Math.floor(offset) - offset);
  Object.assign(sprite, { x, y, scale, anchor: 0 });
  renderer.resize(...frame.sourceSize);
  const { data } = renderer.readPixels();
  sprite.destroy();
  const size = [texture.width * scale, texture.height * scale];
  return {
    size,
    pivot,
    duration: texture.duration,
    pixels: new Uint8Array(data.buffer).toBase64(),
  };
}

function checkAgainstManifest(reference, expect) {
  const all = [...reference.frames.values()];
  const trimmed = all.filter((f) => f.w !== f.sourceSize[0] || f.h !== f.sourceSize[1]);
  assert.deepEqual(
    [
      all.length,
      all.filter((f) => f.rotated).length,
      trimmed.length,
      [reference.sheet.width, reference.sheet.height],
    ],
    [expect.frameCount, expect.rotatedCount, expect.trimmedCount, expect.imageSizes[0]],
  );
}

function checkAnimations({ names, animations, milliseconds }, expect) {
  assert.equal(Math.round(milliseconds), expect.totalDurationMs ?? 0);
  if (!expect.frameTags) {
    const lengths = Object.fromEntries(animations.map(([name, list]) => [name, list.length]));
    assert.deepEqual(lengths, expect.animations ?? {});
    return;
  }
  const expected = expect.frameTags.map(({ name, from, to, direction }) => {
    const forward = names.slice(from, to + 1);
    const back = forward.toReversed();
    return [
      name,
      { forward, reverse: back, pingpong: [...forward, ...back.slice(1, -1)] }[direction],
    ];
  });
  assert.deepEqual(
    animations.map(([name, list]) => [name.replace(' (2)', ''), list]),
    expected,
  );
}

for (const { entry, expect } of cases('atlas')) {
  pageTest(entry, async (page) => {
    const reference = readReference(join(corpus, entry), expect.images[0]);
    checkAgainstManifest(reference, expect);
    const atlas = await page.evaluate(describeAtlas, `/corpus/${entry}`);
    assert.equal(atlas.names.length, expect.frameCountAllPacks ?? expect.frameCount);
    checkAnimations(atlas, expect);

    for (const [name, read] of reference.frames) {
      // Where the manifest describes a frame, its figures are the ones that count.
      const listed = expect.frames[name];
      const frame = { ...read, ...listed };
      for (const alias of [name, ...(listed?.aliases ?? [])]) {
        const drawn = await page.evaluate(drawFrame, {
          name: alias,
          scale: expect.scale ?? 1,
          frame,
        });
        const pixels = Buffer.from(drawn.pixels, 'base64');
        assert.deepEqual(drawn.size, frame.sourceSize, alias);
        assert.equal(
          differenceFromFrame(pixels, frame.sourceSize[0], reference.sheet, frame),
          0,
          alias,
        );
        if (!listed) continue;
        assert.deepEqual(drawn.pivot, listed.anchor ?? listed.pivot ?? { x: 0, y: 0 }, alias);
        assert.equal(drawn.duration, listed.duration ? listed.duration / 1000 : null, alias);
      }
    }
  });
}

/** Straight RGBA from the corpus or from another PNG decoder. Null for JPEG and WebP. */
function referencePixels({ entry, reference }) {
  if (reference) {
    const values = readJson(reference.file);
    return values.some((value) => value > 255)
      ? values.map((value) => Math.round(value / 257))
      : values;
  }
  return entry.includes('/png-')
    ? [...PNG.sync.read(readFileSync(join(corpus, entry))).data]
    : null;
}

async function compareImage([url, pixels]) {
  const texture = await q.loadTexture(url);
  const { width, height } = texture;
  const drawn = await t.picture(texture);
  let expected;
  if (pixels) {
    expected = new ImageData(new Uint8ClampedArray(pixels), width, height);
  } else {
    const element = Object.assign(new Image(), { src: url });
    await element.decode();
    expected = t
      .canvas(width, height, (c) => c.drawImage(element, 0, 0))
      .getContext('2d')
      .getImageData(0, 0, width, height);
  }
  const hasAlpha = drawn.data.some((value, i) => i % 4 === 3 && value < 255);
  return { width, height, hasAlpha, difference: t.difference(drawn, expected) };
}

for (const image of cases('image')) {
  pageTest(image.entry, async (page) => {
    const { difference, ...found } = await page.evaluate(compareImage, [
      `/corpus/${image.entry}`,
      referencePixels(image),
    ]);
    const { width, height, hasAlpha } = image.expect;
    assert.deepEqual(found, { width, height, hasAlpha });
    // Decoders may cut 16 bits to 8 by rounding or by dropping the low byte.
    assert.ok(difference <= (/16/.test(image.entry) ? 1 : 0), `It differs by ${difference}.`);
  });
}

async function describeFont([url, distanceField, { glyphs, pages, sampleKerning = [] }]) {
  const { compareGlyphs } = await import('/support/font-reference.js');
  const font = await q.loadBitmapFont(url, { distanceField });
  const pair = new q.Label({ font, text: String.fromCodePoint(...sampleKerning.slice(0, 2)) });
  const advance = (code) => font.glyphs.get(code)?.xadvance ?? 0;
  return {
    glyphCount: font.glyphs.size,
    pairs: [...font.kerning.values()].reduce((sum, seconds) => sum + seconds.size, 0),
    lineHeight: font.lineHeight,
    base: font.base,
    glyphs: Object.fromEntries(
      Object.keys(glyphs).map((code) => [code, font.glyphs.get(Number(code))]),
    ),
    kerning: pair.width - advance(sampleKerning[0]) - advance(sampleKerning[1]),
    field: font.distanceField,
    difference: await compareGlyphs(
      font,
      pages.map((page) => new URL(page, new URL(url, location.href))),
    ),
  };
}

for (const { entry, traits, expect } of cases('font')) {
  pageTest(entry, async (page) => {
    const undeclared = /(m?sdf)[\w-]*-not-declared/.exec(traits.join())?.[1];
    const { difference, field, ...found } = await page.evaluate(describeFont, [
      `/corpus/${entry}`,
      undeclared,
      expect,
    ]);
    // Glyphs that the file measures from the baseline are given from the top of the line.
    const shift = expect.glyphs[65].yoffset < -expect.base / 2 ? expect.base : 0;
    // The top half of this one's image is another font, and only the bottom half spells words.
    const part = entry.endsWith('geneva-32.fnt') ? 128 : 0;
    const glyphs = Object.entries(expect.glyphs).map(([code, one]) => [
      code,
      { ...one, y: one.y + part, yoffset: one.yoffset + shift },
    ]);
    assert.deepEqual(found, {
      glyphCount: expect.glyphCount,
      pairs: expect.distinctKerningPairs ?? expect.kerningCount,
      lineHeight: expect.lineHeight,
      base: expect.base,
      glyphs: Object.fromEntries(glyphs),
      kerning: expect.sampleKerning?.[2] ?? 0,
    });
    if (!undeclared) assert.deepEqual(field, expect.distanceField ?? null);
    // A field magnifies the rounding of a page's levels by its range.
    assert.ok(difference <= (field ? 2 * field.range : 1), `It differs by ${difference}.`);
  });
}
