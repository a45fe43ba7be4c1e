// Clip paths and masks. A rectangle becomes a clip, which batches, and anything else a mask.
import { VERB } from '../../../generated/constants.js';
import {
  type Context,
  lengthIn,
  NEEDS_BROWSER,
  type OrBrowser,
  readChildren,
  styleInPlace,
  within,
} from './context.js';
import type { Group, Item } from './drawing.js';
import {
  type Box,
  boxAt,
  determinant,
  hasArea,
  IDENTITY,
  intersection,
  invert,
  type Matrix,
  multiply,
  placementOf,
  transformBox,
} from './geometry.js';
import { clipped, group } from './groups.js';
import { isRectangle } from './path-measures.js';
import { findUrl } from './references.js';
import { isSet, type Style } from './style.js';
import { readTransform } from './values.js';

// The renderer nests masks 4 deep. One is left for the program.
const MAX_MASKS = 3;

export const maskOf = ({ own }: Style): string | undefined => own['mask-image'] ?? own.mask;

const nothing = (content: Group): Group => ({ ...group([]), box: content.box });

/** The `x`, `y`, `width` and `height` of a mask or a filter. */
export function regionOf(element: Element, box: Box | null, context: Context): Box | null {
  const isOfBox = element.getAttribute(`${element.localName}Units`) !== 'userSpaceOnUse';
  const space = isOfBox ? { ...context, viewport: { width: 1, height: 1 } } : context;
  const length = (name: string, usual: string): number =>
    lengthIn(space, name, element.getAttribute(name)) ?? lengthIn(space, name, usual)!;
  const region = boxAt(
    length('x', '-10%'),
    length('y', '-10%'),
    length('width', '120%'),
    length('height', '120%'),
  );
  return isOfBox ? box && transformBox(region, placementOf(box)) : region;
}

function masked(content: Group, mask: Group, maskMode: Group['maskMode']): Group {
  const outer = group([content]);
  const reach = intersection(outer.reach, transformBox(mask.reach, mask.matrix));
  return { ...outer, reach, mask, maskMode, isolate: true };
}

/** The content within a clip, if that is one rectangle. */
function clipToRectangle(content: Group, item: Item, outer: Matrix): Group | null {
  const matrix = multiply(outer, item.matrix);
  if (item.type === 'group') {
    const isPlain = item.children.length === 1 && !item.mask && !item.clip;
    return isPlain ? clipToRectangle(content, item.children[0]!, matrix) : null;
  }
  if (item.type !== 'shape' || !determinant(matrix)) return null;
  const isBox = item.path[0] === VERB.box;
  if (!isBox && !isRectangle(item.path, item.box!)) return null;
  const radius = isBox ? item.path[5]! : 0;
  if (matrix === IDENTITY || (radius === 0 && matrix[1] === 0 && matrix[2] === 0))
    return clipped(content, transformBox(item.box!, matrix), radius);
  const turned = clipped(group([content], invert(matrix)), item.box!, radius);
  return { ...group([group([turned], matrix)]), box: content.box };
}

/** Reads the children of a <clipPath> or a <mask>. */
function readContent(element: Element, matrix: Matrix, context: Context): Group {
  const { source } = context;
  const style = styleInPlace(element, source);
  const purpose = element.localName === 'mask' ? 'picture' : 'clip';
  source.open.add(element);
  const inner: Context = {
    ...within(context, matrix),
    style,
    purpose,
    names: 'none',
    masks: context.masks + 1,
  };
  const children = readChildren(element, inner);
  source.open.delete(element);
  return group(children, matrix);
}

export function applyClip(
  content: Group,
  value: string | undefined,
  context: Context,
): OrBrowser<Group> {
  if (!isSet(value)) return content;
  if (!value.startsWith('url(')) return NEEDS_BROWSER;
  const { source } = context;
  const element = findUrl(value, source.ids);
  if (element?.localName !== 'clipPath' || source.open.has(element)) return content;
  const isOfBox = element.getAttribute('clipPathUnits') === 'objectBoundingBox';
  // Text in a clip counts as its outlines, whatever its paint.
  if ((isOfBox && !content.box) || element.querySelector('text')) return NEEDS_BROWSER;
  if (isOfBox && !hasArea(content.box!)) return nothing(content);
  const matrix = multiply(
    readTransform(element.getAttribute('transform')),
    isOfBox ? placementOf(content.box!) : IDENTITY,
  );
  const shapes = readContent(element, matrix, context);
  const inRectangle = clipToRectangle(content, shapes, IDENTITY);
  if (!inRectangle && context.masks >= MAX_MASKS) return NEEDS_BROWSER;
  source.open.add(element);
  const ownClip = styleInPlace(element, source).own['clip-path'];
  const result = applyClip(inRectangle ?? masked(content, shapes, 'alpha'), ownClip, context);
  source.open.delete(element);
  return result;
}

export function applyMask(content: Group, context: Context): OrBrowser<Group> {
  const { source, style } = context;
  const value = maskOf(style);
  if (!isSet(value)) return content;
  if (!/^url\(\s*["']?#[^)]*\)$/.test(value) || context.masks >= MAX_MASKS) return NEEDS_BROWSER;
  const element = findUrl(value, source.ids);
  if (element?.localName !== 'mask' || source.open.has(element)) return content;
  const { own, inherited } = styleInPlace(element, source);
  const isOfBox = element.getAttribute('maskContentUnits') === 'objectBoundingBox';
  const region = regionOf(element, content.box, context);
  if (
    !region ||
    (isOfBox && !content.box) ||
    /linearrgb/i.test(inherited['color-interpolation'] ?? '')
  )
    return NEEDS_BROWSER;
  if (!hasArea(region) || (isOfBox && !hasArea(content.box!))) return nothing(content);
  const picture = readContent(element, isOfBox ? placementOf(content.box!) : IDENTITY, context);
  const mode = [style.own['mask-mode'], own['mask-type']].find(
    (each) => each === 'alpha' || each === 'luminance',
  );
  return clipped(masked(content, picture, mode ?? 'luminance'), region);
}
