// Loaded by the test page. It puts the package on `q` and these helpers on `t`.
import * as quadrille from '/dist/index.js';

/** A renderer of a fixed size, with the loop off unless asked for. */
function renderer(options) {
  return quadrille.createRenderer({ width: 32, height: 32, autoStart: false, ...options });
}

function canvas(width, height, paint) {
  const element = Object.assign(document.createElement('canvas'), { width, height });
  // In software, so that references do not depend on the GPU's JPEG and blending paths.
  paint(element.getContext('2d', { willReadFrequently: true }));
  return element;
}

function solidCanvas(color, width = 4, height = width) {
  return canvas(width, height, (context) => {
    context.fillStyle = color;
    context.fillRect(0, 0, width, height);
  });
}

function solid(...args) {
  return quadrille.Texture.from(solidCanvas(...args));
}

function box(parent, color, properties) {
  return parent.addChild(new quadrille.Sprite({ texture: solid(color), ...properties }));
}

/** One pixel of a new frame, or of an ImageData, as 'r,g,b,a'. */
function pixel(source, x, y) {
  const image = source instanceof ImageData ? source : source.readPixels();
  const at = (y * image.width + x) * 4;
  return image.data.slice(at, at + 4).join();
}

function premultiplied({ data }) {
  return data.map((value, i) => (i % 4 === 3 ? value : Math.round((value * data[i | 3]) / 255)));
}

/** The largest difference of any premultiplied channel. */
function difference(a, b) {
  if (a.width !== b.width || a.height !== b.height) return Infinity;
  const expected = premultiplied(b);
  return premultiplied(a).reduce(
    (most, value, i) => Math.max(most, Math.abs(value - expected[i])),
    0,
  );
}

/** What `action` throws or rejects with, as 'CODE: message'. */
async function failure(action) {
  try {
    await action();
    return 'no error';
  } catch (error) {
    return `${error instanceof quadrille.QuadrilleError ? error.code : error.name}: ${error.message}`;
  }
}

/** A list that gains 'CODE: message' for each of the renderer's error events. */
function errors(view) {
  const list = [];
  view.on('error', (error) => list.push(`${error.code}: ${error.message}`));
  return list;
}

/** A row of a new frame, as a letter for each pixel: r, g, b, w, k, . for clear and ? otherwise. */
function row(source, y, length) {
  const image = source instanceof ImageData ? source : source.readPixels();
  const letters = {
    '255,0,0': 'r',
    '0,255,0': 'g',
    '0,0,255': 'b',
    '255,255,255': 'w',
    '0,0,0': 'k',
  };
  return Array.from({ length }, (_, x) => {
    const [, color, alpha] = /(.*),(.*)/.exec(pixel(image, x, y));
    return alpha === '0' ? '.' : (alpha === '255' && letters[color]) || '?';
  }).join('');
}

/** A sharp texture from rows of the same letters. */
function art(...rows) {
  const colors = { r: 'red', g: 'lime', b: 'blue', w: 'white', k: 'black', '.': '#0000' };
  const paint = (context) =>
    rows.forEach((letters, y) =>
      [...letters].forEach((letter, x) => {
        context.fillStyle = colors[letter];
        context.fillRect(x, y, 1, 1);
      }),
    );
  return quadrille.Texture.from(canvas(rows[0].length, rows.length, paint), { filter: 'nearest' });
}

async function frames(count) {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

function event(source, type) {
  return new Promise((resolve) => source.on(type, (value) => setTimeout(resolve, 0, value)));
}

/** Loses the renderer's context, and waits until it is back. */
async function loseContext(view) {
  const extension = view.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  extension.loseContext();
  await event(view, 'contextlost');
  extension.restoreContext();
  await event(view, 'contextrestored');
}

/** Draws a texture alone, with its top left at the origin. */
async function picture(texture, properties) {
  const view = await renderer({ width: texture.width, height: texture.height });
  view.scene.addChild(new quadrille.Sprite({ texture, anchor: 0, ...properties }));
  const image = view.readPixels();
  view.destroy();
  return image;
}

async function pixelsAt(url) {
  const bitmap = await createImageBitmap(await (await fetch(url)).blob());
  const { width, height } = bitmap;
  const canvas = t.canvas(width, height, (context) => context.drawImage(bitmap, 0, 0));
  return canvas.getContext('2d').getImageData(0, 0, width, height);
}

function seeded(seed) {
  const next = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const whole = (count) => Math.floor(next() * count);
  return { whole, among: (list) => list[whole(list.length)] };
}

globalThis.q = quadrille;
globalThis.t = {
  renderer,
  canvas,
  solidCanvas,
  solid,
  box,
  pixel,
  premultiplied,
  difference,
  failure,
  errors,
  row,
  art,
  frames,
  event,
  loseContext,
  picture,
  pixelsAt,
  seeded,
};
