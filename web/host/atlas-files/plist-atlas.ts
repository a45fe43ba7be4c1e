// Cocos property lists. Format 0 has a number for each key, 1 and 2 have rectangles as text, and 3
// renames every key and adds aliases.
import { addFrame, type AtlasFile, type Layout } from './atlas-file.js';
import type { Field, Pair } from './field.js';

const pointOr = (text: Field, missing: Pair): Pair =>
  text.exists ? (text.numbers(2) as Pair) : missing;

// Each format has keys of its own, so a frame shows its format even where `metadata` is missing.
function readLayout(source: Field): Layout {
  let origin: Pair, size: Pair, offset: Pair, whole: Pair;
  if (source.get('x').exists) {
    [origin, size] = [source.pair('x', 'y'), source.pair('width', 'height')];
    offset = [source.get('offsetX').number(0), source.get('offsetY').number(0)];
    // Zwoptex wrote some of these as negative numbers.
    const side = (key: string, axis: number): number =>
      Math.abs(source.get(key).number(size[axis]));
    whole = ['originalWidth', 'originalHeight'].map(side) as Pair;
  } else {
    const rect = source.get('textureRect', 'frame').numbers(4);
    origin = rect.slice(0, 2) as Pair;
    size = pointOr(source.get('spriteSize'), rect.slice(2) as Pair);
    offset = pointOr(source.get('spriteOffset', 'offset'), [0, 0]);
    whole = pointOr(source.get('spriteSourceSize', 'sourceSize'), size);
  }
  if (!whole[0] && !whole[1]) whole = size;
  const [pivotX, pivotUp] = pointOr(source.get('anchor'), [0, 1]);
  return {
    ...{ origin, size, sourceSize: whole, scale: 1, borders: [0, 0, 0, 0] },
    rotated: source.get('textureRotated', 'rotated').flag(),
    // The offset runs from centre to centre with y up, and can land on half a pixel. Where
    // `sourceColorRect` disagrees with it, Cocos follows the offset.
    trimOffset: [(whole[0] - size[0]) / 2 + offset[0], (whole[1] - size[1]) / 2 - offset[1]],
    pivot: [pivotX, 1 - pivotUp],
  };
}

export function isPlistAtlas(root: Field): boolean {
  if (!root.get('frames').isObject || root.get('meta').exists) return false;
  if (root.get('metadata').exists) return true;
  const [first] = root.get('frames').items();
  return (
    typeof first?.get('frame').value === 'string' || !!first?.get('textureRect', 'width').exists
  );
}

export function readPlistAtlas(file: AtlasFile, root: Field): void {
  const metadata = root.get('metadata');
  const format = metadata.get('format');
  if (format.number(0) < 0 || format.number(0) > 3) format.fail('must be 0, 1, 2 or 3');
  file.pages.push({
    // `textureFileName` can lack the -hd suffix that `realTextureFileName` has.
    image: metadata.get('realTextureFileName', 'textureFileName').text(''),
    premultiplied: metadata.get('premultiplyAlpha').flag(),
  });
  for (const source of root.get('frames').items()) {
    const aliases = source
      .get('aliases')
      .items()
      .map((alias) => alias.text());
    addFrame(file, source, readLayout(source), { name: source.key, aliases, duration: 0 });
  }
}
