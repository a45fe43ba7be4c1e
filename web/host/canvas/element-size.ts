// A canvas element's size and pixel ratio, as the page changes them.
import type { Size } from '../../core/textures/images.js';

export interface ElementSize extends Size {
  ratio: number;
  /** The device pixels that it covers. They depend on where it lies, so rounding cannot tell. */
  pixels?: Size | undefined;
}

/**
 * Where CSS gives a canvas no size, its box follows its pixels. Containment stops that, or each new
 * pixel size would enlarge the box, and that the pixels again.
 */
export function containSize(element: HTMLCanvasElement): void {
  const { width, height, style } = element;
  const { aspectRatio } = getComputedStyle(element);
  style.contain = 'size';
  style.containIntrinsicSize = `${width}px ${height}px`;
  if (!/^\d/.test(aspectRatio)) style.aspectRatio = `auto ${width} / ${height}`;
}

/** Calls back at once, and before each later size is painted. Returns a function that stops it. */
export function watchSize(
  element: HTMLCanvasElement,
  onSize: (size: ElementSize) => void,
): () => void {
  let size: Omit<ElementSize, 'ratio'> = {
    width: element.clientWidth || element.width,
    height: element.clientHeight || element.height,
  };
  let query: MediaQueryList | undefined;
  const tell = (): void => {
    if (query) query.onchange = null;
    query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.onchange = tell;
    // eslint-disable-next-line no-restricted-properties -- a browser that lacks it reads undefined
    onSize({ ...size, ratio: devicePixelRatio * (element.currentCSSZoom ?? 1) });
  };
  const observer = new ResizeObserver(([entry]) => {
    const { width, height } = entry!.contentRect;
    if (width === 0 || height === 0) return; // a hidden canvas keeps its size
    // eslint-disable-next-line tscompat/tscompat -- it may be absent
    const exact = entry!.devicePixelContentBoxSize?.[0];
    size = { width, height, pixels: exact && { width: exact.inlineSize, height: exact.blockSize } };
    tell();
  });
  // Safari refuses to watch device pixels.
  const isExact = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
  observer.observe(element, { box: isExact ? 'device-pixel-content-box' : 'content-box' });
  tell();
  return () => {
    observer.disconnect();
    query!.onchange = null;
  };
}
