// The spans of a label: what they take, and the one text that they make together.
import { checkOptions, checkText, invalid, isPlainObject } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkTexture, refusePolygon } from '../../core/scene/textured.js';
import type { Texture } from '../../core/textures/texture.js';
import { MAX_SPANS } from '../../generated/constants.js';
import {
  type Check,
  checkLabelText,
  checkLength,
  checkSize,
  TEXT_CHECKS,
  type TextStyle,
} from './label-style.js';

/** What a tag of markup stands for. Whatever it leaves out is as in the text around it. */
export interface SpanStyle extends TextStyle {
  /** Makes it a link. It is yours to act on: Quadrille opens nothing. */
  href?: string;
  /** An inline image, in place of text. By default it is as tall as the font size. */
  texture?: Texture;
  /** The inline image's width. Without `height`, the image keeps its aspect ratio. */
  width?: number;
  /** The inline image's height. Without `width`, the image keeps its aspect ratio. */
  height?: number;
}

/** Some text in one style, or a picture. */
export interface TextSpan extends SpanStyle {
  /** Plain text, which is never parsed as markup. */
  text?: string | number;
}

/** @internal The spans that make one link. Its ends are in UTF-16 units. */
export interface Link {
  href: string;
  start: number;
  end: number;
}

// What stands for a picture in a label's text.
const OBJECT = '\ufffc';

const STYLE_CHECKS: Record<string, Check> = {
  ...TEXT_CHECKS,
  href: checkText,
  texture(value, name) {
    checkTexture(value, name);
    refusePolygon(value as Texture, 'A span');
    return value;
  },
  width: checkSize,
  height: checkSize,
};
const SPAN_CHECKS: Record<string, Check> = {
  text: (value, name) => String(checkLabelText(value, name)),
  ...STYLE_CHECKS,
};

function checkMembers(value: unknown, name: string, checks: Record<string, Check>): TextSpan {
  if (!isPlainObject(value)) throw invalid(name, "an object such as { color: 'gold' }", value);
  const kept: Record<string, unknown> = {};
  for (const key in value) {
    if (!Object.hasOwn(checks, key)) checkOptions(value, name, Object.keys(checks));
    if (value[key] !== undefined) kept[key] = checks[key]!(value[key], `${name}.${key}`);
  }
  return kept;
}

/** @internal A checked copy. */
export function checkSpanStyle(value: unknown, name: string): SpanStyle {
  return Object.freeze(checkMembers(value, name, STYLE_CHECKS));
}

function checkSpan(value: unknown, index: number): TextSpan {
  if (typeof value === 'string' || Number.isFinite(value)) return { text: String(value) };
  const span = checkMembers(value, `spans[${index}]`, SPAN_CHECKS);
  if ((span.text === undefined) !== (span.texture === undefined)) return span;
  const message = `spans[${index}] must have either text or a texture, and not both.`;
  throw new QuadrilleError('INVALID_VALUE', message);
}

/** @internal Checked spans. */
export class SpanList {
  readonly text: string;
  /** Where each starts in the text. */
  readonly starts: number[] = [];
  readonly links: Link[] = [];

  constructor(
    readonly spans: readonly Readonly<TextSpan>[],
    name: string,
  ) {
    if (spans.length > MAX_SPANS)
      throw invalid('The number of spans', `at most ${MAX_SPANS}`, spans.length);
    let text = '';
    for (const span of Object.freeze(spans)) {
      const start = text.length;
      this.starts.push(start);
      text = checkLength(text + (Object.freeze(span).text ?? OBJECT), `the text of ${name}`);
      const last = this.links.at(-1);
      if (span.href === undefined || text.length === start) continue;
      if (last?.end === start && last.href === span.href) last.end = text.length;
      else this.links.push({ href: span.href, start, end: text.length });
    }
    this.text = text;
  }

  static from(value: unknown): SpanList {
    if (!Array.isArray(value))
      throw invalid('spans', "an array such as [{ text: 'Hi', color: 'gold' }]", value);
    return new SpanList(Array.from(value, checkSpan), 'spans');
  }

  spanOfUnit(unit: number): Readonly<TextSpan> {
    return this.spans[this.starts.findLastIndex((start) => start <= unit)]!;
  }

  nameOf({ href, start, end }: Link): string {
    return this.text.slice(start, end).replaceAll(OBJECT, '').trim() || href;
  }
}
