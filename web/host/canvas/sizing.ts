// The canvas's size in CSS pixels and its pixel ratio: fixed by the caller, or following the page.
import { checkPositive } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import type { Point } from '../../core/points.js';
import type { Size } from '../../core/textures/images.js';
import type { Canvas, Context } from './context.js';
import { type Design, fillingLayout, fitDesign, type Layout } from './design.js';
import { containSize, type ElementSize, watchSize } from './element-size.js';
import { fillParent } from './fill-parent.js';

const MAX_SIZE = 16384;
// Browsers limit each side, and then the area.
const MAX_TRIES = 8;

function tooLarge(asked: Size, given: Size): QuadrilleError {
  return new QuadrilleError(
    'CANVAS_TOO_LARGE',
    `The canvas needs ${asked.width} × ${asked.height} pixels, and the GPU allows ` +
      `${given.width} × ${given.height}, so \`resolution\` has been lowered. Make the canvas smaller.`,
  );
}

export function checkSize(width: unknown, height: unknown): Size {
  if (width === undefined || height === undefined || typeof width === 'string') {
    const message =
      'Give both width and height, in CSS pixels, or neither, so that CSS sets the size.';
    throw new QuadrilleError('INVALID_VALUE', message);
  }
  return {
    width: checkPositive(width, 'width', MAX_SIZE),
    height: checkPositive(height, 'height', MAX_SIZE),
  };
}

export class Sizing {
  /** In CSS pixels. */
  width = 0;
  height = 0;
  layout: Layout = fillingLayout(0, 0, 1);
  onChange: (() => void) | undefined;

  readonly #element: HTMLCanvasElement | null;
  readonly #original: Size & { style: string };
  readonly #stopWatching: (() => void) | undefined;
  #stopFilling: (() => void) | undefined;
  #fixed: Size | undefined;
  #seen: ElementSize;
  /** The size and the pixels that were last asked for, as text to compare. */
  #asked = '';
  /** The share of those pixels, on each side, that the GPU gave. */
  #share = 1;
  #shortfall: QuadrilleError | null = null;
  private readonly canvas: Canvas;

  constructor(
    private readonly context: Context,
    size: Size | undefined,
    private readonly fixedResolution: number | undefined,
    fillsParent: boolean,
    public design: Readonly<Required<Design>> | null,
  ) {
    const canvas = (this.canvas = context.canvas);
    const element = (this.#element = 'style' in canvas ? canvas : null);
    const { width, height } = canvas;
    this.#original = { width, height, style: element?.style.cssText ?? '' };
    this.#seen = { width, height, ratio: 1 };
    if (!size && fillsParent) this.#stopFilling = fillParent(element!);
    if (size) this.fix(size);
    else if (element) containSize(element);
    if (element) this.#stopWatching = watchSize(element, (seen) => this.follow(seen));
    else this.follow(this.#seen);
  }

  /** Sets the size, and stops following the element's. */
  fix(size: Size): void {
    this.#stopFilling?.();
    this.#stopFilling = undefined;
    this.#fixed = size;
    // If CSS such as max-width then squeezes the canvas, the picture keeps its shape.
    const style = { width: `${size.width}px`, height: `${size.height}px`, objectFit: 'contain' };
    if (this.#element) Object.assign(this.#element.style, style);
    this.follow(this.#seen);
  }

  follow(seen: ElementSize): void {
    const { width, height } = this.#fixed ?? seen;
    const resolution = this.fixedResolution ?? seen.ratio;
    const pixels = (length: number, covered = NaN): number =>
      Math.max(1, Math.abs(covered - length) < 1 ? covered : Math.round(length));
    const columns = pixels(width * resolution, seen.pixels?.width);
    const rows = pixels(height * resolution, seen.pixels?.height);
    const asked = [width, height, resolution, columns, rows].join();
    this.#seen = seen;
    if (asked === this.#asked && this.#hasPixels(columns, rows)) return;
    this.#asked = asked;
    this.#fit(columns, rows);
    Object.assign(this, { width, height });
    this.layout = this.design
      ? fitDesign(this.design, this.canvas)
      : fillingLayout(width, height, resolution * this.#share);
    this.onChange?.();
  }

  setDesign(design: Sizing['design']): void {
    this.design = design;
    this.#asked = '';
    this.follow(this.#seen);
  }

  /** From CSS pixels of the canvas to the scene's units. */
  toUnits(point: Point): Point {
    if (!this.design) return point;
    const { left, top, resolution } = this.layout;
    return {
      x: ((point.x * this.canvas.width) / this.width - left) / resolution,
      y: ((point.y * this.canvas.height) / this.height - top) / resolution,
    };
  }

  fromUnits(point: Point): Point {
    if (!this.design) return point;
    const { left, top, resolution } = this.layout;
    return {
      x: ((point.x * resolution + left) * this.width) / this.canvas.width,
      y: ((point.y * resolution + top) * this.height) / this.canvas.height,
    };
  }

  /** After a lost context, during which the GPU's limit is not known. */
  refit(): void {
    if (this.#grantedShare() >= 1) return;
    this.#asked = '';
    this.follow(this.#seen);
  }

  /** The error to report, once, when the canvas has come to be larger than the GPU allows. */
  takeShortfall(): QuadrilleError | null {
    const shortfall = this.#shortfall;
    this.#shortfall = null;
    return shortfall;
  }

  #scaled(length: number): number {
    return Math.max(1, Math.floor(length * this.#share + 1e-6));
  }

  #hasPixels(columns: number, rows: number): boolean {
    const { width, height } = this.canvas;
    return width === this.#scaled(columns) && height === this.#scaled(rows);
  }

  /** Below 1 if the browser gave fewer pixels than the canvas has, and would stretch them. */
  #grantedShare(): number {
    const { context, canvas } = this;
    if (context.gl.isContextLost()) return 1;
    const { width, height } = context.pixels();
    return Math.min(width / canvas.width, height / canvas.height);
  }

  /** Gives the canvas these pixels, or as many in the same proportions as the GPU allows. */
  #fit(columns: number, rows: number): void {
    const { canvas } = this;
    const wasWhole = this.#share === 1;
    this.#share = 1;
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      // Setting either clears the canvas, even to the value that it has.
      if (canvas.width !== this.#scaled(columns)) canvas.width = this.#scaled(columns);
      if (canvas.height !== this.#scaled(rows)) canvas.height = this.#scaled(rows);
      const granted = this.#grantedShare();
      if (granted >= 1) break;
      this.#share *= granted;
    }
    if (this.#share === 1) this.#shortfall = null;
    else if (wasWhole) this.#shortfall = tooLarge({ width: columns, height: rows }, canvas);
  }

  /** Leaves the canvas as it was found. */
  dispose(): void {
    this.#stopWatching?.();
    this.#stopFilling?.();
    if (this.#element) this.#element.style.cssText = this.#original.style;
    this.canvas.width = this.#original.width;
    this.canvas.height = this.#original.height;
  }
}
