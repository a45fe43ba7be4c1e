// Packs the game's sprites in rows, as an atlas in TexturePacker's hash format.
import { CAST } from './cast.js';
import { PIECES } from './icons.js';
import { SCENERY } from './scenery.js';

const [WIDTH, HEIGHT] = [2048, 1024];
// Clear texels keep a frame's mipmaps apart from its neighbours'.
const GAP = 8;

export function paintAtlas() {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  // This keeps the canvas off the GPU, where so many small fills are slow.
  const context = canvas.getContext('2d', { willReadFrequently: true });
  const parts = Object.entries({ ...CAST, ...SCENERY, ...PIECES });
  const [frames, animations] = [{}, {}];
  let [x, y, bottom] = [0, 0, 0];
  for (const [name, [left, top, w, h, paint]] of parts.toSorted((a, b) => b[1][3] - a[1][3])) {
    if (x + w > WIDTH) [x, y] = [0, bottom];
    if (y + h > HEIGHT) throw new Error(`There is no room on the sheet for ${name}.`);
    frames[name] = { frame: { x, y, w, h }, pivot: { x: -left / w, y: -top / h } };
    if (/\/\d+$/.test(name)) (animations[name.split('/')[0]] ??= []).push(name);
    context.save();
    context.translate(x - left, y - top);
    paint(context);
    context.restore();
    x += w + GAP;
    bottom = Math.max(bottom, y + h + GAP);
  }
  return {
    image: canvas.toDataURL('image/webp', 0.9),
    atlas: { frames, animations, meta: { image: 'sprites.webp' } },
  };
}
