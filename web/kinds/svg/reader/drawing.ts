// An SVG file as plain data, with its styles, units and references resolved. The reader makes it
// once, and the nodes of every clone are built from it.
import type { BlendMode } from '../../../core/materials/blend-mode.js';
import type { StrokeStyle } from '../../shape/operations.js';
import type { ShapeGradient } from '../../shape/paint.js';
import type { Box, Matrix } from './geometry.js';

export interface Ink {
  /** 0xAARRGGBB. */
  argb: number;
  /** Whether it came from `currentColor`. */
  isCurrent: boolean;
  /** For `context-fill` and `context-stroke`: which of a program's colours takes its place. */
  role?: 'fill' | 'stroke';
}

export interface Stop extends Ink {
  offset: number;
  opacity: number;
}

type WithoutStops<T> = T extends unknown ? Omit<T, 'stops'> : never;

export interface Ramp {
  geometry: WithoutStops<ShapeGradient>;
  /** From the space of the geometry to that of the shape. */
  matrix: Matrix;
  stops: Stop[];
}

export type Paint = Ink | Ramp;

/** Which of a program's colours takes the place of a shape's fill, or of its stroke. */
export function roleOf(shape: Shape, own: 'fill' | 'stroke'): 'fill' | 'stroke' {
  return (shape[own] as Partial<Ink> | null)?.role ?? own;
}

interface Placed {
  /** To the space of the group that holds it. */
  matrix: Matrix;
  /** In its own space, as `getBBox` would give it. Null if only the browser could tell. */
  box: Box | null;
  /** Around all that it paints, in its own space. */
  reach: Box;
}

export interface Shape extends Placed {
  type: 'shape';
  /** As src/kinds/shape/path.h has a path. */
  path: Float64Array;
  fill: Paint | null;
  fillOpacity: number;
  rule: 'nonzero' | 'evenodd';
  stroke: Paint | null;
  strokeOpacity: number;
  pen: StrokeStyle & { width: number };
  isStrokeFirst: boolean;
  isSmooth: boolean;
}

export interface Font {
  fontFamily: string;
  fontSize: number;
  fontWeight: number;
  fontStyle: 'normal' | 'italic';
  letterSpacing: number;
  wordSpacing: number;
}

/** One line in one style. Its origin is its top left. */
export interface Text extends Placed {
  type: 'text';
  text: string;
  font: Font;
  fill: Ink;
  fillOpacity: number;
}

/** What the browser draws. */
export interface Raster extends Placed {
  type: 'raster';
  /** The content of an <svg> whose user space is the raster's own. */
  markup: string;
  /** The size that percentages in it refer to. */
  viewport: Viewport;
  /** The scale to lay it out at, if that matters: a stroke that does not scale is in those pixels. */
  scale?: number;
  /** Whether `reach` is only a bound, within which the ink must be found. */
  isLoose: boolean;
  /** Its shapes and ids as vectors. They are not seen, and serve for picking. */
  outline: Item[];
}

export interface Group extends Placed {
  type: 'group';
  children: Item[];
  id?: string;
  isHidden?: boolean;
  opacity?: number;
  blendMode?: BlendMode;
  isolate?: boolean;
  /** A group with one has no other option. */
  clip?: Box & { radius: number };
  mask?: Group;
  maskMode?: 'alpha' | 'luminance';
}

export type Item = Shape | Text | Raster | Group;

export interface Viewport {
  width: number;
  height: number;
}

export interface Drawing extends Viewport {
  root: Group;
  shapeCount: number;
  rasters: Raster[];
  /** The addresses outside the file that it names. */
  outsideFiles: Set<string>;
}
