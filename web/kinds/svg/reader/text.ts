// Text that Labels can draw: level runs in plain colours, in fonts that the page has too.
import { type Context, lengthIn, NEEDS_BROWSER, type OrBrowser } from './context.js';
import type { Font, Item, Text } from './drawing.js';
import { boxAt, grow, multiply, scaling, translation } from './geometry.js';
import { group } from './groups.js';
import { takeName } from './names.js';
import { readPaint } from './paints.js';
import { computeStyle, isSet, isVisible, type Style } from './style.js';
import { readShare } from './values.js';

// Any of these with a value that is not its usual one is left to the browser.
const RARE_PROPERTIES = `stroke font-stretch font-variant font-variant-caps font-variant-ligatures
  font-variant-numeric font-feature-settings font-variation-settings direction writing-mode
  text-transform text-shadow text-decoration text-decoration-line baseline-shift alignment-baseline
  unicode-bidi`.split(/\s+/);
const USUAL_VALUE = /^(none|normal|auto|ltr|lr|lr-tb|horizontal-tb|baseline|100%|0(px)?)$/;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
// Browsers round the metrics of a font, which would put a small one's baseline far off.
const [LEAST_SIZE, MOST_SIZE, STAND_IN_SIZE] = [8, 200, 64];
const MAX_LENGTH = 10_000;

interface Position {
  x?: number;
  y?: number;
  dx?: number;
  dy?: number;
}

interface Run extends Position {
  text: string;
  context: Context;
  /** The innermost <tspan> around it that has an id. */
  span: Element | null;
}

let ruler: CanvasRenderingContext2D | undefined;

function isPlain(element: Element, { style, source }: Context): boolean {
  const { inherited, own } = style;
  const family = inherited['font-family']?.toLowerCase() ?? '';
  return (
    RARE_PROPERTIES.every((name) => USUAL_VALUE.test(inherited[name] ?? own[name] ?? 'none')) &&
    /^(auto|alphabetic|middle|central|hanging)$/.test(inherited['dominant-baseline'] ?? 'auto') &&
    inherited['font-kerning'] !== 'none' &&
    !/er$/.test(inherited['font-weight'] ?? '') &&
    !['rotate', 'textLength'].some((name) => element.hasAttribute(name)) &&
    !source.sheets.fontFaces.some((face) => family.includes(face.family))
  );
}

/** False if the element has what Labels cannot draw. `next` holds the place of the next letter. */
function gather(
  element: Element,
  context: Context,
  runs: Run[],
  next: Position,
  span: Element | null,
): boolean {
  if (!isPlain(element, context)) return false;
  for (const name of ['x', 'y', 'dx', 'dy'] as const) {
    const given = element.getAttribute(name);
    if (given && (next[name] = lengthIn(context, name, given)) === undefined) return false;
  }
  const { inherited } = context.style;
  const keepsSpaces = /^pre(?!-line)/.test(
    inherited['white-space-collapse'] ?? inherited['white-space'] ?? '',
  );
  for (const child of element.childNodes) {
    if (child instanceof Element) {
      if (child.localName === 'textPath') return false;
      if (child.localName !== 'tspan' && child.localName !== 'a') continue;
      context.source.budget.addElement();
      const style = computeStyle(child, context.style, context.source.sheets, context.used);
      if (style.own.display === 'none') continue;
      if (
        ['opacity', 'filter', 'clip-path', 'mask'].some(
          (name) => isSet(style.own[name]) && style.own[name] !== '1',
        )
      )
        return false;
      if (!gather(child, { ...context, style }, runs, next, child.id ? child : span)) return false;
    } else if (child instanceof globalThis.Text) {
      let text = child.data.replace(keepsSpaces ? /[\t\r\n]/g : /[ \t\r\n]+/g, ' ');
      if (!keepsSpaces && (runs.at(-1)?.text ?? ' ').endsWith(' ')) text = text.replace(/^ /, '');
      if (RIGHT_TO_LEFT.test(text) || text.length > MAX_LENGTH) return false;
      if (text === '') continue;
      runs.push({ ...next, text, context, span });
      next.x = next.y = next.dx = next.dy = undefined;
    }
  }
  if (element.localName === 'text' && !keepsSpaces && runs.length > 0)
    runs.at(-1)!.text = runs.at(-1)!.text.replace(/ $/, '');
  return true;
}

function fontOf(context: Context, scale: number): Font {
  const { inherited, fontSize } = context.style;
  const weight = inherited['font-weight'] === 'bold' ? 700 : Number(inherited['font-weight']);
  const spacing = (name: string): number => (lengthIn(context, '', inherited[name]) ?? 0) / scale;
  return {
    fontFamily: inherited['font-family'] ?? 'serif',
    fontSize: fontSize / scale,
    fontWeight: weight >= 1 && weight <= 1000 ? weight : 400,
    fontStyle: /^(italic|oblique)/.test(inherited['font-style'] ?? '') ? 'italic' : 'normal',
    letterSpacing: spacing('letter-spacing'),
    wordSpacing: spacing('word-spacing'),
  };
}

/** In the font's own pixels. `above` is from the top of the line to the point that `y` gives. */
function measure(
  text: string,
  font: Font,
  { inherited }: Style,
): { width: number; height: number; above: number } {
  ruler ??= document.createElement('canvas').getContext('2d')!;
  const start = `${font.fontStyle} ${font.fontWeight} ${font.fontSize}px`;
  // A canvas ignores a font that is not valid, and would keep the last.
  // eslint-disable-next-line tscompat/tscompat -- Safari's fault is in reading it back
  for (const family of ['serif', font.fontFamily]) ruler.font = `${start} ${family}`;
  const {
    width,
    fontBoundingBoxAscent: ascent,
    fontBoundingBoxDescent: descent,
  } = ruler.measureText(text);
  const spacing =
    font.letterSpacing * [...text].length + font.wordSpacing * (text.split(' ').length - 1);
  const baseline = inherited['dominant-baseline'];
  let above = ascent;
  if (baseline === 'middle') above -= ruler.measureText('x').actualBoundingBoxAscent / 2;
  if (baseline === 'central') above = (ascent + descent) / 2;
  if (baseline === 'hanging') above = 0.2 * ascent;
  return { width: width + spacing, height: ascent + descent, above };
}

export function readText(element: Element, context: Context): OrBrowser<Item[]> {
  const runs: Run[] = [];
  if (!gather(element, context, runs, {}, null)) return NEEDS_BROWSER;
  // Each run with a place of its own begins a chunk, which `text-anchor` moves as one.
  const chunks: { share: number; start: number; end: number; items: [Text, Run][] }[] = [];
  let [x, y] = [0, 0];
  for (const run of runs) {
    const { style } = run.context;
    const fill = readPaint(style.inherited.fill ?? '#000000', null, run.context);
    if (fill === NEEDS_BROWSER || (fill && 'stops' in fill)) return NEEDS_BROWSER;
    x = (run.x ?? x) + (run.dx ?? 0);
    y = (run.y ?? y) + (run.dy ?? 0);
    if (chunks.length === 0 || run.x !== undefined || run.y !== undefined) {
      const share =
        Math.max(['start', 'middle', 'end'].indexOf(style.inherited['text-anchor']!), 0) / 2;
      chunks.push({ share, start: x, end: x, items: [] });
    }
    if (style.fontSize === 0) continue;
    const scale =
      style.fontSize < LEAST_SIZE || style.fontSize > MOST_SIZE
        ? style.fontSize / STAND_IN_SIZE
        : 1;
    const font = fontOf(run.context, scale);
    const { width, height, above } = measure(run.text, font, style);
    const matrix = multiply(translation(x, y - above * scale), scaling(scale));
    chunks.at(-1)!.end = x += width * scale;
    if (!fill || !isVisible(style) || run.text.trim() === '') continue;
    const box = boxAt(0, 0, width, height);
    const fillOpacity = readShare(style.inherited['fill-opacity']);
    const reach = grow(box, font.fontSize / 8, 0);
    chunks
      .at(-1)!
      .items.push([
        { type: 'text', text: run.text, font, fill, fillOpacity, matrix, box, reach },
        run,
      ]);
  }

  const spans: [Element | null, Item[]][] = [];
  for (const { share, start, end, items } of chunks) {
    for (const [item, { span }] of items) {
      item.matrix = multiply(translation(share * (start - end), 0), item.matrix);
      if (spans.at(-1)?.[0] !== span) spans.push([span, []]);
      spans.at(-1)![1].push(item);
    }
  }
  return spans.map(([span, items]) => ({
    ...group(items),
    id: span ? takeName(span, context) : undefined,
  }));
}
