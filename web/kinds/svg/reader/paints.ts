// The value of a `fill` or a `stroke`: a colour or a gradient.
import { type Context, lengthIn, NEEDS_BROWSER, type OrBrowser, styleInPlace } from './context.js';
import type { Ink, Paint, Ramp, Stop } from './drawing.js';
import {
  type Box,
  boxAt,
  determinant,
  hasArea,
  IDENTITY,
  type Matrix,
  multiply,
  placementOf,
} from './geometry.js';
import { findUrl, templatesOf } from './references.js';
import type { Style } from './style.js';
import { isInRange, readColor, readCssTransform, readShare, readTransform } from './values.js';

export const WHITE: Ink = { argb: -1, isCurrent: false };
const BLACK = 0xff000000 | 0;
// Nearer to the circle than this, the 14 bits that the shader has for a focus are too few.
const MAX_FOCUS = 0.99;

export function readInk(value: string, { inherited }: Style): Ink {
  return {
    argb: readColor(value.replace(/currentcolor/gi, inherited.color ?? '#000000')) ?? BLACK,
    isCurrent: value.toLowerCase() === 'currentcolor',
  };
}

function borrow(role: 'fill' | 'stroke', { paints, purpose }: Context): Ink | null {
  const paint = paints?.[role];
  if (!paint) return null;
  if (paint !== NEEDS_BROWSER && !('stops' in paint)) return { role, ...paint };
  paints.needsBrowser = purpose === 'picture';
  return WHITE;
}

function readStops(chain: Element[], { source }: Context): Stop[] {
  const isStop = (element: Element): boolean => element.localName === 'stop';
  const owner = chain.find((each) => [...each.children].some(isStop));
  let offset = 0;
  return [...(owner?.children ?? [])].filter(isStop).map((element) => {
    source.budget.addElement();
    const style = styleInPlace(element, source);
    offset = Math.max(offset, readShare(element.getAttribute('offset'), 0));
    const ink = readInk(style.own['stop-color'] ?? '#000000', style);
    return { ...ink, offset, opacity: readShare(style.own['stop-opacity']) };
  });
}

/** One colour with its stop's opacity, which an Ink has no place for. */
const evenly = (stop: Stop): Ramp => ({
  geometry: { type: 'linear', x0: 0, y0: 0, x1: 1, y1: 0 },
  matrix: IDENTITY,
  stops: [stop],
});

/** From the first of them that has one. A style's `transform` outranks the attribute. */
function transformOf(chain: Element[], { source, viewport }: Context): Matrix {
  for (const element of chain) {
    const { own, fontSize } = styleInPlace(element, source);
    if (own.transform)
      return readCssTransform(
        own.transform,
        boxAt(0, 0, viewport.width, viewport.height),
        fontSize,
      );
    if (element.hasAttribute('gradientTransform'))
      return readTransform(element.getAttribute('gradientTransform'));
  }
  return IDENTITY;
}

function readGradient(element: Element, box: Box, context: Context): OrBrowser<Ramp | null> {
  const chain = templatesOf(element, context.source.ids);
  const attribute = (name: string): string | null | undefined =>
    chain.find((each) => each.hasAttribute(name))?.getAttribute(name);
  const stops = readStops(chain, context);
  const isOfBox = attribute('gradientUnits') !== 'userSpaceOnUse';
  if (stops.length === 0 || (isOfBox && !hasArea(box))) return null;
  if (
    /linearrgb/i.test(styleInPlace(element, context.source).inherited['color-interpolation'] ?? '')
  )
    return NEEDS_BROWSER;

  const space = isOfBox ? { ...context, viewport: { width: 1, height: 1 } } : context;
  const length = (name: string, usual: string | number): number =>
    lengthIn(space, name, attribute(name)) ?? lengthIn(space, name, String(usual))!;
  const matrix = multiply(isOfBox ? placementOf(box) : IDENTITY, transformOf(chain, context));
  if (!determinant(matrix) || !matrix.every(isInRange)) return null;
  const spread = (['repeat', 'reflect'] as const).find(
    (name) => name === attribute('spreadMethod'),
  );

  if (element.localName === 'linearGradient') {
    const [x0, y0, x1, y1] = [
      length('x1', 0),
      length('y1', 0),
      length('x2', '100%'),
      length('y2', 0),
    ];
    if (x0 === x1 && y0 === y1) return evenly(stops.at(-1)!);
    return { geometry: { type: 'linear', x0, y0, x1, y1, spread }, matrix, stops };
  }
  const [x, y, radius] = [length('cx', '50%'), length('cy', '50%'), length('r', '50%')];
  if (radius <= 0) return evenly(stops.at(-1)!);
  const [focusX, focusY] = [length('fx', x), length('fy', y)];
  if (length('fr', 0) > 0 || Math.hypot(focusX - x, focusY - y) > MAX_FOCUS * radius)
    return NEEDS_BROWSER;
  return { geometry: { type: 'radial', x, y, radius, focusX, focusY, spread }, matrix, stops };
}

export function readPaint(
  value: string,
  box: Box | null,
  context: Context,
): OrBrowser<Paint | null> {
  if (value === '' || value.toLowerCase() === 'none') return null;
  if (value.startsWith('context-'))
    return borrow(value === 'context-fill' ? 'fill' : 'stroke', context);
  if (!value.startsWith('url(')) return readInk(value, context.style);
  const server = findUrl(value, context.source.ids);
  const readFallback = (): OrBrowser<Paint | null> => {
    const fallback = value.replace(/^url\([^)]*\)?\s*/, '');
    return fallback.startsWith('url(') ? null : readPaint(fallback, box, context);
  };
  if (!server || !/^(pattern|(linear|radial)Gradient)$/.test(server.localName))
    return readFallback();
  if (context.purpose === 'outline') return WHITE;
  if (server.localName === 'pattern' || !box) return NEEDS_BROWSER;
  return readGradient(server, box, context) ?? (hasArea(box) ? null : readFallback());
}
