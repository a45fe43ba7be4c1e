// The canvas's size in CSS pixels and its pixel ratio: fixed by the caller, or following the page.
import { checkPositive } from '../checks.js';
import type { Size } from '../textures/images.js';
import type { Canvas } from './context.js';
import { containSize, type ElementSize, watchSize } from './element-size.js';
import { fillParent } from './fill-parent.js';

const MAX_SIZE = 16384;

export function checkSize(width: unknown, height: unknown): Size {
  return {
    width: checkPositive(width, 'width', MAX_SIZE),
    height: checkPositive(height, 'height', MAX_SIZE),
  };
}

export class Sizing {
  width = 0;
  height = 0;
  resolution = 1;
  onChange: (() => void) | undefined;

  readonly #element: HTMLCanvasElement | null;
  readonly #original: Size & { style: string };
  readonly #stopWatching: (() => void) | undefined;
  #stopFilling: (() => void) | undefined;
  #fixed: Size | undefined;
  #seen: ElementSize;

  constructor(
    private readonly canvas: Canvas,
    size: Size | undefined,
    private readonly fixedResolution: number | undefined,
    fillsParent: boolean,
  ) {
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
    const { canvas } = this;
    const { width, height } = this.#fixed ?? seen;
    const resolution = this.fixedResolution ?? seen.ratio;
    const pixels = (length: number, covered = NaN): number =>
      Math.max(1, Math.abs(covered - length) < 1 ? covered : Math.round(length));
    const columns = pixels(width * resolution, seen.pixels?.width);
    const rows = pixels(height * resolution, seen.pixels?.height);
    const before = [this.width, this.height, this.resolution, canvas.width, canvas.height];
    this.#seen = seen;
    Object.assign(this, { width, height, resolution });
    // Setting either clears the canvas, even to the value that it has.
    if (canvas.width !== columns) canvas.width = columns;
    if (canvas.height !== rows) canvas.height = rows;
    if (before.join() !== [width, height, resolution, columns, rows].join()) this.onChange?.();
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
