import type { Color } from '../../core/color.js';
import { QuadrilleError } from '../../core/errors.js';
import { rendererHooks } from '../../core/renderer/hooks.js';
import { describe, isGone } from '../../core/scene/columns.js';
import { deferUpdate } from '../../core/scene/deferred.js';
import {
  Drawable,
  DRAWABLE_PROPERTIES,
  type DrawableProperties,
} from '../../core/scene/drawable.js';
import { refuseForeignNames } from '../../core/scene/misuse.js';
import { forEachWrapper, registerWrapper, wrapperAt } from '../../core/scene/wrappers.js';
import { drawing } from '../../core/wasm/drawing.js';
import { callbacks, leaveNumber, result, wasm } from '../../core/wasm/runtime.js';
import type { BitmapFont } from './bitmap-font.js';
import { tendGlyphs } from './glyph-cache.js';
import {
  DEFAULT_STYLE,
  type LabelStyle,
  STYLE_CHECKS,
  type TextAlign,
  type TextShadow,
  type TextStroke,
} from './label-style.js';
import type { Overflow } from './layout.js';
import { haveFontsChanged } from './system-fonts.js';
import { TextBlock } from './text-block.js';

export interface LabelProperties
  extends DrawableProperties, Partial<Omit<LabelStyle, 'text' | 'stroke' | 'shadow'>> {
  text?: string | number;
  stroke?: Partial<TextStroke> | null;
  shadow?: Partial<TextShadow> | null;
  anchor?: number;
}

const STYLE_KEYS = Object.keys(DEFAULT_STYLE) as (keyof LabelStyle)[];
const PROPERTIES = [...STYLE_KEYS, 'anchor', ...DRAWABLE_PROPERTIES];

function readOnlySize(): QuadrilleError {
  const message = "A label's width and height follow its text. Set maxWidth, maxHeight or scale.";
  return new QuadrilleError('INVALID_VALUE', message);
}

/**
 * Text, in any system, web or bitmap font. It batches with sprites, and is cheap to change.
 *
 * @example
 * renderer.scene.addChild(new Label({ text: 'Score: 0', fontSize: 24, color: 'gold' }));
 */
export class Label extends Drawable {
  /** A bitmap font, in place of `fontFamily`, `fontWeight` and `fontStyle`. */
  declare font: BitmapFont | null;
  /** As in CSS. */
  declare fontFamily: string;
  declare fontWeight: 'normal' | 'bold' | number;
  declare fontStyle: 'normal' | 'italic';
  declare color: Color;
  /** Within `maxWidth`, or else the widest line. `'start'` follows the text's direction. */
  declare align: TextAlign;
  /** In pixels, or below 4, a multiple of `fontSize`. `null` is the font's own. */
  declare lineHeight: number | null;
  declare maxWidth: number | null;
  declare maxHeight: number | null;
  declare maxLines: number | null;
  /** What becomes of text that does not fit those three. */
  declare overflow: Overflow;
  /** Assign a whole object: the one that it reads back is frozen. */
  declare stroke: Readonly<Partial<TextStroke>> | null;
  declare shadow: Readonly<Partial<TextShadow>> | null;
  /** The point that sits at `x, y`, from 0 to 1 across `maxWidth` or else the text. */
  declare anchorX: number;
  declare anchorY: number;

  readonly #style: LabelStyle = { ...DEFAULT_STYLE };
  #block: TextBlock | null = null;
  #isStale = false;

  static {
    callbacks.makeGlyphs = this.$makeGlyphs;
    rendererHooks.push({
      beforeFrame() {
        Label.$followFonts();
        tendGlyphs();
      },
    });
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
    registerWrapper(this);
    this.#invalidate();
    this.$assign(properties, 'new Label()', PROPERTIES);
  }

  /** Always plain text. A number is turned into a string. */
  get text(): string {
    return this.#style.text;
  }
  set text(value: string | number) {
    this.#set('text', value);
  }

  /** In pixels. Until it is set, and after `null`, it is 16 or a bitmap font's own. */
  get fontSize(): number {
    return TextBlock.sizeOf(this.#style);
  }
  set fontSize(value: number | null) {
    this.#set('fontSize', value);
  }

  /** Sets `anchorX` and `anchorY` together, and reads as `anchorX`. 0.5 is the centre. */
  get anchor(): number {
    return this.anchorX;
  }
  set anchor(value: number) {
    this.anchorX = this.anchorY = STYLE_CHECKS.anchorX(value, 'anchor') as number;
  }

  /** Of the text as it is laid out, before scaling. */
  get width(): number {
    const { box } = this.#current();
    return box[2] - box[0];
  }
  set width(_: never) {
    throw readOnlySize();
  }

  get height(): number {
    const { box } = this.#current();
    return box[3] - box[1];
  }
  set height(_: never) {
    throw readOnlySize();
  }

  /** The text of each line, as it is shown. */
  get lines(): string[] {
    return this.#current().lines.map(({ text }) => text);
  }

  /** @internal */
  static $styleOf(this: void, label: Label): Record<string, unknown> {
    return { ...label.#style };
  }

  /** @internal Before a frame, and before text is measured. */
  static $followFonts(): void {
    if (drawing.active || !haveFontsChanged()) return;
    forEachWrapper((node) => node instanceof Label && node.#invalidate());
  }

  /** @internal Called by wasm in the middle of a frame, with the area in the results. */
  static $makeGlyphs(this: void, slot: number, scale: number): void {
    const label = wrapperAt(slot) as Label;
    try {
      if (label.#block!.font?.destroyed) {
        const message = `The font of ${describe(label)} was destroyed, so it draws nothing. Give it another.`;
        throw new QuadrilleError('TEXTURE_DESTROYED', message);
      }
      label.#block!.sendGlyphs(label.$id, scale, [result(0), result(1), result(2), result(3)]);
    } catch (error) {
      drawing.errors.push(error);
    }
  }

  /** @internal */
  $update(): void {
    if (!this.#isStale || this.destroyed) return;
    this.#isStale = false;
    const { box, reach, font } = (this.#block = new TextBlock(this.#style));
    for (let i = 0; i < 4; i++) {
      leaveNumber(box[i]!, i);
      leaveNumber(reach[i]!, 4 + i);
    }
    wasm.setLabelLayout(this.$id, !font);
  }

  #set(key: keyof LabelStyle, value: unknown): void {
    if (isGone(this)) return;
    const checked = STYLE_CHECKS[key](value, key);
    if (checked === this.#style[key]) return;
    (this.#style as Record<keyof LabelStyle, unknown>)[key] = checked;
    this.#invalidate();
  }

  #invalidate(): void {
    if (!this.#isStale) deferUpdate(this);
    this.#isStale = true;
  }

  #current(): Pick<TextBlock, 'box' | 'lines'> {
    if (isGone(this)) return { box: [0, 0, 0, 0], lines: [] };
    Label.$followFonts();
    this.$update();
    return this.#block!;
  }
}
