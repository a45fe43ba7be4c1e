// TexturePacker's JSON (hash, array and Phaser's nested form) and Aseprite's, which extends it.
import { readAseprite } from './aseprite.js';
import {
  addAnimation,
  addFrame,
  type AtlasFile,
  bordersAround,
  type Layout,
} from './atlas-file.js';
import type { Field } from './field.js';

function readLayout(source: Field, scale: number): Layout {
  const frame = source.get('frame');
  const origin = frame.pair('x', 'y');
  const size = frame.pair('w', 'h');
  const sourceSize = source.get('sourceSize').pair('w', 'h', size);
  // TexturePacker writes the first for PixiJS, and the second for Phaser.
  const sides = source.get('borders');
  const borders = sides.exists
    ? [...sides.pair('left', 'top'), ...sides.pair('right', 'bottom')]
    : bordersAround(source.get('scale9Borders'), sourceSize);
  if (Math.min(...borders) < 0) sides.fail('must not be negative');
  const trim = source.get('spriteSourceSize');
  const isTrimmed = sourceSize[0] > size[0] || sourceSize[1] > size[1];
  if (!trim.exists && isTrimmed && source.get('trimmed').flag()) trim.fail('is missing');
  return {
    origin,
    size,
    sourceSize,
    scale,
    borders,
    rotated: source.get('rotated').flag(),
    trimOffset: trim.pair('x', 'y', [0, 0]),
    pivot: source.get('anchor', 'pivot').pair('x', 'y', [0, 0]),
  };
}

// `meta.size` is not read: it is often wrong, and the decoded image knows better.
function readPage(file: AtlasFile, frames: Field, meta: Field): void {
  file.pages.push({ image: meta.get('image').text(''), premultiplied: false });
  const scale = meta.get('scale').number(1);
  if (scale < 1e-6) meta.get('scale').fail('must be above zero');
  if (!frames.exists) frames.fail('is missing');
  for (const source of frames.items()) {
    const layout = readLayout(source, scale);
    const name = frames.isObject ? source.key : source.get('filename').text();
    const duration = source.get('duration').number(0) / 1000;
    if (duration < 0) source.get('duration').fail('must not be negative');
    addFrame(file, source, layout, { name, aliases: [], duration });
  }
}

export function readJsonAtlas(file: AtlasFile, root: Field): void {
  const meta = root.get('meta');
  if (root.get('frames').exists) readPage(file, root.get('frames'), meta);
  else for (const page of root.get('textures').items()) readPage(file, page.get('frames'), page);

  const texts = (list: Field): string[] => list.items().map((item) => item.text());
  const lists = root.get('animations');
  for (const list of lists.isObject ? lists.items() : []) {
    addAnimation(file, root, { name: list.key, steps: texts(list) });
  }
  readAseprite(file, root);
  file.relatedFiles = texts(meta.get('related_multi_packs'));
}
