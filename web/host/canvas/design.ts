// Fits a design size to the pixels of a canvas.
import { checkChoice, checkOptions, checkPositive } from '../../core/checks.js';
import type { Bounds } from '../../core/points.js';
import type { Size } from '../../core/textures/images.js';

const FITS = ['contain', 'cover', 'expand', 'integer'] as const;
const MAX_SIDE = 1e6;

/** The size that a scene is laid out for, whatever the screen. */
export interface Design {
  /** The scene's width in its own units. */
  width: number;
  /** The scene's height in its own units. */
  height: number;
  /**
   * `'contain'`, the default, shows all of it between bars, and `'integer'` does so at a whole number
   * of device pixels to a unit. `'cover'` crops it to fill the canvas. `'expand'` lengthens one side.
   */
  fit?: (typeof FITS)[number];
}

/** @internal Where the scene's units lie on a canvas. */
export interface Layout extends Size {
  /** Device pixels to a unit. */
  resolution: number;
  /** The device pixel at the picture's top left, which may be off the canvas. */
  left: number;
  top: number;
  /** The part of the picture that is on the canvas, in units. */
  visible: Readonly<Bounds>;
}

/** @internal */
export function checkDesign(given: Design | null): Readonly<Required<Design>> | null {
  if (given === null) return null;
  const {
    width,
    height,
    fit = 'contain',
  } = checkOptions(given, 'design', ['width', 'height', 'fit']);
  checkChoice(fit, 'design.fit', FITS);
  return Object.freeze({
    width: checkPositive(width, 'design.width', MAX_SIDE),
    height: checkPositive(height, 'design.height', MAX_SIDE),
    fit,
  });
}

/** @internal For a picture that fills the canvas. */
export function fillingLayout(width: number, height: number, resolution: number): Layout {
  const visible = Object.freeze({ x: 0, y: 0, width, height });
  return { width, height, resolution, left: 0, top: 0, visible };
}

/** @internal */
export function fitDesign({ width, height, fit }: Required<Design>, pixels: Size): Layout {
  const [across, down] = [pixels.width / width, pixels.height / height];
  let resolution = fit === 'cover' ? Math.max(across, down) : Math.min(across, down);
  if (fit === 'expand') {
    // The side that fits is exactly as it was given.
    const [wide, tall] = [width * (across / resolution), height * (down / resolution)];
    return fillingLayout(wide, tall, resolution);
  }
  // On a canvas that is too small for it, all of the design matters more than even pixels.
  if (fit === 'integer') resolution = Math.floor(resolution) || resolution;
  const left = Math.round((pixels.width - width * resolution) / 2) + 0;
  const top = Math.round((pixels.height - height * resolution) / 2) + 0;
  const [x, y] = [Math.max(0, -left / resolution), Math.max(0, -top / resolution)];
  const visible = Object.freeze({
    x,
    y,
    width: left < 0 ? Math.min(width - x, pixels.width / resolution) : width,
    height: top < 0 ? Math.min(height - y, pixels.height / resolution) : height,
  });
  return { width, height, resolution, left, top, visible };
}
