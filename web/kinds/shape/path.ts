// A path as Canvas 2D defines it. Arguments have been checked.
export type Point = readonly [x: number, y: number];

export interface Arc {
  centre: Point;
  radii: Point;
  rotation: number;
  start: number;
  sweep: number;
}

/** A straight line, unless it has the control points of a cubic curve, or an arc. */
export interface Segment {
  end: Point;
  controls?: readonly [Point, Point];
  arc?: Arc;
}

export interface Subpath {
  start: Point;
  segments: Segment[];
  closed: boolean;
}

export const TAU = 2 * Math.PI;

export function pointOnArc({ centre, radii, rotation }: Arc, angle: number): Point {
  const [x, y] = [radii[0] * Math.cos(angle), radii[1] * Math.sin(angle)];
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [centre[0] + x * cos - y * sin, centre[1] + x * sin + y * cos];
}

export function sweepBetween(start: number, end: number, anticlockwise: boolean): number {
  const direction = anticlockwise ? -1 : 1;
  const turn = (end - start) * direction;
  if (turn >= TAU) return TAU * direction;
  // As in browsers, arc(x, y, r, 0, 2π, true) is a whole circle too.
  return (turn >= 0 ? turn : TAU + (turn % TAU)) * direction;
}

export class Path {
  readonly subpaths: Subpath[] = [];

  /** `point` is where lines and curves begin if there has been no moveTo. */
  constructor(public point: Point | null = null) {}

  moveTo(point: Point): void {
    this.subpaths.push({ start: point, segments: [], closed: false });
    this.point = point;
  }

  lineTo(end: Point): void {
    if (this.point) this.add({ end });
    else this.moveTo(end);
  }

  cubicTo(first: Point, second: Point, end: Point): void {
    this.point ??= first;
    this.add({ end, controls: [first, second] });
  }

  quadraticTo(control: Point, end: Point): void {
    const towards = ([x, y]: Point): Point => [(x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3];
    this.cubicTo(towards((this.point ??= control)), towards(end), end);
  }

  arc(arc: Arc): void {
    const start = pointOnArc(arc, arc.start);
    if (this.subpaths.length > 0) this.lineTo(start);
    else this.moveTo(start);
    this.add({ end: pointOnArc(arc, arc.start + arc.sweep), arc });
  }

  /** Rounds the corner at `corner`, on the way to `next`. */
  arcTo(corner: Point, next: Point, radius: number): void {
    const from = (this.point ??= corner);
    const back = Math.atan2(from[1] - corner[1], from[0] - corner[0]);
    const onward = Math.atan2(next[1] - corner[1], next[0] - corner[0]);
    const [ax, ay, bx, by] = [
      from[0] - corner[0],
      from[1] - corner[1],
      next[0] - corner[0],
      next[1] - corner[1],
    ];
    const cross = ax * by - ay * bx;
    if (radius === 0 || Math.abs(cross) <= 1e-12 * Math.hypot(ax, ay) * Math.hypot(bx, by)) {
      this.lineTo(corner);
      return;
    }
    const inside = Math.atan2(cross, ax * bx + ay * by);
    const distance = radius / Math.abs(Math.sin(inside / 2));
    const middle = back + inside / 2;
    const start = back - (Math.sign(inside) * Math.PI) / 2;
    const end = onward + (Math.sign(inside) * Math.PI) / 2;
    const centre: Point = [
      corner[0] + distance * Math.cos(middle),
      corner[1] + distance * Math.sin(middle),
    ];
    this.add({ end: from });
    this.arc({
      centre,
      radii: [radius, radius],
      rotation: 0,
      start,
      sweep: sweepBetween(start, end, inside > 0),
    });
  }

  polygon(points: readonly Point[], closed: boolean): void {
    points.forEach((point, i) => (i === 0 ? this.moveTo(point) : this.lineTo(point)));
    if (closed && points.length > 0) this.close();
  }

  /** `radii` run from the corner at x, y, through the one across from it, and on around. */
  roundRect(x: number, y: number, width: number, height: number, radii: readonly number[]): void {
    const corners: Point[] = [
      [x, y],
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
    ];
    // Radii that do not fit along a side all shrink together.
    const fit = radii.reduce((least, radius, i) => {
      const needed = radius + radii[(i + 1) % 4]!;
      return needed > 0 ? Math.min(least, Math.abs(i % 2 === 0 ? width : height) / needed) : least;
    }, 1);
    this.moveTo([x + Math.sign(width) * radii[0]! * fit, y]);
    for (let i = 1; i <= 4; i++)
      this.arcTo(corners[i % 4]!, corners[(i + 1) % 4]!, radii[i % 4]! * fit);
    this.close();
  }

  close(): void {
    const last = this.subpaths.at(-1);
    if (!last) return;
    last.closed = true;
    this.point = last.start;
  }

  private add(segment: Segment): void {
    if (this.subpaths.at(-1)?.closed ?? true) this.moveTo(this.point!);
    this.subpaths.at(-1)!.segments.push(segment);
    this.point = segment.end;
  }
}
