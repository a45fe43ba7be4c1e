import { coincide, type Contour, MAX_POINTS, tooComplex, type Vertex } from './flatten.js';

/** A dash. One of no length still has a direction, for its caps. */
export interface Dash extends Contour {
  direction?: Vertex;
}

function cut(contour: Contour, pattern: readonly number[], phase: number): Dash[] {
  const { vertices, closed } = contour;
  let index = 0;
  while (phase > 0 && phase >= pattern[index]!) phase -= pattern[index++]!;
  let left = pattern[(index %= pattern.length)]! - phase;

  const dashes: Dash[] = [];
  const extend = (vertex: Vertex): void => {
    const points = dashes.at(-1)!.vertices;
    if (!coincide(vertex, points.at(-1)!)) points.push(vertex);
  };
  const startsOn = index % 2 === 0;
  for (let i = 0; i < vertices.length - (closed ? 0 : 1); i++) {
    const [from, to] = [vertices[i]!, vertices[(i + 1) % vertices.length]!];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const direction = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
    if (i === 0 && startsOn) dashes.push({ vertices: [from], closed: false, direction });
    for (; left < length; left += pattern[index]!) {
      const vertex = { x: from.x + direction.x * left, y: from.y + direction.y * left };
      if (index % 2 === 0) extend(vertex);
      else dashes.push({ vertices: [vertex], closed: false, direction });
      index = (index + 1) % pattern.length;
    }
    left -= length;
    if (index % 2 === 0) extend(to);
  }

  // A dash that runs through the start of a closed contour is one dash, with a join there.
  if (!closed || !startsOn || index % 2 !== 0) return dashes;
  if (dashes.length === 1) return [contour];
  dashes.shift()!.vertices.forEach(extend);
  return dashes;
}

/** `lengths` are of dashes and gaps in turn. */
export function dash(contours: Contour[], lengths: readonly number[], offset: number): Dash[] {
  const pattern = lengths.length % 2 === 0 ? lengths : [...lengths, ...lengths];
  const period = pattern.reduce((sum, length) => sum + length, 0);
  if (period === 0) return contours;

  let total = 0;
  for (const { vertices } of contours) {
    vertices.forEach((to, i) => {
      const from = vertices.at(i - 1)!;
      total += Math.hypot(to.x - from.x, to.y - from.y);
    });
  }
  if ((total / period) * pattern.length > MAX_POINTS)
    throw tooComplex(`more than ${MAX_POINTS} dashes and gaps`);
  const phase = ((offset % period) + period) % period;
  return contours.flatMap((contour) =>
    contour.vertices.length > 1 ? cut(contour, pattern, phase) : contour,
  );
}
