// Where Unicode lets text be divided, as offsets that end with its length.
import { LineBreaker } from 'linebreak';

export const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\u200f\u202b\u202e\u2067]/u;

// These are written without spaces, and the line breaking rules leave them to a dictionary.
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;

const segmenters: Partial<Record<'word' | 'grapheme', Intl.Segmenter>> = {};

function segments(text: string, granularity: 'word' | 'grapheme'): Intl.Segments {
  return (segmenters[granularity] ??= new Intl.Segmenter(undefined, { granularity })).segment(text);
}

export function splitParagraphs(text: string): string[] {
  if (!/[\t-\r\x85\u2028\u2029]/.test(text)) return [text];
  return text.replaceAll('\t', '    ').split(/\r\n|[\n\r\v\f\x85\u2028\u2029]/);
}

/** By its first letter. */
export function isRightToLeft(paragraph: string): boolean {
  return (
    RIGHT_TO_LEFT.test(paragraph) &&
    RIGHT_TO_LEFT.test(/[\p{L}\u200e\u200f]/u.exec(paragraph)?.[0] ?? '')
  );
}

export function lineBreaks(paragraph: string): number[] {
  const offsets = Array.from(new LineBreaker(paragraph), ({ position }) => position);
  for (const { 0: run, index: start } of paragraph.matchAll(UNSPACED)) {
    for (const { index, isWordLike } of segments(run, 'word')) {
      if (index > 0 && isWordLike) offsets.push(start + index);
    }
  }
  return offsets.sort((a, b) => a - b);
}

export function characterBreaks(text: string): number[] {
  return Array.from(segments(text, 'grapheme'), ({ index, segment }) => index + segment.length);
}
