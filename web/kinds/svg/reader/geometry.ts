// Matrices and upright boxes. DOMMatrix would cost a call into the browser for each number.

export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
export const NO_BOX: Box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

export const translation = (x: number, y: number): Matrix =>
  x || y ? [1, 0, 0, 1, x, y] : IDENTITY;
export const scaling = (x: number, y = x): Matrix => [x, 0, 0, y, 0, 0];

export function rotation(radians: number): Matrix {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [cos, sin, -sin, cos, 0, 0];
}

function product(m: Matrix, n: Matrix): Matrix {
  if (m === IDENTITY) return n;
  if (n === IDENTITY) return m;
  return [
    m[0] * n[0] + m[2] * n[1],
    m[1] * n[0] + m[3] * n[1],
    m[0] * n[2] + m[2] * n[3],
    m[1] * n[2] + m[3] * n[3],
    m[0] * n[4] + m[2] * n[5] + m[4],
    m[1] * n[4] + m[3] * n[5] + m[5],
  ];
}

/** The last applies first, as in a `transform` attribute. */
export const multiply = (...matrices: Matrix[]): Matrix => matrices.reduce(product, IDENTITY);

export const determinant = (m: Matrix): number => m[0] * m[3] - m[1] * m[2];

export function invert(m: Matrix): Matrix {
  const [a, b, c, d, e, f] = m;
  const k = 1 / determinant(m);
  return [d * k, -b * k, -c * k, a * k, (c * f - d * e) * k, (b * e - a * f) * k];
}

export const areEqual = (m: Matrix, n: Matrix): boolean =>
  m === n || m.every((value, i) => value === n[i]);

export function boxAt(left: number, top: number, width: number, height: number): Box {
  return { left, top, right: left + width, bottom: top + height };
}

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const hasArea = (box: Box): boolean => box.right > box.left && box.bottom > box.top;
const isEmpty = (box: Box): boolean => !(box.right >= box.left && box.bottom >= box.top);

/** From the unit square. */
export const placementOf = (box: Box): Matrix => [
  widthOf(box),
  0,
  0,
  heightOf(box),
  box.left,
  box.top,
];

export function union(a: Box, b: Box): Box {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

export function intersection(a: Box, b: Box): Box {
  const box = {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
  return isEmpty(box) ? NO_BOX : box;
}

export function grow(box: Box, x: number, y = x): Box {
  return { left: box.left - x, top: box.top - y, right: box.right + x, bottom: box.bottom + y };
}

/** The slack allows for coordinates that an exporter has rounded. */
export function contains(outer: Box, inner: Box): boolean {
  const { left, top, right, bottom } = grow(outer, 1e-5 * widthOf(outer), 1e-5 * heightOf(outer));
  return inner.left >= left && inner.top >= top && inner.right <= right && inner.bottom <= bottom;
}

export function transformBox(box: Box, m: Matrix): Box {
  if (m === IDENTITY || isEmpty(box)) return box;
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  const [across, down] = [widthOf(box) / 2, heightOf(box) / 2];
  return grow(
    boxAt(m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5], 0, 0),
    Math.abs(m[0]) * across + Math.abs(m[2]) * down,
    Math.abs(m[1]) * across + Math.abs(m[3]) * down,
  );
}
