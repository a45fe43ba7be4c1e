// What a file may ask for. Each refusal is a RangeError, whose message follows the file's name.
import { findLinked, type Ids } from './references.js';

const MAX_DEPTH = 200;
const MAX_ELEMENTS = 200_000;
const MAX_PATH_NUMBERS = 16_000_000;
const MAX_RASTERS = 2000;
const MAX_RASTER_MEGABYTES = 128;
const MAX_STYLE_MATCHES = 5_000_000;

function tooMany(): RangeError {
  return new RangeError(
    `it has over ${MAX_ELEMENTS} elements, counting each copy that a <use>, marker, clip or mask makes. Simplify or split it`,
  );
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH)
    throw new RangeError(`it is nested more than ${MAX_DEPTH} levels deep. Ungroup some of it`);
}

/** Counts what every <use> would expand to, without expanding any. */
export function checkExpansion(root: Element, ids: Ids): void {
  const sizes = new Map<Element, number>();
  const sizeOf = (element: Element, depth: number): number => {
    checkDepth(depth);
    const isUse = element.localName === 'use';
    if (!isUse && !element.firstElementChild) return 1;
    const known = sizes.get(element);
    if (known !== undefined) return known;
    // A <use> of its own ancestor draws nothing.
    sizes.set(element, 0);
    const target = isUse && findLinked(element, ids);
    let size = 1 + (target ? sizeOf(target, depth + 1) : 0);
    for (let child = element.firstElementChild; child; child = child.nextElementSibling)
      size += sizeOf(child, depth + 1);
    if (size > MAX_ELEMENTS) throw tooMany();
    sizes.set(element, size);
    return size;
  };
  sizeOf(root, 1);
}

/** What the reading of one file has used. */
export class Budget {
  paths = 0;
  #elements = 0;
  #numbers = 0;
  #rasters = 0;
  #rasterBytes = 0;
  #matches = 0;

  addElement(): void {
    if (++this.#elements > MAX_ELEMENTS) throw tooMany();
  }

  addPath(numbers: number): void {
    this.paths++;
    if ((this.#numbers += numbers) <= MAX_PATH_NUMBERS) return;
    throw new RangeError(
      `its paths have over ${MAX_PATH_NUMBERS} numbers, counting each copy. Simplify or split it`,
    );
  }

  addMatches(count: number): void {
    if ((this.#matches += count) <= MAX_STYLE_MATCHES) return;
    throw new RangeError(
      `its style sheets set over ${MAX_STYLE_MATCHES} properties. Export it with presentation attributes`,
    );
  }

  addRaster(bytes: number): void {
    this.#rasterBytes += bytes;
    if (++this.#rasters <= MAX_RASTERS && this.#rasterBytes <= MAX_RASTER_MEGABYTES * 2 ** 20)
      return;
    throw new RangeError(
      `it has over ${MAX_RASTERS} parts, or ${MAX_RASTER_MEGABYTES} MB of them, that only the browser can draw, ` +
        'such as filters and patterns. Put one filter on a group, or export it as an image',
    );
  }
}
