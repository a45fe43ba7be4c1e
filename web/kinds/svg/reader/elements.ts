// Walks a document, and makes a Drawing of it.
import { BLEND_MODE_NAMES } from '../../../generated/constants.js';
import { readBackground } from './background.js';
import {
  type Context,
  lengthOf,
  type LentPaints,
  NEEDS_BROWSER,
  type OrBrowser,
  readChildren,
  type Source,
  within,
} from './context.js';
import type { SvgDocument } from './document.js';
import type { Drawing, Group, Item, Paint } from './drawing.js';
import {
  type Box,
  boxAt,
  determinant,
  hasArea,
  IDENTITY,
  type Matrix,
  multiply,
  translation,
} from './geometry.js';
import { blends, countPaints, cropped, group } from './groups.js';
import { Budget, checkDepth, checkExpansion } from './limits.js';
import { applyClip, applyMask, maskOf } from './masks.js';
import { takeName } from './names.js';
import { readPaint } from './paints.js';
import { rasterise } from './rasters.js';
import {
  findLinked,
  findUrl,
  indexIds,
  linkOf,
  SVG_NAMESPACE,
  XHTML_NAMESPACE,
} from './references.js';
import { plainShape, readShape, rectangle, SHAPES } from './shapes.js';
import { Sheets } from './sheets.js';
import { computeStyle, isSet, ROOT_STYLE } from './style.js';
import { readText } from './text.js';
import {
  isInRange,
  joinTransforms,
  readCssTransform,
  readOrigin,
  readShare,
  readTransform,
} from './values.js';
import { mayHaveViewportUnits, replaceViewportUnits } from './viewport-units.js';
import { readViewport, sizeOfRoot } from './viewports.js';

const DRAWN = new Set([
  ...SHAPES,
  'g',
  'a',
  'switch',
  'svg',
  'use',
  'text',
  'image',
  'foreignObject',
]);
// The renderer nests pictures 16 deep. The rest are left for the program.
const MAX_PICTURES = 10;

function passesConditions(element: Element): boolean {
  const languages = element.getAttribute('systemLanguage')?.split(',');
  const extensions = element.getAttribute('requiredExtensions');
  const primary = (tag: string): string => tag.trim().toLowerCase().split('-')[0]!;
  return (
    (extensions === null || extensions === XHTML_NAMESPACE) &&
    (languages?.some((tag) => primary(tag) === primary(navigator.language)) ?? true)
  );
}

const isDrawn = (element: Element): boolean =>
  DRAWN.has(element.localName) &&
  element.namespaceURI === SVG_NAMESPACE &&
  passesConditions(element);

function readUse(element: Element, context: Context): OrBrowser<Item[]> {
  const { source } = context;
  const target = findLinked(element, source.ids);
  if (/^[^#]/.test(linkOf(element))) source.outsideFiles.add(linkOf(element));
  if (!target || source.open.has(target) || target.contains(element)) return [];
  const { fill = '#000000', stroke = 'none' } = context.style.inherited;
  const paintOf = (value: string): OrBrowser<Paint | null> =>
    value.startsWith('url(') ? NEEDS_BROWSER : readPaint(value, null, context);
  const paints: LentPaints = { fill: paintOf(fill), stroke: paintOf(stroke) };
  const names = context.names === 'none' ? 'none' : 'defined';
  const item = readElement(target, { ...context, names, paints, used: target }, element);
  if (paints.needsBrowser) return NEEDS_BROWSER;
  return item ? [item] : [];
}

/** Of an <image> or a <foreignObject>. Null if its size is left to its content. */
function frameOf(element: Element, context: Context): Box | null {
  const [x = 0, y = 0, width, height] = ['x', 'y', 'width', 'height'].map((name) =>
    lengthOf(element, name, context),
  );
  return width === undefined || height === undefined ? null : boxAt(x, y, width, height);
}

function readContent(element: Element, context: Context, use?: Element): OrBrowser<Item[]> {
  if (SHAPES.has(element.localName)) return readShape(element, context);
  switch (element.localName) {
    case 'text':
      return readText(element, context);
    case 'use':
      return readUse(element, context);
    case 'svg':
    case 'symbol':
      return readViewport(element, context, use);
    case 'switch': {
      const chosen = [...element.children].find(isDrawn);
      const item = chosen && readElement(chosen, context);
      return item ? [item] : [];
    }
    case 'image':
    case 'foreignObject': {
      if (element.localName === 'image' && !/^data:/i.test(linkOf(element))) {
        if (linkOf(element)) context.source.outsideFiles.add(linkOf(element));
        return [];
      }
      const box = context.purpose === 'outline' && frameOf(element, context);
      if (!box) return NEEDS_BROWSER;
      return hasArea(box)
        ? [plainShape(rectangle(box.left, box.top, box.right - box.left, box.bottom - box.top))]
        : [];
    }
    default:
      return readChildren(element, context);
  }
}

/** The content with its filter, clip and mask. */
function readVectors(element: Element, context: Context, use?: Element): OrBrowser<Group> {
  const { own } = context.style;
  const { purpose } = context;
  if (purpose === 'picture' && (isSet(own.filter) || context.pictures > MAX_PICTURES)) {
    const isBroken = own.filter?.startsWith('url(') && !findUrl(own.filter, context.source.ids);
    if (!isBroken) return NEEDS_BROWSER;
  }
  // Browsers differ on whether these lie inside a nested viewport or outside it.
  const isCut = isSet(own['clip-path']) || isSet(maskOf(context.style));
  if (purpose === 'picture' && isCut && element.localName === 'svg' && element.parentElement)
    return NEEDS_BROWSER;
  const items = readContent(element, context, use);
  if (items === NEEDS_BROWSER) return purpose === 'picture' ? items : { ...group([]), box: null };
  if (purpose === 'outline') return group(items);
  const content = applyClip(group(items), own['clip-path'], context);
  if (purpose === 'clip') return content === NEEDS_BROWSER ? group(items) : content;
  return content === NEEDS_BROWSER ? content : applyMask(content, context);
}

function transformOf(element: Element, context: Context): Matrix {
  const { own, fontSize } = context.style;
  let matrix = readTransform(element.getAttribute('transform'));
  const separate = own.translate || own.rotate || own.scale ? joinTransforms(own) : '';
  // The root is a box of CSS, which turns about its middle.
  const given = own['transform-origin'] ?? (element.parentElement ? undefined : 'center');
  if (own.transform || separate || (given && matrix !== IDENTITY)) {
    let box = boxAt(0, 0, context.viewport.width, context.viewport.height);
    if (/^(fill|stroke|content|border)-box$/.test(own['transform-box'] ?? '')) {
      const measured = (
        readVectors(element, { ...context, purpose: 'outline', names: 'none' }) as Group
      ).box;
      if (measured && measured.right >= measured.left) box = measured;
    }
    const origin = readOrigin(given ?? '0 0', box, fontSize);
    if (own.transform) matrix = readCssTransform(own.transform, box, fontSize);
    if (separate) matrix = multiply(readCssTransform(separate, box, fontSize), matrix);
    matrix = multiply(origin, matrix, translation(-origin[4], -origin[5]));
  }
  if (element.localName !== 'use') return matrix;
  return multiply(
    matrix,
    translation(lengthOf(element, 'x', context) ?? 0, lengthOf(element, 'y', context) ?? 0),
  );
}

/** `use` is the <use> that names it, if this is a copy. */
function readElement(element: Element, parent: Context, use?: Element): Item | null {
  const { source, purpose } = parent;
  if (!isDrawn(element) && !(use && element.localName === 'symbol')) return null;
  if (purpose === 'clip' && !SHAPES.has(element.localName) && element.localName !== 'use')
    return null;
  source.budget.addElement();
  const style = computeStyle(element, parent.style, source.sheets, parent.used);
  const { own } = style;
  const id = takeName(element, parent);
  const isHidden = own.display === 'none' && element.localName !== 'symbol';
  if (isHidden && !id) return null;
  const isPicture = purpose === 'picture';
  const opacity = isPicture ? readShare(own.opacity) : 1;
  const blend = own['mix-blend-mode'] === 'plus-lighter' ? 'add' : own['mix-blend-mode'];
  const blendMode =
    isPicture && blend !== 'normal' ? BLEND_MODE_NAMES.find((name) => name === blend) : undefined;
  const isolates = isPicture && own.isolation === 'isolate';
  const layers = [
    opacity < 1 || blendMode || isolates,
    isSet(own['clip-path']),
    isSet(maskOf(style)),
  ];

  source.open.add(element);
  checkDepth(source.open.size);
  let context = { ...parent, style, pictures: parent.pictures + layers.filter(Boolean).length };
  const matrix = transformOf(element, context);
  if (matrix !== IDENTITY) context = within(context, matrix);
  const content =
    determinant(matrix) && matrix.every(isInRange)
      ? readEitherWay(element, parent, context, use)
      : null;
  source.open.delete(element);
  if (!content) return id ? { ...group([]), id } : null;

  const isolate =
    blendMode !== undefined ||
    (isolates && blends(content)) ||
    (opacity < 1 && countPaints(content) > 1);
  return { ...group([content], matrix), id, isHidden, opacity, blendMode, isolate };
}

function readEitherWay(element: Element, parent: Context, context: Context, use?: Element): Group {
  const { rasters, named } = context.source;
  const [rasterCount, nameCount] = [rasters.length, named.size];
  const vectors = readVectors(element, context, use);
  if (vectors !== NEEDS_BROWSER) return vectors;
  // What was read before that came to light is thrown away.
  rasters.length = rasterCount;
  if (named.size > nameCount) for (const id of [...named].slice(nameCount)) named.delete(id);
  const outline = readVectors(element, { ...context, purpose: 'outline' }, use) as Group;
  return rasterise(element, outline, parent, context, use);
}

export function readDrawing({ root, text }: SvgDocument): Drawing {
  const [ids, budget] = [indexIds(root), new Budget()];
  checkExpansion(root, ids);
  let sheets = new Sheets(root, budget);
  const viewport = sizeOfRoot(root, computeStyle(root, ROOT_STYLE, sheets));
  if (mayHaveViewportUnits(text)) {
    replaceViewportUnits(root, viewport);
    sheets = new Sheets(root, new Budget());
  }
  const source: Source = {
    ids,
    budget,
    sheets,
    rasters: [],
    outsideFiles: new Set(),
    named: new Set(),
    open: new Set(),
    styles: new Map(),
    paths: new Map(),
    read: readElement,
  };
  const { width, height } = viewport;
  const visible = boxAt(0, 0, width, height);
  const context: Context = {
    ...{ source, style: ROOT_STYLE, viewport, visible, scale: 1 },
    ...{ purpose: 'picture', names: 'all', masks: 0, pictures: 0 },
  };
  const items = readBackground(root, context);
  const item = readElement(root, context);
  if (item) items.push(item);
  const content = cropped(group(items), visible);
  // As in an <img>, what blends does so only with the rest of the file.
  const whole = { ...group([content]), isolate: blends(group([content])) };
  return {
    width,
    height,
    root: whole,
    shapeCount: budget.paths,
    rasters: source.rasters,
    outsideFiles: source.outsideFiles,
  };
}
