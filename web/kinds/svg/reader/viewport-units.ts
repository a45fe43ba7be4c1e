// Lengths in `vw` and its like. They are replaced in the document, since the browser would take those
// of a raster as shares of that raster.
import type { Viewport } from './drawing.js';
import { withDescendants } from './references.js';

const UNIT = /(?<![\w#.-])([+-]?(?:\d+\.?\d*|\.\d+))[sld]?v(w|h|min|max)\b/g;
const HOLDS_NO_LENGTHS = /^(id|class|href|d|points)$/;

/** A quick test of a file's text, which spares nearly every file the search. */
export const mayHaveViewportUnits = (text: string): boolean => /v(?:w|h|min|max)\b/.test(text);

/** The size is the file's own, as in an <img> of that size. */
export function replaceViewportUnits(root: Element, { width, height }: Viewport): void {
  const sides = { w: width, h: height, min: Math.min(width, height), max: Math.max(width, height) };
  const replace = (text: string): string =>
    text.replace(
      UNIT,
      (_, share: string, side: keyof typeof sides) => `${(Number(share) * sides[side]) / 100}px`,
    );
  for (const element of withDescendants(root)) {
    if (element.localName === 'style') element.textContent = replace(element.textContent);
    for (const attribute of element.attributes) {
      if (!HOLDS_NO_LENGTHS.test(attribute.localName)) attribute.value = replace(attribute.value);
    }
  }
}
