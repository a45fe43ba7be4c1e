// Turns markup into spans. It is XML with no root, whose tags are the names of styles.
import { parseXml, XmlElement, XmlError, XmlText } from '@rgrove/parse-xml';
import { checkText, entriesOf, invalid, show } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { MAX_TEXT_LENGTH } from './label-style.js';
import { checkSpanStyle, SpanList, type SpanStyle, type TextSpan } from './spans.js';

/** What each tag of your own stands for. */
export type TextStyles = Readonly<Record<string, SpanStyle>>;

const ROOT = 'markup';
const START = `<${ROOT}>`;
const MAX_DEPTH = 100;
const MAX_MARKUP_LENGTH = 10 * MAX_TEXT_LENGTH;

const BUILT_IN: TextStyles = {
  b: { fontWeight: 'bold' },
  i: { fontStyle: 'italic' },
  u: { underline: true },
  s: { strikethrough: true },
  a: { underline: true },
  span: {},
  br: {},
  bdi: {},
};
const ENTITIES: Record<string, string> = { '&nbsp;': '\xa0', '&shy;': '\xad' };
const [FIRST_STRONG_ISOLATE, POP_ISOLATE] = ['\u2068', '\u2069'];
const TEXT_ATTRIBUTES = ['href', 'fontFamily', 'color'];
const PARSING = {
  includeOffsets: true,
  resolveUndefinedEntity: (entity: string): string | undefined => ENTITIES[entity],
};

const problem = (message: string): QuadrilleError => new QuadrilleError('INVALID_MARKUP', message);

/** `before` is all that the parser was given before the fault. */
function markupError(markup: string, before: string, reason: string): QuadrilleError {
  const index = Math.min(before.length - START.length, markup.length);
  const lines = markup.slice(0, index).split('\n');
  const place = `line ${lines.length}, column ${Array.from(lines.at(-1)!).length + 1}`;
  const rest = markup.slice(index, index + 20);
  const message = `The markup is wrong at ${place} (${rest ? show(rest) : 'its end'}). ${reason}`;
  return problem(message);
}

/** `rest` is what the parser had left to read. */
function explain({ message }: XmlError, rest: string, styles: TextStyles | null): string {
  const reason = message.slice(0, message.indexOf(' (line'));
  const open = /^Missing end tag for element (.*)/.exec(reason)?.[1];
  const escape = 'Write &lt; for < and &amp; for &, or use escapeMarkup().';
  if (open === undefined) return `${reason}. ${escape}`;
  if (!rest.startsWith('</')) return `This starts no tag. ${escape}`;
  if (open === ROOT) return 'This ends a tag that is not open.';
  const isEmpty = open === 'br' || styles?.[open]?.texture;
  return `<${open}> is not closed. ${isEmpty ? `Write <${open}/>` : `End it with </${open}>`}.`;
}

function readAttributes({ name, attributes }: XmlElement): SpanStyle | undefined {
  const entries = Object.entries(attributes).map(([key, value]): [string, unknown] => {
    if (TEXT_ATTRIBUTES.includes(key)) return [key, value];
    if (value === 'true' || value === 'false') return [key, value === 'true'];
    return [key, /^-?[\d.]+$/.test(value) ? Number(value) : value];
  });
  return entries.length > 0 ? checkSpanStyle(Object.fromEntries(entries), `<${name}>`) : undefined;
}

function styleOf(element: XmlElement, styles: TextStyles | null): SpanStyle {
  const { name } = element;
  const own = styles && Object.hasOwn(styles, name) ? styles[name] : undefined;
  if (own || Object.hasOwn(BUILT_IN, name)) {
    return { ...BUILT_IN[name], ...own, ...readAttributes(element) };
  }
  const known = Object.keys({ ...BUILT_IN, ...styles }).join(', ');
  throw problem(`There is no tag <${name}>. Add it to \`styles\` first, or use one of ${known}.`);
}

/** @internal */
export function parseMarkup(markup: string, styles: TextStyles | null): SpanList {
  if (markup.length > MAX_MARKUP_LENGTH)
    throw invalid('The length of markup', `at most ${MAX_MARKUP_LENGTH}`, markup.length);
  const spans: TextSpan[] = [];
  const source = `${START}${markup}</${ROOT}>`;
  let at = START.length;
  const read = (parent: XmlElement, around: SpanStyle, depth: number): void => {
    if (depth > MAX_DEPTH) throw new RangeError();
    for (const node of parent.children) {
      if (node instanceof XmlText) spans.push({ ...around, text: node.text });
      if (!(node instanceof XmlElement)) continue;
      at = node.start;
      const style = { ...around, ...styleOf(node, styles) };
      // A system font inside a bitmap one takes its place.
      if (style.fontFamily !== around.fontFamily && style.font === around.font) delete style.font;
      if (node.name === 'br') spans.push({ ...style, text: '\n' });
      if (node.name === 'bdi') spans.push({ ...around, text: FIRST_STRONG_ISOLATE });
      if (!style.texture) read(node, style, depth + 1);
      else if (node.children.length === 0) spans.push(style);
      else throw problem(`<${node.name}> is a picture, and holds nothing. Write <${node.name}/>.`);
      if (node.name === 'bdi') spans.push({ ...around, text: POP_ISOLATE });
    }
  };
  try {
    read(parseXml(source, PARSING).root!, {}, 0);
  } catch (error) {
    if (error instanceof XmlError) {
      // An error counts code points, and an element UTF-16 units.
      const before = Array.from(source).slice(0, error.pos).join('');
      throw markupError(markup, before, explain(error, source.slice(before.length), styles));
    }
    // The parser recurses too, and browsers differ in what they throw when the stack is full.
    const tooDeep = `Its tags are nested more than ${MAX_DEPTH} deep.`;
    throw markupError(
      markup,
      source.slice(0, at),
      error instanceof QuadrilleError ? error.message : tooDeep,
    );
  }
  return new SpanList(spans, 'markup');
}

/** @internal A checked copy. */
export function checkStyles(styles: TextStyles): TextStyles {
  const entries = entriesOf(styles, 'styles').map(([name, style]): [string, SpanStyle] => [
    name,
    checkSpanStyle(style, `styles.${name}`),
  ]);
  return Object.freeze(Object.fromEntries(entries));
}

/**
 * Makes any text safe to put in markup, or in one of its attributes. It drops the controls that would
 * change the direction of the text after it.
 *
 * @example
 * label.markup = `<b>${escapeMarkup(player.name)}</b> has joined.`;
 */
export function escapeMarkup(text: string | number): string {
  const given = typeof text === 'number' ? String(text) : checkText(text, 'The text to escape');
  // XML has no way to write most control characters, or half of a pair of surrogates.
  return given
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, '')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
}
