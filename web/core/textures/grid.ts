// Where the cells of a sheet lie.
import { checkPositive, checkRange } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import type { Point } from '../points.js';
import type { Size } from './images.js';

const MAX_CELLS = 65_536;
const MAX_SIDE = 1e6;

/** The gaps in a sheet of equal cells. */
export interface GridOptions {
  /** Pixels above the first row and left of the first column. 0 by default. */
  margin?: number;
  /** Pixels between cells. 0 by default. */
  spacing?: number;
}

/** @internal The top left of each whole cell, row by row. */
export function cutGrid(
  sheet: Size,
  width: number,
  height: number,
  { margin = 0, spacing = 0 }: GridOptions,
): { corners: Point[]; columns: number } {
  checkRange(margin, 'margin', 0, MAX_SIDE);
  checkRange(spacing, 'spacing', 0, MAX_SIDE);
  // A sheet cut in thirds can fall a rounding error short.
  const fit = (length: number, side: number): number =>
    Math.max(0, Math.floor((length - margin + spacing + 1e-7) / (side + spacing)));
  const columns = fit(sheet.width, checkPositive(width, "A cell's width", MAX_SIDE));
  const count = columns * fit(sheet.height, checkPositive(height, "A cell's height", MAX_SIDE));
  if (count === 0 || count > MAX_CELLS) {
    throw new QuadrilleError(
      'INVALID_VALUE',
      `A texture of ${sheet.width} × ${sheet.height} has ${count} cells of ${width} × ${height}, and ` +
        `a grid needs 1 to ${MAX_CELLS}. Give the size of one cell, in pixels.`,
    );
  }
  const cornerAt = (_: unknown, i: number): Point => ({
    x: margin + (i % columns) * (width + spacing),
    y: margin + Math.floor(i / columns) * (height + spacing),
  });
  return { corners: Array.from({ length: count }, cornerAt), columns };
}
