// Reads the `d` of a path straight into the numbers that wasm takes: moves, lines, cubic curves and
// closes. `DrawNode.path` makes an object of each command, and refuses all of a path with a mistake,
// which a file must show up to that mistake.
import { MAX_COORDINATE, VERB } from '../../../generated/constants.js';
import { DEGREE } from './values.js';

const ARGUMENTS: Record<string, number | undefined> = {
  m: 2,
  l: 2,
  h: 1,
  v: 1,
  c: 6,
  s: 4,
  q: 4,
  t: 2,
  a: 7,
  z: 0,
};
const [PLUS, COMMA, MINUS, POINT, ZERO, NINE] = [43, 44, 45, 46, 48, 57];
// A cubic curve follows an arc this short to within a ten-millionth of its radius.
const ARC_STEP = Math.PI / 8;

class Scanner {
  at = 0;

  constructor(readonly text: string) {}

  /** The code of the next character that is no separator, or NaN at the end. */
  peek(): number {
    let code = this.text.charCodeAt(this.at);
    while (code <= 32 || code === COMMA) code = this.text.charCodeAt(++this.at);
    return code;
  }

  /** Flags need no separator after them. */
  flag(): number {
    const value = this.peek() - ZERO;
    this.at++;
    return value === 0 || value === 1 ? value : NaN;
  }

  number(): number {
    const { text } = this;
    let code = this.peek();
    const start = this.at;
    const sign = code === MINUS ? -1 : 1;
    let at = code === MINUS || code === PLUS ? start + 1 : start;
    let digits = 0;
    let whole = 0;
    let divisor = 0;
    for (; ; at++) {
      code = text.charCodeAt(at);
      if (code >= ZERO && code <= NINE) {
        whole = whole * 10 + code - ZERO;
        divisor *= 10;
        digits++;
      } else if (code === POINT && divisor === 0) divisor = 1;
      else break;
    }
    const exponent =
      (code | 32) === 101 ? (/^.[+-]?\d+/.exec(text.slice(at, at + 8))?.[0].length ?? 0) : 0;
    this.at = at + exponent;
    if (digits === 0) return NaN;
    return exponent > 0 || digits > 15
      ? Number(text.slice(start, this.at))
      : (sign * whole) / (divisor || 1);
  }
}

/** `arc` has the radii, the rotation in degrees and the two flags. */
export function addArc(
  path: number[],
  x0: number,
  y0: number,
  arc: ArrayLike<number>,
  x: number,
  y: number,
): void {
  if (x === x0 && y === y0) return;
  let [rx, ry] = [Math.abs(arc[0]!), Math.abs(arc[1]!)];
  const [cos, sin] = [Math.cos(arc[2]! * DEGREE), Math.sin(arc[2]! * DEGREE)];
  // Half of the chord, where the ellipse is a unit circle.
  let u = (cos * (x0 - x) + sin * (y0 - y)) / (2 * rx);
  let v = (cos * (y0 - y) - sin * (x0 - x)) / (2 * ry);
  let half = Math.hypot(u, v);
  if (!(half > 1e-9 && half < 1e9)) return void path.push(VERB.line, x, y);
  if (half > 1) [rx, ry, u, v, half] = [rx * half, ry * half, u / half, v / half, 1];
  const away = ((arc[3] === arc[4] ? -1 : 1) * Math.sqrt(1 - half * half)) / half;
  const start = Math.atan2(v + away * u, u - away * v);
  const short = 2 * Math.asin(half);
  const sweep = (arc[3] ? 2 * Math.PI - short : short) * (arc[4] ? 1 : -1);
  const steps = Math.ceil(Math.abs(sweep) / ARC_STEP);
  const handle = (4 / 3) * Math.tan(sweep / steps / 4);
  const add = (angle: number, along: number): void => {
    const [c, s] = [Math.cos(angle), Math.sin(angle)];
    const [across, down] = [rx * (away * v + c - along * s), ry * (s + along * c - away * u)];
    path.push((x0 + x) / 2 + cos * across - sin * down, (y0 + y) / 2 + sin * across + cos * down);
  };
  for (let i = 1; i <= steps; i++) {
    const end = start + (sweep * i) / steps;
    path.push(VERB.cubic);
    add(end - sweep / steps, handle);
    add(end, -handle);
    if (i < steps) add(end, 0);
    else path.push(x, y);
  }
}

/** `ends`, if given, gains the length of the path after each of the file's commands. */
export function readPathData(text: string, ends?: number[]): number[] {
  const scanner = new Scanner(text);
  const path: number[] = [];
  const given = new Float64Array(7);
  let [x, y, startX, startY, controlX, controlY] = [0, 0, 0, 0, 0, 0];
  let command = '';
  let last = '';
  let isRelative = false;
  for (let code = scanner.peek(); code > 0; code = scanner.peek()) {
    if (code > NINE) {
      command = String.fromCharCode(code | 32);
      isRelative = code >= 97;
      scanner.at++;
    } else if (command === 'm') command = 'l';
    else if (command === 'z') break;
    const count = ARGUMENTS[command];
    if (count === undefined || (last === '' && command !== 'm')) break;
    for (let i = 0; i < count; i++) {
      let value = command === 'a' && (i === 3 || i === 4) ? scanner.flag() : scanner.number();
      if (isRelative && (command !== 'a' || i > 4))
        value += command === 'v' || (count > 1 && (count - i) & 1) ? y : x;
      if (!(value >= -MAX_COORDINATE && value <= MAX_COORDINATE)) return path;
      given[i] = value;
    }
    const endX = command === 'z' ? startX : command === 'v' ? x : given[Math.max(count - 2, 0)]!;
    const endY = command === 'z' ? startY : command === 'h' ? y : given[count - 1]!;
    if (last === 'z' && command !== 'm') path.push(VERB.move, x, y);
    // A subpath of no length shows its caps, which the shapes draw only for a line.
    if (last === 'm' && command === 'z') path.push(VERB.line, x, y);
    if (command === 'c' || command === 's') {
      const mirrors = last === 'c' || last === 's';
      const firstX = command === 'c' ? given[0]! : mirrors ? 2 * x - controlX : x;
      const firstY = command === 'c' ? given[1]! : mirrors ? 2 * y - controlY : y;
      controlX = given[count - 4]!;
      controlY = given[count - 3]!;
      path.push(VERB.cubic, firstX, firstY, controlX, controlY, endX, endY);
    } else if (command === 'q' || command === 't') {
      const mirrors = last === 'q' || last === 't';
      controlX = command === 'q' ? given[0]! : mirrors ? 2 * x - controlX : x;
      controlY = command === 'q' ? given[1]! : mirrors ? 2 * y - controlY : y;
      path.push(VERB.cubic, (x + 2 * controlX) / 3, (y + 2 * controlY) / 3);
      path.push((endX + 2 * controlX) / 3, (endY + 2 * controlY) / 3, endX, endY);
    } else if (command === 'm') path.push(VERB.move, (startX = endX), (startY = endY));
    else if (command === 'a') addArc(path, x, y, given, endX, endY);
    else if (command === 'z') path.push(VERB.close);
    else path.push(VERB.line, endX, endY);
    x = endX;
    y = endY;
    last = command;
    ends?.push(path.length);
  }
  return path;
}
