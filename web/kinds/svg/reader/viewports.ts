// The elements that begin a new viewport: the root, a nested <svg> and a <symbol>.
import { type Context, lengthOf, readChildren, within } from './context.js';
import type { Item, Viewport } from './drawing.js';
import { boxAt, heightOf, multiply, translation, widthOf } from './geometry.js';
import { clipped, group } from './groups.js';
import { clipsOverflow, type Style } from './style.js';
import { fitViewBox, readLength, readViewBox } from './values.js';

/** A side that is missing, or a percentage, follows the viewBox. With none, it is as for an <img>. */
export function sizeOfRoot(root: Element, { own, fontSize }: Style): Viewport {
  const [width, height] = ['width', 'height'].map((name) =>
    [root.getAttribute(name), own[name]]
      .map((text) => readLength(text, NaN, fontSize))
      .find((size) => size! > 0),
  );
  const box = readViewBox(root);
  if (!box) return { width: width ?? 300, height: height ?? 150 };
  const scale = width ? width / widthOf(box) : height ? height / heightOf(box) : 1;
  return { width: width ?? scale * widthOf(box), height: height ?? scale * heightOf(box) };
}

export function readViewport(element: Element, context: Context, use?: Element): Item[] {
  const isRoot = !element.parentElement;
  const length = (name: string): number | undefined =>
    isRoot ? undefined : lengthOf(element, name, context);
  const side = (name: keyof Viewport): number =>
    (use && lengthOf(use, name, context)) ?? length(name) ?? context.viewport[name];
  const [x, y, width, height] = [length('x') ?? 0, length('y') ?? 0, side('width'), side('height')];
  if (!(width > 0 && height > 0)) return [];
  const box = readViewBox(element);
  const matrix = multiply(translation(x, y), fitViewBox(element, box, { width, height }));
  const viewport = box ? { width: widthOf(box), height: heightOf(box) } : { width, height };
  const content = group(readChildren(element, { ...within(context, matrix), viewport }), matrix);
  return [
    clipsOverflow(context.style) && !isRoot
      ? clipped(content, boxAt(x, y, width, height))
      : content,
  ];
}
