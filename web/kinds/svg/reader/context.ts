// What the reader knows at one place in a file. A copy that a <use> makes has a context of its own.
import type { Item, Paint, Raster, Viewport } from './drawing.js';
import { type Box, determinant, invert, type Matrix, NO_BOX, transformBox } from './geometry.js';
import type { Budget } from './limits.js';
import type { Ids } from './references.js';
import type { Sheets } from './sheets.js';
import { computeStyle, ROOT_STYLE, type Style } from './style.js';
import { readLength } from './values.js';

/** What lasts for the whole file. */
export interface Source {
  ids: Ids;
  sheets: Sheets;
  budget: Budget;
  rasters: Raster[];
  outsideFiles: Set<string>;
  /** The ids that have been given to nodes. */
  named: Set<string>;
  /** The elements that are being read, so that one that names itself ends there. */
  open: Set<Element>;
  /** Of elements where the file has them. */
  styles: Map<Element, Style>;
  /** The paths that have been parsed, by their text. */
  paths: Map<string, { path: Float64Array; box: Box }>;
  /** Reads any element. It is here since the modules that call it are also called by it. */
  read(element: Element, parent: Context): Item | null;
}

export interface Context {
  source: Source;
  style: Style;
  viewport: Viewport;
  /** Outside this box of its user space, nothing is seen. */
  visible: Box;
  /** An outline stands in for a raster, and a clip is only the inside of its shapes. */
  purpose: 'picture' | 'outline' | 'clip';
  /** Which elements may give their ids: any, in a copy only those of <defs>, or none. */
  names: 'all' | 'defined' | 'none';
  /** How many masks it is in. */
  masks: number;
  /** How many pictures of groups it may be in. */
  pictures: number;
  /** From its user space to the file's pixels, on average. */
  scale: number;
  paints?: LentPaints;
  /** In a copy, the element that the innermost <use> names. */
  used?: Element;
}

/** What `context-fill` and `context-stroke` stand for. */
export interface LentPaints {
  fill: OrBrowser<Paint | null>;
  stroke: OrBrowser<Paint | null>;
  /** Set once a gradient or a pattern is borrowed, since that lies in the lender's space. */
  needsBrowser?: boolean;
}

/** What a reader returns for an element that has no exact form as vectors. */
export const NEEDS_BROWSER = Symbol();
export type OrBrowser<T> = T | typeof NEEDS_BROWSER;

/** For what is named from elsewhere, such as a gradient's stop or a mask. */
export function styleInPlace(element: Element | null, source: Source): Style {
  if (!element) return ROOT_STYLE;
  if (!source.styles.has(element)) {
    const parent = styleInPlace(element.parentElement, source);
    source.styles.set(element, computeStyle(element, parent, source.sheets));
  }
  return source.styles.get(element)!;
}

/** The same context, in the space that `matrix` leads from. */
export function within(context: Context, matrix: Matrix): Context {
  const visible = determinant(matrix) ? transformBox(context.visible, invert(matrix)) : NO_BOX;
  return { ...context, visible, scale: context.scale * Math.sqrt(Math.abs(determinant(matrix))) };
}

export function readChildren(element: Element, context: Context): Item[] {
  const items: Item[] = [];
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
    const item = context.source.read(child, context);
    if (item) items.push(item);
  }
  return items;
}

/** The name says which side of the viewport a percentage is of. */
export function lengthIn(
  context: Context,
  name: string,
  text: string | null | undefined,
): number | undefined {
  if (!text) return undefined;
  const { width, height } = context.viewport;
  const whole = /^(.?x\d?|width|refX|markerWidth)$/.test(name)
    ? width
    : /^(.?y\d?|height|refY|markerHeight)$/.test(name)
      ? height
      : Math.hypot(width, height) / Math.SQRT2;
  return readLength(text, whole, context.style.fontSize);
}

export const lengthOf = (element: Element, name: string, context: Context): number | undefined =>
  lengthIn(context, name, element.getAttribute(name));
