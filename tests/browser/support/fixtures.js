// Atlases and images for the loader tests, made here so that they need no corpus.
import { build, buildBinary } from 'plist';
import { PNG } from 'pngjs';

export function png(width, height, colorAt) {
  const image = new PNG({ width, height });
  for (let i = 0; i < width * height; i++)
    image.data.set(colorAt(i % width, Math.floor(i / width)), i * 4);
  return PNG.sync.write(image);
}

const [R, G, B] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];

/** A blue texel, and to its right a red texel above a green one. */
export const SHEET = png(2, 2, (x, y) => (x === 0 ? B : [R, G][y]));

export const rect = (x, y, w, h) => ({ x, y, w, h });

/** Upright, "épée" is red then green, and lies at 1, 2 in a source of 4 by 3. */
export const FRAMES = {
  blue: { frame: rect(0, 0, 1, 1) },
  épée: {
    frame: rect(1, 0, 2, 1),
    rotated: true,
    spriteSourceSize: rect(1, 2, 2, 1),
    sourceSize: { w: 4, h: 3 },
  },
};

export function jsonAtlas(meta = {}, rest = {}) {
  return JSON.stringify(
    { frames: FRAMES, meta: { image: 'sheet.png', ...meta }, ...rest },
    null,
    1,
  );
}

export function plistAtlas(metadata = {}, binary = false) {
  const frames = {
    blue: { textureRect: '{{0,0},{1,1}}', aliases: ['sky'] },
    épée: {
      textureRect: '{{1,0},{2,1}}',
      textureRotated: true,
      spriteOffset: '{0,-1}',
      spriteSourceSize: '{4,3}',
    },
  };
  const atlas = { frames, metadata: { format: 3, textureFileName: 'sheet.png', ...metadata } };
  return binary ? Buffer.from(buildBinary(atlas)) : build(atlas);
}
