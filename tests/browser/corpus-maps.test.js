// The corpus's Tiled maps, against their manifest and Tiled's own pictures.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cases, corpus } from './support/corpus.js';
import { pageTest } from './support/harness.js';

async function describeMap(url) {
  const map = (globalThis.map = await q.loadTileMap(url));
  const describe = (layer) => {
    const { name, kind, objects, cells } = layer;
    if (kind === 'objects') return { name, type: 'objectgroup', objects: objects.length };
    const sums = { nonEmpty: 0, flipped: 0, gidSum: 0 };
    for (let row = cells.row; row < cells.row + cells.rows; row++) {
      for (let column = cells.column; column < cells.column + cells.columns; column++) {
        const gid = layer.getTile(column, row);
        sums.gidSum += gid;
        sums.nonEmpty += Number(gid > 0);
        sums.flipped += Number(Object.values(layer.getFlips(column, row)).includes(true));
      }
    }
    return { name, type: 'tilelayer', ...sums };
  };
  const layers = map.layers.filter(({ kind }) => kind !== 'group').map(describe);
  return {
    orientation: map.orientation,
    size: [map.columns, map.rows],
    tileSize: [map.tileWidth, map.tileHeight],
    infinite: map.infinite,
    tilesetCount: map.tilesets.length,
    layerCount: layers.length,
    layers,
  };
}

async function compare([{ file, scale, mayShowEditorShapesOf: layers = [] }, fromTemplates]) {
  const { compareMap } = await import('/support/map-reference.js');
  const shapes = globalThis.map.objects.filter(
    ({ layer, node, id }) => layers.includes(layer.name) && (!node || fromTemplates.includes(id)),
  );
  return compareMap(globalThis.map, `/corpus/${file}`, { scale, shapes });
}

for (const { entry, traits, expect, reference } of cases('tiled')) {
  pageTest(entry, async (page) => {
    assert.deepEqual(await page.evaluate(describeMap, `/corpus/${entry}`), expect);
    if (!reference) return;
    // The program that made the pictures reads no templates, and draws a marker in their place.
    const uses = readFileSync(join(corpus, entry), 'utf8').matchAll(/id="(\d+)" template=/g);
    const fromTemplates = [...uses].map(([, id]) => Number(id));
    const { inked, different } = await page.evaluate(compare, [reference, fromTemplates]);
    // Qt picks other texels for what is turned or lies between pixels, and tints soft shadows.
    const isExact = !traits.some((trait) => /^(tile-objects|hex-rotate-120|tint)$/.test(trait));
    assert.ok(inked > 1000);
    assert.ok(different <= (isExact ? 0 : inked / 500), `${different} of ${inked} pixels differ.`);
  });
}
