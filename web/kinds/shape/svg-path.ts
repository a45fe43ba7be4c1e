// Turns SVG path data into the calls of a path.
import { type SVGCommand, SVGPathData } from 'svg-pathdata';
import { checkText, show } from '../../core/checks.js';
import { messageOf, QuadrilleError } from '../../core/errors.js';
import { CALLS, type PathCall } from './path-calls.js';

const DEGREE = Math.PI / 180;

function parse(data: string): SVGCommand[] {
  try {
    const { commands } = new SVGPathData(data).toAbs().normalizeST().annotateArcs();
    if (commands.length > 0 && commands[0]!.type !== SVGPathData.MOVE_TO)
      throw new SyntaxError('It must begin with M or m.');
    return commands;
  } catch (cause) {
    throw new QuadrilleError(
      'INVALID_VALUE',
      `path() cannot read ${show(data)} as SVG path data. ${messageOf(cause)}`,
    );
  }
}

/** @internal Each is a call and its numbers. */
export function readSvgPath(data: unknown): [PathCall, ...number[]][] {
  let [x, y, startX, startY] = [0, 0, 0, 0];
  return parse(checkText(data, 'The data of path()')).map((command) => {
    const [fromX, fromY] = [x, y];
    if ('x' in command) x = command.x;
    if ('y' in command) y = command.y;
    switch (command.type) {
      case SVGPathData.MOVE_TO:
        [startX, startY] = [x, y];
        return [CALLS.moveTo, x, y];
      case SVGPathData.CLOSE_PATH:
        [x, y] = [startX, startY];
        return [CALLS.closePath];
      case SVGPathData.QUAD_TO:
        return [CALLS.quadraticCurveTo, command.x1, command.y1, x, y];
      case SVGPathData.CURVE_TO:
        return [CALLS.bezierCurveTo, command.x1, command.y1, command.x2, command.y2, x, y];
      case SVGPathData.ARC: {
        const { cX = NaN, cY = NaN, rX, rY, xRot, phi1 = NaN, phi2 = NaN } = command;
        if (rX === 0 || rY === 0 || (x === fromX && y === fromY)) return [CALLS.lineTo, x, y];
        return [
          CALLS.ellipse,
          cX,
          cY,
          rX,
          rY,
          xRot * DEGREE,
          phi1 * DEGREE,
          (phi2 - phi1) * DEGREE,
        ];
      }
      default:
        return [CALLS.lineTo, x, y];
    }
  });
}
