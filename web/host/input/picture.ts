// Where CSS puts a canvas's picture within the element. Lengths are the element's own CSS pixels,
// before any zoom or transform.
import type { Bounds, Point } from '../../core/points.js';
import { cropBox } from '../../core/polygons.js';
import type { Size } from '../../core/textures/images.js';

/** Places are measured from the corner of the border box. */
export interface Layout {
  borderBox: Size;
  /** The widths of the left and top borders. */
  border: Point;
  /** The whole picture, which may be larger than the element. */
  picture: Bounds;
  /** The part of the picture that is inside the content box. */
  visible: Bounds;
}

/** Splits a computed value at the spaces that are outside parentheses. */
function termsOf(value: string): string[] {
  const terms = [''];
  let depth = 0;
  for (const letter of value) {
    if (letter === '(') depth++;
    if (letter === ')') depth--;
    if (letter === ' ' && depth === 0) terms.push('');
    else terms[terms.length - 1] += letter;
  }
  return terms;
}

/** A computed length or percentage of `whole`. DOMMatrix works out calc(), min() and max(). */
function pixelsOf(length: string, whole: number): number {
  if (!length.includes('(')) return parseFloat(length) * (length.endsWith('%') ? whole / 100 : 1);
  const absolute = length.replace(
    /(-?[\d.]+(?:e[+-]?\d+)?)%/g,
    (_, percent) => `${(Number(percent) * whole) / 100}px`,
  );
  return new DOMMatrix(`translateX(${absolute})`).e;
}

/** The part of the canvas's pixels that `object-view-box` chooses to be fitted. */
function viewBoxOf({ width, height }: Size, style: CSSStyleDeclaration): Bounds {
  const insets = /^inset\((.*)\)$/.exec(style.getPropertyValue('object-view-box'))?.[1];
  if (!insets) return { x: 0, y: 0, width, height };
  const [top = '0px', right = top, bottom = top, left = right] = termsOf(insets);
  const [x, y] = [pixelsOf(left, width), pixelsOf(top, height)];
  const [endX, endY] = [width - pixelsOf(right, width), height - pixelsOf(bottom, height)];
  return { x, y, width: endX - x, height: endY - y };
}

type Sides = Record<'top' | 'right' | 'bottom' | 'left', number>;

/** One shorthand is much quicker to read than its four parts. */
function sidesOf(shorthand: string): Sides {
  const [top = 0, right = top, bottom = top, left = right] = termsOf(shorthand).map(
    (term) => parseFloat(term) || 0,
  );
  return { top, right, bottom, left };
}

function scaleToFit(objectFit: string, natural: Size, room: Size): Point {
  const fill = { x: room.width / natural.width, y: room.height / natural.height };
  const contain = Math.min(fill.x, fill.y);
  const scale = {
    contain,
    cover: Math.max(fill.x, fill.y),
    none: 1,
    'scale-down': Math.min(contain, 1),
  }[objectFit];
  return scale === undefined ? fill : { x: scale, y: scale };
}

export function layoutOf(canvas: HTMLCanvasElement): Layout {
  const style = getComputedStyle(canvas);
  const length = (name: string): number => parseFloat(style.getPropertyValue(name)) || 0;
  const border = sidesOf(style.borderWidth);
  const padding = sidesOf(style.padding);
  const edge = (side: keyof Sides): number => border[side] + padding[side];
  const [edgesX, edgesY] = [edge('left') + edge('right'), edge('top') + edge('bottom')];
  const includesEdges = style.boxSizing === 'border-box';
  const content = {
    x: edge('left'),
    y: edge('top'),
    width: length('width') - (includesEdges ? edgesX : 0),
    height: length('height') - (includesEdges ? edgesY : 0),
  };
  const view = viewBoxOf(canvas, style);
  const scale = scaleToFit(style.objectFit, view, content);
  // A canvas that is not in the document has no computed style.
  const [left, top = left] = termsOf(style.objectPosition || '0px');
  const [width, height] = [view.width * scale.x, view.height * scale.y];
  const x = content.x + pixelsOf(left!, content.width - width);
  const y = content.y + pixelsOf(top!, content.height - height);
  const picture = {
    x: x - view.x * scale.x,
    y: y - view.y * scale.y,
    width: canvas.width * scale.x,
    height: canvas.height * scale.y,
  };
  return {
    borderBox: { width: content.width + edgesX, height: content.height + edgesY },
    border: { x: border.left, y: border.top },
    picture,
    visible: cropBox(cropBox(picture, { x, y, width, height }), content),
  };
}
