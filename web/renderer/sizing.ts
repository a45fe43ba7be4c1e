// The canvas's size in CSS pixels and its pixel ratio: fixed by the caller, or following the page.
import { checkPositive } from '../checks.js';
import type { Size } from '../textures/images.js';
import type { Canvas } from './context.js';
import { fillParent } from './fill-parent.js';

const MAX_SIZE = 16384;

export function checkSize(width: unknown, height: unknown): Size {
  return {
    width: checkPositive(width, 'width', MAX_SIZE),
    height: checkPositive(height, 'height', MAX_SIZE),
  };
}

export class Sizing {
  width: number;
  height: number;
  resolution = 1;

  private readonly element: HTMLCanvasElement | null;
  private readonly original: Size & { style: string };
  private observer: ResizeObserver | null = null;
  private stopFilling: (() => void) | null = null;
  private ratioQuery: MediaQueryList | null = null;
  private onChange: (() => void) | null = null;

  constructor(
    private readonly canvas: Canvas,
    size: Size | undefined,
    private readonly fixedResolution: number | undefined,
    fillsParent: boolean,
  ) {
    this.element = 'style' in canvas ? canvas : null;
    this.width = canvas.width;
    this.height = canvas.height;
    this.original = {
      width: canvas.width,
      height: canvas.height,
      style: this.element?.style.cssText ?? '',
    };
    if (!size && fillsParent) this.stopFilling = fillParent(this.element!);
    if (size) this.fix(size);
    else if (this.element) this.follow(this.element);
    else this.apply(this.original);
    if (this.element && fixedResolution === undefined) this.watchRatio();
  }

  listen(onChange: () => void): void {
    this.onChange = onChange;
  }

  /** Sets the size, and stops following the element. */
  fix(size: Size): void {
    this.stopFollowing();
    this.element?.style.setProperty('width', `${size.width}px`);
    this.element?.style.setProperty('height', `${size.height}px`);
    // If CSS such as max-width then squeezes the canvas, the picture keeps its shape.
    this.element?.style.setProperty('object-fit', 'contain');
    this.apply(size);
  }

  /** Leaves the canvas as it was found. */
  dispose(): void {
    this.stopFollowing();
    if (this.ratioQuery) this.ratioQuery.onchange = null;
    if (this.element) this.element.style.cssText = this.original.style;
    this.canvas.width = this.original.width;
    this.canvas.height = this.original.height;
  }

  private stopFollowing(): void {
    this.observer?.disconnect();
    this.stopFilling?.();
    this.stopFilling = null;
  }

  private follow(element: HTMLCanvasElement): void {
    // Where CSS gives a canvas no size, its box follows its pixels. Containment stops that, or each
    // new pixel size would enlarge the box, and that the pixels again.
    const { width, height } = this.original;
    const { aspectRatio } = getComputedStyle(element);
    element.style.contain = 'size';
    element.style.containIntrinsicSize = `${width}px ${height}px`;
    if (!/^\d/.test(aspectRatio)) element.style.aspectRatio = `auto ${width} / ${height}`;

    this.apply({ width: element.clientWidth || width, height: element.clientHeight || height });
    this.observer = new ResizeObserver(([entry]) => {
      const box = entry!.contentRect;
      if (box.width > 0 && box.height > 0) this.apply(box); // a hidden canvas keeps its size
    });
    this.observer.observe(element);
  }

  private watchRatio(): void {
    if (this.ratioQuery) this.ratioQuery.onchange = null;
    this.ratioQuery = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.ratioQuery.onchange = () => {
      this.watchRatio();
      this.apply(this);
    };
  }

  private apply({ width, height }: Size): void {
    const resolution = this.fixedResolution ?? (this.element ? devicePixelRatio : 1);
    const changed =
      width !== this.width || height !== this.height || resolution !== this.resolution;
    this.width = width;
    this.height = height;
    this.resolution = resolution;
    const columns = Math.max(1, Math.round(width * resolution));
    const rows = Math.max(1, Math.round(height * resolution));
    // Setting either clears the canvas, even to the value that it has.
    if (this.canvas.width !== columns) this.canvas.width = columns;
    if (this.canvas.height !== rows) this.canvas.height = rows;
    if (changed) this.onChange?.();
  }
}
