// Runs in the page. It checks a bitmap font's drawing against its pages, by Canvas 2D.

/** Every printable glyph at its own size, each in a cell of a grid. Returns the worst difference. */
export async function compareGlyphs(font, pageUrls) {
  const images = await Promise.all(
    pageUrls.map(async (url) => {
      const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
      return createImageBitmap(await (await fetch(url)).blob(), options);
    }),
  );
  const glyphs = [...font.glyphs].filter(
    ([code, { width }]) => code > 32 && code !== 127 && width > 0,
  );
  const cell = 2 * Math.ceil(Math.max(...glyphs.map(([, one]) => Math.max(one.width, one.height))));
  const side = cell * Math.ceil(Math.sqrt(glyphs.length));
  const renderer = await t.renderer({ width: side, height: side, resolution: 1 });
  const reference = t.canvas(side, side, (context) =>
    glyphs.forEach(([code, { x, y, width, height, xoffset, yoffset, page }], i) => {
      const [left, top] = [((i * cell) % side) + 4, cell * Math.floor((i * cell) / side) + 4];
      const text = String.fromCodePoint(code);
      renderer.scene.addChild(new q.Label({ font, text, x: left - xoffset, y: top - yoffset }));
      context.drawImage(images[page], x, y, width, height, left, top, width, height);
    }),
  );
  const actual = renderer.readPixels();
  const expected = reference.getContext('2d').getImageData(0, 0, side, side);
  return font.distanceField
    ? compareField(actual, expected, font.distanceField)
    : t.difference(actual, expected);
}

/** Each pixel's coverage should be its distance from the edge, plus a half. */
function compareField(actual, { data }, { range }) {
  const depthAt = (i) => Math.min(data[i + 3], data.slice(i, i + 3).sort()[1]) / 255;
  // The first glyph's corner is outside its letter.
  const isInverted = depthAt(4 * (4 * actual.width + 4)) > 0.5;
  let worst = 0;
  for (let i = 0; i < data.length; i += 4) {
    const distance = (depthAt(i) - 0.5) * (isInverted && data[i + 3] > 0 ? -range : range);
    const coverage = Math.max(0, Math.min(1, distance + 0.5));
    worst = Math.max(worst, Math.abs(255 * coverage - actual.data[i + 3]));
  }
  return worst;
}
