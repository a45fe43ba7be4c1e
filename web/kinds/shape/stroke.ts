// The outline of a stroke, as rings to be filled by the nonzero rule. They may overlap themselves.
import type { Dash } from './dash.js';
import { arcPieces, MAX_POINTS, tooComplex, type Vertex } from './flatten.js';

export interface Pen {
  width: number;
  cap: 'butt' | 'round' | 'square';
  join: 'miter' | 'round' | 'bevel';
  miterLimit: number;
}

/** A unit direction, and the length of the segment that has it. */
interface Heading extends Vertex {
  length: number;
}

function heading(from: Vertex, to: Vertex): Heading {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length, length };
}

function turnBetween(from: Vertex, to: Vertex): number {
  // Adding zero drops a minus sign, so that turning right back counts as a right turn on both
  // sides.
  return Math.atan2(from.x * to.y - from.y * to.x + 0, from.x * to.x + from.y * to.y);
}

function extrapolate(before: Heading, last: Heading): Vertex {
  const share = last.length / (before.length + last.length);
  const angle = Math.atan2(last.y, last.x) + turnBetween(before, last) * share;
  return { x: Math.cos(angle), y: Math.sin(angle) };
}

/** Walks along the left of a contour, as seen with y down. */
class Tracer {
  readonly rings: Vertex[][] = [];
  private readonly half: number;
  private count = 0;

  constructor(
    private readonly pen: Pen,
    private readonly tolerance: number,
  ) {
    this.half = pen.width / 2;
  }

  trace({ vertices, closed, direction }: Dash): void {
    this.rings.push([]);
    if (vertices.length === 1) {
      const { x, y } = direction ?? { x: 1, y: 0 };
      this.cap(vertices[0]!, { x, y });
      this.cap(vertices[0]!, { x: -x, y: -y });
      return;
    }
    this.side(vertices, closed);
    if (closed) this.rings.push([]);
    this.side(vertices.toReversed(), closed);
  }

  private side(vertices: Vertex[], closed: boolean): void {
    const count = vertices.length;
    const onward = (i: number): Heading => heading(vertices[i]!, vertices[(i + 1) % count]!);
    let arriving = onward(closed ? count - 1 : 0);
    for (let i = closed ? 0 : 1; i < (closed ? count : count - 1); i++) {
      const leaving = onward(i);
      this.join(vertices[i]!, arriving, leaving);
      arriving = leaving;
    }
    if (closed) return;
    // At the end of a curve, the tangent has turned on past the last chord.
    const onCurve = count > 2 && vertices[count - 2]!.smooth;
    this.cap(vertices[count - 1]!, onCurve ? extrapolate(onward(count - 3), arriving) : arriving);
  }

  /** Adds the point that is `left` half widths to the left of `at`, and `ahead` in front of it. */
  private add(at: Vertex, { x, y }: Vertex, left = 1, ahead = 0): void {
    if (++this.count > MAX_POINTS) throw tooComplex(`more than ${MAX_POINTS} points in its stroke`);
    const { half } = this;
    this.rings
      .at(-1)!
      .push({ x: at.x + (y * left + x * ahead) * half, y: at.y + (y * ahead - x * left) * half });
  }

  private sweep(at: Vertex, from: Vertex, angle: number): void {
    const count = arcPieces(this.half, angle, this.tolerance);
    for (let i = 0; i <= count; i++)
      this.add(at, from, Math.cos((angle * i) / count), Math.sin((angle * i) / count));
  }

  private cap(at: Vertex, direction: Vertex): void {
    if (this.pen.cap === 'round') {
      this.sweep(at, direction, Math.PI);
      return;
    }
    const ahead = this.pen.cap === 'square' ? 1 : 0;
    this.add(at, direction, 1, ahead);
    this.add(at, direction, -1, ahead);
  }

  private join(at: Vertex, from: Heading, to: Heading): void {
    // Positive when it turns right, which puts this side on the outside of the corner.
    const angle = turnBetween(from, to);
    const reach = Math.tan(angle / 2);
    const miter = Math.hypot(1, reach);
    const join = at.smooth ? 'round' : this.pen.join;

    if (angle < 0 && -reach * this.half > Math.min(from.length, to.length) / 2) {
      // The two sides do not meet within their segments. Going by the centre leaves no gap.
      // Along a curve a second lap also covers the wedge beyond the centre, as the true stroke
      // does.
      for (let lap = at.smooth ? 2 : 1; lap > 0; lap--) {
        this.add(at, from);
        this.add(at, from, 0);
        this.add(at, to);
      }
    } else if (
      angle < 0 ||
      (miter - 1) * this.half < this.tolerance / 4 ||
      (join === 'miter' && miter <= this.pen.miterLimit)
    ) {
      this.add(at, from, 1, reach);
    } else if (join === 'round') {
      this.sweep(at, from, angle);
    } else {
      this.add(at, from);
      this.add(at, to);
    }
  }
}

export function strokeRings(contours: readonly Dash[], pen: Pen, tolerance: number): Vertex[][] {
  const tracer = new Tracer(pen, tolerance);
  for (const contour of contours) tracer.trace(contour);
  return tracer.rings;
}
