// The CSS background of the root, which lies under all of the file.
import { type Context, styleInPlace } from './context.js';
import type { Item } from './drawing.js';
import { readInk } from './paints.js';
import { SVG_NAMESPACE, XHTML_NAMESPACE } from './references.js';
import { plainShape, rectangle } from './shapes.js';
import { isSet, type Style } from './style.js';

/** Only a box of HTML can show a background image, so one stands in for the root. */
function readImage(root: Element, { own }: Style, context: Context): Item | null {
  const { width, height } = context.viewport;
  const { ownerDocument: document } = root;
  const box = document.createElementNS(XHTML_NAMESPACE, 'div');
  const names = Object.keys(own).filter((name) => /^background-(?!color)/.test(name));
  box.setAttribute('style', `height:100%;${names.map((name) => `${name}:${own[name]}`).join(';')}`);
  const frame = document.createElementNS(SVG_NAMESPACE, 'foreignObject');
  frame.setAttribute('width', String(width));
  frame.setAttribute('height', String(height));
  frame.append(box);
  // An element with no parent would be read as the root.
  document.createElementNS(SVG_NAMESPACE, 'g').append(frame);
  return context.source.read(frame, context);
}

/** `context` is around the root. */
export function readBackground(root: Element, context: Context): Item[] {
  const style = styleInPlace(root, context.source);
  const { width, height } = context.viewport;
  const given = style.own['background-color'];
  const fill = given ? readInk(given, style) : null;
  const color = fill &&
    fill.argb >>> 24 > 0 && { ...plainShape(rectangle(0, 0, width, height)), fill };
  const image = isSet(style.own['background-image']) && readImage(root, style, context);
  return [color, image].filter((item) => !!item);
}
