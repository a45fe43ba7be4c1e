// The style of an element, from its attributes, its declarations and its parent's style.
import type { Sheets } from './sheets.js';
import { inPixels, isPaint, readLength } from './values.js';

type Properties = Record<string, string | undefined>;

export interface Style {
  /** What its children take too. It is the parent's object unless the element sets some. */
  inherited: Properties;
  own: Properties;
  fontSize: number;
}

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const INHERITED =
  words(`fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-linecap
  stroke-linejoin stroke-miterlimit stroke-dasharray stroke-dashoffset color visibility clip-rule
  marker-start marker-mid marker-end paint-order shape-rendering image-rendering text-rendering
  color-interpolation color-interpolation-filters font-family font-size font-weight font-style
  font-stretch font-variant font-variant-caps font-variant-ligatures font-variant-numeric font-kerning
  font-feature-settings font-variation-settings letter-spacing word-spacing text-anchor direction
  writing-mode dominant-baseline text-transform text-shadow white-space white-space-collapse
  line-height`);

const OWN_ATTRIBUTES = words(`opacity display overflow clip-path mask mask-type filter stop-color
  stop-opacity vector-effect transform-origin text-decoration baseline-shift alignment-baseline
  unicode-bidi`);

// These are properties of CSS only, and an attribute of the same name means nothing.
const NO_ATTRIBUTE =
  /^(font-(variant-|kerning|feature|variation)|text-(transform|shadow)|white|line)/;
const ATTRIBUTES = new Set(
  [...INHERITED, ...OWN_ATTRIBUTES].filter((name) => !NO_ATTRIBUTE.test(name)),
);

const FONT_RELATIVE = words(
  'stroke-width stroke-dasharray stroke-dashoffset letter-spacing word-spacing',
);
// Its first argument is captured. A file is drawn as on a light page.
const LIGHT_DARK = /light-dark\(((?:[^(),]|\([^()]*\))*),(?:[^()]|\([^()]*\))*\)/g;

const FONT_SIZES = new Map(
  Object.entries({
    'xx-small': 9,
    'x-small': 10,
    small: 13,
    medium: 16,
    large: 18,
    'x-large': 24,
    'xx-large': 32,
  }),
);
// Custom properties that each double the last would otherwise fill the memory.
const MAX_VALUE_LENGTH = 10_000;

export const ROOT_STYLE: Style = { inherited: {}, own: {}, fontSize: 16 };

function substitute(value: string, given: Properties, inherited: Properties): string {
  const innermost = /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|(?<!var)\([^()]*\))*))?\)/g;
  for (let round = 0; round < 8 && value.length < MAX_VALUE_LENGTH; round++) {
    if (!value.includes('var(')) return value.trim();
    value = value.replace(innermost, (_, name: string, fallback = '') =>
      (given[name] ?? inherited[name] ?? (fallback as string)).slice(0, MAX_VALUE_LENGTH),
    );
  }
  return '';
}

function fontSizeOf(value: string, parent: number): number {
  if (value === 'larger' || value === 'smaller')
    return parent * 1.2 ** (value === 'larger' ? 1 : -1);
  const size = FONT_SIZES.get(value) ?? readLength(value, parent, parent);
  return size !== undefined && size >= 0 ? size : parent;
}

export function computeStyle(
  element: Element,
  parent: Style,
  sheets: Sheets,
  used?: Element,
): Style {
  const given: Properties = {};
  for (const name of element.getAttributeNames()) {
    if (ATTRIBUTES.has(name)) given[name] = element.getAttribute(name)!.trim();
    else if (name === 'xml:space')
      given['white-space-collapse'] =
        element.getAttribute(name) === 'preserve' ? 'preserve' : 'collapse';
  }
  for (const [name, value] of sheets.declarationsFor(element, used)) given[name] = value;

  const style: Style = { inherited: parent.inherited, own: {}, fontSize: parent.fontSize };
  for (const name in given) {
    let value = given[name];
    if (value!.includes('var(')) value = substitute(value!, given, parent.inherited);
    if (value!.includes('light-dark(')) value = value!.replace(LIGHT_DARK, '$1').trim();
    if (!value || value === 'unset') continue;
    if (!INHERITED.has(name) && !name.startsWith('--')) {
      if (value !== 'initial') style.own[name] = value === 'inherit' ? parent.own[name] : value;
      continue;
    }
    if (value === 'inherit' || (name === 'color' && /^currentcolor$/i.test(value))) continue;
    if (value === 'initial') value = undefined;
    else if ((name === 'fill' || name === 'stroke' || name === 'color') && !isPaint(value))
      continue;
    if (name === 'font-size')
      value = `${(style.fontSize = fontSizeOf(value ?? 'medium', parent.fontSize))}px`;
    if (style.inherited === parent.inherited) style.inherited = { ...parent.inherited };
    style.inherited[name] = value;
  }
  // These are inherited as lengths, and not as shares of each descendant's font.
  for (const name of FONT_RELATIVE) {
    if (
      given[name] &&
      style.inherited !== parent.inherited &&
      /e[mx]|ch/.test(style.inherited[name] ?? '')
    )
      style.inherited[name] = inPixels(style.inherited[name]!, NaN, style.fontSize);
  }
  return style;
}

export const isSet = (value: string | undefined): value is string =>
  value !== undefined && value !== 'none';

export const isVisible = ({ inherited }: Style): boolean =>
  inherited.visibility !== 'hidden' && inherited.visibility !== 'collapse';

export const clipsOverflow = ({ own }: Style): boolean =>
  !/^(visible|auto)$/.test(own['overflow-x'] ?? own.overflow ?? '');
