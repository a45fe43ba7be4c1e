// A Raster as an <img>, in which a browser runs no script and fetches nothing. It stays a vector
// there, so one that has been decoded can be drawn at any scale within a frame.
import { snapshot } from '../../../core/textures/snapshot.js';
import { Texture } from '../../../core/textures/texture.js';
import type { Raster } from '../reader/drawing.js';
import { type Box, boxAt, heightOf, intersection, widthOf } from '../reader/geometry.js';
import { SVG_NAMESPACE } from '../reader/references.js';

// The longer side of the <img>. Browsers lay it out in whole pixels, and its text at that scale.
const IMAGE_SIDE = 512;

const scaleToFit = (box: Box): number => IMAGE_SIDE / Math.max(widthOf(box), heightOf(box));

/** A part of a source, as pixels. Clones that are seen alike share one. */
export interface Picture {
  source: RasterSource;
  texture: Texture;
  area: Box;
  scaleX: number;
  scaleY: number;
  users: number;
}

export interface RasterSource {
  image: HTMLImageElement;
  /** What the image shows of the raster's space. */
  frame: Box;
  /** The part of that which has ink. */
  ink: Box;
  /** Those in use, by `scaleKey`. */
  pictures: Map<number, Picture[]>;
}

/** A small integer, so that looking it up allocates nothing. */
export const scaleKey = (seen: { scaleX: number; scaleY: number }): number =>
  Math.round(1e4 * Math.log(seen.scaleX * seen.scaleY)) | 0;

/** In the file's own colours. */
export const sources = new WeakMap<Raster, RasterSource>();

let scratch: OffscreenCanvasRenderingContext2D | undefined;

function draw(
  { image, frame }: RasterSource,
  area: Box,
  width: number,
  height: number,
): OffscreenCanvasRenderingContext2D {
  const context = (scratch ??= new OffscreenCanvas(1, 1).getContext('2d', {
    willReadFrequently: true,
  })!);
  Object.assign(context.canvas, { width, height });
  context.scale(width / widthOf(area), height / heightOf(area));
  context.translate(frame.left - area.left, frame.top - area.top);
  context.scale(widthOf(frame) / image.width, heightOf(frame) / image.height);
  context.drawImage(image, 0, 0);
  return context;
}

function findInk(source: RasterSource): Box {
  const { frame } = source;
  const unit = 1 / scaleToFit(frame);
  const [width, height] = [Math.ceil(widthOf(frame) / unit), Math.ceil(heightOf(frame) / unit)];
  const area = boxAt(frame.left, frame.top, width * unit, height * unit);
  const { data } = draw(source, area, width, height).getImageData(0, 0, width, height);
  let [left, top, right, bottom] = [width, height, -1, -1];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * width + x) + 3] === 0) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  // What left no mark at this size may still show under a zoom.
  if (right < 0) return frame;
  const margin = 4;
  const [x, y] = [frame.left + (left - margin) * unit, frame.top + (top - margin) * unit];
  return boxAt(
    x,
    y,
    (right - left + 2 * margin + 1) * unit,
    (bottom - top + 2 * margin + 1) * unit,
  );
}

/** `css` has the program's colours. The element `svg svg` is around all of the raster. */
export async function decode(raster: Raster, css = ''): Promise<RasterSource> {
  const { reach, viewport, markup, scale = scaleToFit(reach) } = raster;
  // With a pixel to spare on each side, the image's own edge cuts no soft edge of its content.
  const [width = 1, height = 1] = [widthOf(reach), heightOf(reach)].map(
    (side) => Math.ceil(side * scale) + 2,
  );
  const frame = boxAt(reach.left - 1 / scale, reach.top - 1 / scale, width / scale, height / scale);
  const text =
    `<svg xmlns="${SVG_NAMESPACE}" width="${width}" height="${height}">` +
    `<style>${css.replace(/[<&]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</style>` +
    `<g transform="scale(${scale}) translate(${-frame.left} ${-frame.top})">` +
    `<svg width="${viewport.width}" height="${viewport.height}" overflow="visible">${markup}</svg></g></svg>`;
  const image = new Image(width, height);
  // From a blob, one with a <foreignObject> would taint the canvas.
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode().catch((cause: unknown) => {
    throw new SyntaxError(
      'the browser could not draw a part of it. Open it in the browser to see why',
      { cause },
    );
  });
  return { image, frame, ink: frame, pictures: new Map() };
}

export async function decodeSource(raster: Raster): Promise<void> {
  const source = await decode(raster);
  if (raster.isLoose) source.ink = intersection(findInk(source), source.frame);
  sources.set(raster, source);
}

/** `area` is a whole number of pixels at this scale. */
export function makePicture(
  source: RasterSource,
  area: Box,
  scaleX: number,
  scaleY: number,
): Picture {
  const { canvas } = draw(
    source,
    area,
    Math.round(widthOf(area) * scaleX),
    Math.round(heightOf(area) * scaleY),
  );
  const texture = Texture.$own(snapshot(canvas), [0, 0, false, true], true);
  Object.assign(canvas, { width: 1, height: 1 });
  const picture = { source, texture, area, scaleX, scaleY, users: 0 };
  const key = scaleKey(picture);
  source.pictures.set(key, [...(source.pictures.get(key) ?? []), picture]);
  return picture;
}

export function destroyPicture(picture: Picture): void {
  const { pictures } = picture.source;
  const key = scaleKey(picture);
  const others = pictures.get(key)!.filter((each) => each !== picture);
  if (others.length > 0) pictures.set(key, others);
  else pictures.delete(key);
  picture.texture.destroy();
}
