import { checkFinite, checkText } from '../../core/checks.js';
import type { Color } from '../../core/color.js';
import { QuadrilleError } from '../../core/errors.js';
import type { Gradient } from '../../core/gradient.js';
import { type NodeLink, noteLinks } from '../../core/input/node-input.js';
import type { Bounds } from '../../core/points.js';
import { rendererHooks } from '../../core/renderer/hooks.js';
import { isGone } from '../../core/scene/columns.js';
import { deferUpdate } from '../../core/scene/deferred.js';
import { refuseForeignNames } from '../../core/scene/misuse.js';
import { Shaded, SHADED_PROPERTIES, type ShadedProperties } from '../../core/scene/shaded.js';
import { registerWrapper } from '../../core/scene/wrappers.js';
import { imageUsers } from '../../core/textures/images.js';
import { drawing } from '../../core/wasm/drawing.js';
import { callbacks, result, wasm } from '../../core/wasm/runtime.js';
import type { BitmapFont } from './bitmap-font.js';
import { readBounds, readCaret, readLines, readParts, unitOfCharacter } from './label-reader.js';
import {
  checkLabelText,
  DEFAULT_STYLE,
  type LabelStyle,
  MAX_TEXT_LENGTH,
  type Overflow,
  type ParagraphStyle,
  sizeOf,
  STYLE_CHECKS,
  type TextAlign,
  type TextShadow,
  type TextStroke,
  type TextStyle,
} from './label-style.js';
import { sendStyle, sendText } from './label-writer.js';
import { checkStyles, escapeMarkup, parseMarkup, type TextStyles } from './markup.js';
import { SpanList, type TextSpan } from './spans.js';
import { haveFontsChanged } from './system-fonts.js';
import { textHost } from './text-host.js';

/** Options for `new Label()`. Each sets the property of the same name. */
export interface LabelProperties extends ShadedProperties, TextStyle, ParagraphStyle {
  text?: string | number;
  spans?: readonly (TextSpan | string)[];
  markup?: string;
  styles?: TextStyles | null;
  visibleCharacters?: number;
  anchor?: number;
}

const STYLE_KEYS = Object.keys(DEFAULT_STYLE) as (keyof LabelStyle)[];
const PROPERTIES = [
  ...['text', 'spans', 'markup', 'styles', 'visibleCharacters'],
  ...STYLE_KEYS,
  'anchor',
  ...SHADED_PROPERTIES,
];
// Markup is parsed as it is set, and needs its styles.
const SET_FIRST = ['styles'];

function readOnlySize(): QuadrilleError {
  const message = "A label's width and height follow its text. Set maxWidth, maxHeight or scale.";
  return new QuadrilleError('INVALID_VALUE', message);
}

/** Before a frame, and before text is measured. */
function followFonts(thoroughly: boolean): void {
  if (!drawing.active && haveFontsChanged(thoroughly)) wasm.layOutAllLabels();
}

function beforeFrame(): void {
  followFonts(true);
  for (let sheet; (sheet = wasm.takeDestroyedGlyphSheet());) {
    for (const user of imageUsers) user.collectTexture(sheet);
  }
}

/**
 * Text, in any system, web or bitmap font, in one style or many. It batches with sprites, and is
 * cheap to change.
 *
 * @example
 * renderer.scene.addChild(new Label({ text: 'Score: 0', fontSize: 24, color: 'gold' }));
 * renderer.scene.addChild(new Label({ markup: 'Deal <b>3</b> damage.', maxWidth: 200 }));
 */
export class Label extends Shaded {
  /** A bitmap font, in place of `fontFamily`, `fontWeight`, `fontStyle` and `fontVariant`. */
  declare font: BitmapFont | null;
  /** A list of font families, as in CSS. `'sans-serif'` by default. */
  declare fontFamily: string;
  /** `'normal'` by default, or `'bold'`, or a number from 1 to 1000. */
  declare fontWeight: 'normal' | 'bold' | number;
  /** `'normal'` by default, or `'italic'`. */
  declare fontStyle: 'normal' | 'italic';
  /** `'normal'` by default, or `'small-caps'`. */
  declare fontVariant: 'normal' | 'small-caps';
  /** `'none'` turns off the font's kerning. `'normal'` by default. */
  declare fontKerning: 'normal' | 'none';
  /** A colour, white by default, or a gradient in pixels from the top left of the text. */
  declare color: Color | Gradient;
  /** Draws a line under the text, in its colour. False by default. */
  declare underline: boolean;
  /** Draws a line through the text, in its colour. False by default. */
  declare strikethrough: boolean;
  /** Pixels added after each letter. Any value but 0 turns off ligatures. */
  declare letterSpacing: number;
  /** Pixels added after each space. 0 by default. */
  declare wordSpacing: number;
  /**
   * Aligns lines within `maxWidth`, or else the widest line. `'start'`, the default, follows the
   * text's direction.
   */
  declare align: TextAlign;
  /** In pixels, or below 4, a multiple of `fontSize`. `null` is the font's own. */
  declare lineHeight: number | null;
  /** The width in pixels at which text wraps or overflows. `null`, the default, is no limit. */
  declare maxWidth: number | null;
  /** The height in pixels at which text overflows, unless `overflow` is `'grow'`. */
  declare maxHeight: number | null;
  /** The most lines to show. `null`, the default, is no limit. */
  declare maxLines: number | null;
  /**
   * What happens to text that does not fit `maxWidth`, `maxHeight` or `maxLines`. `'grow'` by
   * default.
   */
  declare overflow: Overflow;
  /** An outline behind the letters, or `null`. It reads back frozen, so assign a whole object. */
  declare stroke: Readonly<Partial<TextStroke>> | null;
  /** A shadow behind the letters, or `null`. It reads back frozen, so assign a whole object. */
  declare shadow: Readonly<Partial<TextShadow>> | null;
  /** The point that is placed at `x`, from 0 to 1 across `maxWidth`, or else across the text. */
  declare anchorX: number;
  /** The point that is placed at `y`, from 0 at the top to 1 at the bottom. */
  declare anchorY: number;

  readonly #style: LabelStyle = { ...DEFAULT_STYLE };
  #text: string | number = '';
  #list: SpanList | null = null;
  #markup: string | null = null;
  #styles: TextStyles | null = null;
  #visibleCharacters = Infinity;
  #isStale = false;
  #hasNewStyle = false;

  static {
    Object.assign(callbacks, textHost);
    rendererHooks.push({ beforeFrame, glyphBytes: () => wasm.glyphBytes() });
    refuseForeignNames(this.prototype, ['style', 'fill', 'wordWrapWidth']);
    for (const key of STYLE_KEYS) {
      if (Object.hasOwn(this.prototype, key)) continue;
      Object.defineProperty(this.prototype, key, {
        configurable: true,
        get(this: Label) {
          return this.#style[key];
        },
        set(this: Label, value: unknown) {
          this.#set(key, value);
        },
      });
    }
  }

  constructor(properties?: LabelProperties) {
    super();
    wasm.makeLabel(this.$id);
    this.#invalidate(true);
    const first = properties?.styles ? SET_FIRST : undefined;
    this.$assign(properties, 'new Label()', PROPERTIES, first, (given) =>
      Object.assign(this, given),
    );
  }

  /** Plain text. Setting it replaces `spans` and `markup`. After those, it reads as their text. */
  get text(): string {
    return String(this.#text);
  }
  set text(value: string | number) {
    if (isGone(this)) return;
    if (value !== this.#text || this.#list) this.#show(checkLabelText(value, 'text'), null, null);
  }

  /** Text in several styles, with inline images and links. It reads back frozen. */
  get spans(): readonly Readonly<TextSpan>[] {
    return (this.#list ?? SpanList.from(this.#text === '' ? [] : [this.text])).spans;
  }
  set spans(value: readonly (TextSpan | string)[]) {
    if (isGone(this) || value === this.#list?.spans) return;
    const list = SpanList.from(value);
    this.#show(list.text, list, null);
  }

  /**
   * Spans as tags: `<b>`, `<i>`, `<u>`, `<s>`, `<a href="…">`, `<span color="…">`, `<br/>`, `<bdi>` and
   * `styles`. After `text` or `spans` is set, it reads as their text, escaped.
   */
  get markup(): string {
    return this.#markup ?? escapeMarkup(this.#text);
  }
  set markup(value: string) {
    if (isGone(this) || value === this.#markup) return;
    const list = parseMarkup(checkText(value, 'markup'), this.#styles);
    this.#show(list.text, list, value);
  }

  /** The tags of your own that `markup` may use. Set them before it. */
  get styles(): TextStyles | null {
    return this.#styles;
  }
  set styles(value: TextStyles | null) {
    if (isGone(this)) return;
    const styles = value === null ? null : checkStyles(value);
    const list = this.#markup === null ? null : parseMarkup(this.#markup, styles);
    this.#styles = styles;
    if (list) this.#show(list.text, list, this.#markup);
  }

  /** How many characters are drawn, from the first. It may be a fraction. By default it is Infinity. */
  get visibleCharacters(): number {
    return this.#visibleCharacters;
  }
  set visibleCharacters(value: number) {
    if (isGone(this)) return;
    if (value !== Infinity) checkFinite(value, 'visibleCharacters');
    this.#visibleCharacters = Math.max(value, 0);
    wasm.revealLabel(this.$id, Math.min(this.#visibleCharacters, MAX_TEXT_LENGTH) | 0);
  }

  /** In pixels. Until it is set, and after `null`, it is 16 or a bitmap font's own. */
  get fontSize(): number {
    return sizeOf(this.#style);
  }
  set fontSize(value: number | null) {
    this.#set('fontSize', value);
  }

  /** Sets `anchorX` and `anchorY` together, and reads as `anchorX`. 0.5 is the centre. */
  get anchor(): number {
    return this.anchorX;
  }
  set anchor(value: number) {
    this.anchorX = this.anchorY = checkFinite(value, 'anchor');
  }

  /** The width of the laid-out text, before scaling. It is read-only: set `maxWidth` instead. */
  get width(): number {
    return this.#measure() ? result(2) : 0;
  }
  set width(_: never) {
    throw readOnlySize();
  }

  /** The height of the laid-out text, before scaling. It is read-only. */
  get height(): number {
    return this.#measure() ? result(3) : 0;
  }
  set height(_: never) {
    throw readOnlySize();
  }

  /** The text of each line, as it is shown. */
  get lines(): string[] {
    return this.#isReady() ? readLines(this.$id, this.text) : [];
  }

  /** The number of graphemes, such as a letter with its accents, an emoji or an inline image. */
  get characterCount(): number {
    return this.#isReady() ? wasm.countCharacters(this.$id) : 0;
  }

  /** A character's box in the label's space, as tall as its line. `null` if it did not fit. */
  characterBounds(index: number): Bounds | null {
    if (!this.#isReady()) return null;
    const start = unitOfCharacter(this.$id, index, 1);
    return readBounds(this.$id, start, wasm.unitOfCharacter(this.$id, Math.floor(index) + 1));
  }

  /** Where a caret before a character stands, or with `characterCount`, after the last. It has no width. */
  caretBounds(index: number): Bounds {
    if (!this.#isReady()) return { x: 0, y: 0, width: 0, height: 0 };
    return readCaret(this.$id, unitOfCharacter(this.$id, index, 0));
  }

  /** The index of the character that is shown at a point of the label's space, or -1. */
  indexAt(x: number, y: number): number {
    return this.#isReady()
      ? wasm.characterAt(this.$id, checkFinite(x, 'x'), checkFinite(y, 'y'))
      : -1;
  }

  /** Where a click at a point of the label's space would put a caret, from 0 to `characterCount`. */
  caretAt(x: number, y: number): number {
    return this.#isReady() ? wasm.caretAt(this.$id, checkFinite(x, 'x'), checkFinite(y, 'y')) : 0;
  }

  /** The one of `spans` that is shown at a point of the label's space, or `null`. */
  spanAt(x: number, y: number): Readonly<TextSpan> | null {
    const index = this.indexAt(x, y);
    if (index < 0) return null;
    return this.#list?.spanOfUnit(wasm.unitOfCharacter(this.$id, index)) ?? this.spans[0]!;
  }

  /** @internal */
  override $links(): NodeLink[] {
    const list = this.#list;
    if (!list?.links.length || !this.#isReady()) return [];
    return list.links.map((link) => ({
      key: link,
      name: list.nameOf(link),
      parts: readParts(this.$id, link),
    }));
  }

  /** @internal */
  override get $hasLinks(): boolean {
    return Boolean(this.#list?.links.length);
  }

  /** @internal */
  override $isLinkAt(x: number, y: number): boolean {
    return Number.isFinite(x + y) && this.spanAt(x, y)?.href !== undefined;
  }

  /** @internal What is saved in place of the properties of the same names. */
  static $given(this: void, label: Label): Record<string, unknown> {
    const [list, markup] = [label.#list, label.#markup];
    const spans = markup === null ? (list?.spans ?? null) : null;
    return { ...label.#style, text: list ? '' : label.text, spans, markup };
  }

  /** @internal */
  $update(): void {
    if (!this.#isStale || this.destroyed) return;
    // Wasm names the label if one of its textures is destroyed.
    if (this.#hasNewStyle && sendStyle(this.$id, this.#style, this.#list)) registerWrapper(this);
    sendText(this.$id, this.#text);
    this.#isStale = this.#hasNewStyle = false;
  }

  #show(text: string | number, list: SpanList | null, markup: string | null): void {
    this.#invalidate(list !== this.#list);
    this.#text = text;
    this.#list = list;
    this.#markup = markup;
    if (this.$hasLinks) noteLinks(this);
  }

  #set(key: keyof LabelStyle, value: unknown): void {
    if (isGone(this)) return;
    const checked = STYLE_CHECKS[key](value, key);
    if (checked === this.#style[key]) return;
    (this.#style as Record<keyof LabelStyle, unknown>)[key] = checked;
    this.#invalidate(true);
  }

  #invalidate(hasNewStyle: boolean): void {
    if (!this.#isStale) deferUpdate(this);
    this.#isStale = true;
    this.#hasNewStyle ||= hasNewStyle;
  }

  /** Brings the layout up to date, unless the label has been destroyed. */
  #isReady(): boolean {
    if (isGone(this)) return false;
    followFonts(false);
    this.$update();
    return true;
  }

  /** Leaves its box in the results. */
  #measure(): boolean {
    return this.#isReady() && wasm.describeLabel(this.$id);
  }
}
