// Paths and the basic shapes, with their paints, pens and markers.
import { MAX_PATH_POINTS, VERB } from '../../../generated/constants.js';
import { readPathData } from '../../shape/svg-path.js';
import { type Context, lengthIn, NEEDS_BROWSER, type OrBrowser } from './context.js';
import type { Item, Shape } from './drawing.js';
import { type Box, boxAt, grow, IDENTITY, NO_BOX } from './geometry.js';
import { group } from './groups.js';
import { readMarkers } from './markers.js';
import { readPaint, WHITE } from './paints.js';
import { isSet, isVisible } from './style.js';
import { isInRange, readNumbers, readShare } from './values.js';

export const SHAPES = new Set(['path', 'rect', 'circle', 'ellipse', 'line', 'polyline', 'polygon']);
const MAX_DASHES = 1000;

/** Path data, or a path that wasm draws as one mark. */
type Geometry = string | { path: Float64Array; box: Box };

export function rectangle(
  x: number,
  y: number,
  width: number,
  height: number,
  radius = 0,
): Exclude<Geometry, string> {
  const path = Float64Array.of(VERB.box, x, y, width, height, radius, radius, radius, radius);
  return { path, box: boxAt(x, y, width, height) };
}

function readGeometry(element: Element, context: Context): Geometry {
  const { own } = context.style;
  const length = (name: string): number | undefined =>
    lengthIn(context, name, own[name] ?? element.getAttribute(name));
  const lengths = (...names: string[]): number[] => names.map((name) => length(name) ?? 0);
  const radii = (): [number, number] => {
    const [rx, ry] = [length('rx'), length('ry')].map((radius) =>
      radius! >= 0 ? radius : undefined,
    );
    return [rx ?? ry ?? 0, ry ?? rx ?? 0];
  };
  switch (element.localName) {
    case 'path':
      return /^path\("(.*)"\)$/s.exec(own.d ?? '')?.[1] ?? element.getAttribute('d') ?? '';
    case 'line':
      return `M${lengths('x1', 'y1', 'x2', 'y2').join(' ')}`;
    case 'polyline':
    case 'polygon': {
      const points = readNumbers(element.getAttribute('points'));
      points.length &= ~1;
      return `M${points.join(' ')}${element.localName === 'polygon' ? 'z' : ''}`;
    }
    case 'rect': {
      const [x = 0, y = 0, width = 0, height = 0] = lengths('x', 'y', 'width', 'height');
      if (!(width > 0 && height > 0)) return '';
      const [rx = 0, ry = 0] = radii().map((radius, i) =>
        Math.min(radius, (i ? height : width) / 2),
      );
      if (rx === ry || rx * ry === 0) return rectangle(x, y, width, height, Math.min(rx, ry));
      const [arc, right, bottom] = [`A${rx} ${ry} 0 0 1`, x + width, y + height];
      return `M${x + rx} ${y}H${right - rx}${arc} ${right} ${y + ry}V${bottom - ry}${arc} ${right - rx} ${bottom}
        H${x + rx}${arc} ${x} ${bottom - ry}V${y + ry}${arc} ${x + rx} ${y}z`;
    }
    default: {
      const [x = 0, y = 0, radius = 0] = lengths('cx', 'cy', 'r');
      const [rx, ry] = element.localName === 'circle' ? [radius, radius] : radii();
      if (!(rx > 0 && ry > 0)) return '';
      return {
        path: Float64Array.of(VERB.ellipse, x, y, rx, ry, 0, 2 * Math.PI),
        box: grow(boxAt(x, y, 0, 0), rx, ry),
      };
    }
  }
}

function parse(data: string, { source }: Context): Exclude<Geometry, string> {
  if (!source.paths.has(data)) {
    const { numbers: path, box } = readPathData(data, true);
    if (path.length > 3 * MAX_PATH_POINTS)
      throw new RangeError(
        `one of its paths has over ${3 * MAX_PATH_POINTS} numbers. Split that path`,
      );
    // An arc can swell far past its ends, and a path of only moves has no box.
    const isDrawable = Object.values(box).every(isInRange);
    source.paths.set(data, { path: isDrawable ? path : path.slice(0, 0), box });
  }
  return source.paths.get(data)!;
}

function readPen(context: Context): Shape['pen'] {
  const { inherited, own } = context.style;
  const length = (text: string | undefined): number | undefined => lengthIn(context, '', text);
  const width = length(inherited['stroke-width']) ?? 1;
  const limit = length(inherited['stroke-miterlimit']) ?? 4;
  const pen: Shape['pen'] = {
    width: width >= 0 ? width : 1,
    cap: (['round', 'square'] as const).find((cap) => cap === inherited['stroke-linecap']),
    join: (['round', 'bevel'] as const).find((join) => join === inherited['stroke-linejoin']),
    miterLimit: limit >= 1 ? limit : 4,
  };
  if (own['vector-effect'] === 'non-scaling-stroke') pen.space = 'screen';
  if (!isSet(inherited['stroke-dasharray'])) return pen;
  const dash = inherited['stroke-dasharray'].split(/[\s,]+/).map((each) => length(each) ?? -1);
  if (dash.some((each) => each < 0) || !dash.some(Boolean)) return pen;
  return { ...pen, dash, dashOffset: length(inherited['stroke-dashoffset']) ?? 0 };
}

/** How far its stroke can lie outside the box of its path. */
function reachOf({ width, cap, join, miterLimit }: Shape['pen'], path: Float64Array): number {
  const isOneMark = path[0] !== VERB.move;
  const hasMitres = !join && !isOneMark && path.length > 6;
  return (width / 2) * Math.max(hasMitres ? miterLimit! : 1, cap === 'square' ? Math.SQRT2 : 1);
}

export function plainShape({ path, box }: Exclude<Geometry, string>): Shape {
  return {
    type: 'shape',
    matrix: IDENTITY,
    path,
    box,
    reach: box,
    fill: WHITE,
    fillOpacity: 1,
    rule: 'nonzero',
    stroke: null,
    strokeOpacity: 1,
    pen: { width: 0 },
    isStrokeFirst: false,
    isSmooth: true,
  };
}

export function readShape(element: Element, context: Context): OrBrowser<Item[]> {
  const { inherited } = context.style;
  const geometry = readGeometry(element, context);
  const shape = plainShape(typeof geometry === 'string' ? parse(geometry, context) : geometry);
  if (shape.path.length === 0) return [];
  context.source.budget.addPath(shape.path.length);
  if (!isVisible(context.style)) return [{ ...group([]), box: shape.box }];
  const isClip = context.purpose === 'clip';
  if (inherited[isClip ? 'clip-rule' : 'fill-rule'] === 'evenodd') shape.rule = 'evenodd';
  if (isClip) return [shape];

  const pen = (shape.pen = readPen(context));
  const fill = readPaint(inherited.fill ?? '#000000', shape.box, context);
  const stroke = pen.width > 0 ? readPaint(inherited.stroke ?? 'none', shape.box, context) : null;
  if (fill === NEEDS_BROWSER || stroke === NEEDS_BROWSER) return NEEDS_BROWSER;
  if (pen.dash && (pen.dash.length > MAX_DASHES || element.hasAttribute('pathLength'))) {
    if (stroke && context.purpose === 'picture') return NEEDS_BROWSER;
    delete pen.dash;
  }
  shape.fill = element.localName === 'line' ? null : fill;
  shape.stroke = stroke;
  shape.fillOpacity = readShare(inherited['fill-opacity']);
  shape.strokeOpacity = readShare(inherited['stroke-opacity']);
  const reach = reachOf(pen, shape.path) / (pen.space === 'screen' ? context.scale : 1);
  shape.reach = stroke ? grow(shape.reach, reach) : fill ? shape.reach : NO_BOX;
  shape.isSmooth = !/^(crispedges|optimizespeed)$/i.test(inherited['shape-rendering'] ?? '');
  const order = inherited['paint-order'] ?? '';
  shape.isStrokeFirst = /^(markers\s+)?stroke/.test(order);

  if (typeof geometry !== 'string' || element.localName === 'rect') return [shape];
  const markers = readMarkers(geometry, shape, context);
  if (markers === NEEDS_BROWSER) return markers;
  if (!markers) return [shape];
  if (order.startsWith('markers')) return [markers, shape];
  if (!/^\w+\s+markers/.test(order)) return [shape, markers];
  const layers = [{ ...shape, stroke: null }, markers, { ...shape, fill: null }];
  return shape.isStrokeFirst ? layers.reverse() : layers;
}
