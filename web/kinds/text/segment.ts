// What Unicode says of some text: its characters, its line breaks and its directions. Wasm asks once
// for each word, and once for each paragraph that has right-to-left text.
import createBidi from 'bidi-js';
import { LineBreaker } from 'linebreak';
import { UNIT_FLAG } from '../../generated/constants.js';

const ASCII = /^[!-~]*$/;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\u200f\u202b\u202e\u2067]/u;
// These are written without spaces, and the line breaking rules leave them to a dictionary.
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;
// A letter of these looks the same wherever it stands, unless a font gives a pair a ligature.
const SIMPLE =
  /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Common}]/u;
const EMOJI = /\p{Emoji_Presentation}|\p{Regional_Indicator}|[\u20e3\ufe0f]/u;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/u;
const CURSIVE = /(?=\p{L})[\p{scx=Arabic}\p{sc=Syriac}\p{sc=Nko}\p{sc=Mongolian}\p{sc=Adlam}]/u;
// From Unicode's ArabicShaping.txt: the letters that join none, and those that join only the one before.
const NEVER_JOINS = /[\u0621\u0674\ufb50-\ufdff\ufe70-\ufefc]/;
const ENDS_JOIN =
  /[\u0622-\u0625\u0627\u0629\u062f-\u0632\u0648\u0671-\u0673\u0675-\u0677\u0688-\u0699\u06c0\u06c3-\u06cb\u06cd\u06cf\u06d2\u06d3\u06d5\u06ee\u06ef\u0710\u0715-\u0719\u071e\u0728\u072a\u072c\u072f\u074d\u0759-\u075b\u076b\u076c\u0771\u0773\u0774\u0778\u0779]|\u200c$/;
// Between two ASCII characters browsers break less freely than UAX #14 does. It keeps "and/or" whole.
const ASCII_BREAK = /^(?:[-?][\w(<[{]|[^\w][(<[{])$/;
// Browsers let a line start with these, which the strict rules forbid.
const SMALL_KANA =
  /[ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶー\u31f0-\u31ff\uff67-\uff70]/g;
// For bidi-js, which reads UTF-16 units: two units of each class that a pair of them can have.
const STAND_INS: Record<string, string> = { L: 'aa', R: 'אא', AL: 'اا', EN: '00', AN: '٠٠' };

const segmenters: Partial<Record<'word' | 'grapheme', Intl.Segmenter>> = {};
let bidi: ReturnType<typeof createBidi> | undefined;

function segments(text: string, granularity: 'word' | 'grapheme'): Intl.Segments {
  return (segmenters[granularity] ??= new Intl.Segmenter(undefined, { granularity })).segment(text);
}

function markCharacters(word: string, flags: Uint8Array): void {
  let isJoining = false;
  for (const { index, segment } of segments(word, 'grapheme')) {
    const letter = String.fromCodePoint(segment.codePointAt(0)!);
    const isCursive = CURSIVE.test(letter);
    const joins = isCursive && !NEVER_JOINS.test(letter);
    const isRightToLeft = RIGHT_TO_LEFT.test(segment);
    let flag = UNIT_FLAG.character;
    if (segment.length > 1 || isRightToLeft || !SIMPLE.test(letter)) flag |= UNIT_FLAG.complex;
    if (EMOJI.test(segment)) flag |= UNIT_FLAG.alone;
    if (isRightToLeft) flag |= UNIT_FLAG.rightToLeft;
    if (isCursive) flag |= UNIT_FLAG.cursive;
    if (joins && isJoining) flag |= UNIT_FLAG.joined;
    isJoining = joins && !ENDS_JOIN.test(segment);
    flags[index] = flag;
  }
  for (const { index } of word.matchAll(new RegExp(INVISIBLE, 'gu')))
    flags[index]! |= UNIT_FLAG.invisible;
}

/** Gives each unit of a word, which has no spaces, the bits of src/kinds/text/text_host.h. */
export function segmentWord(word: string, flags: Uint8Array): void {
  if (ASCII.test(word)) flags.fill(UNIT_FLAG.character, 0, word.length);
  else markCharacters(word, flags);
  // Most words end here, so a page with only these never unpacks the line breaker's table.
  if (ASCII.test(word) && !/[-?(<[{]/.test(word)) return;
  const allowBreak = (at: number): void => {
    if (flags[at]! & UNIT_FLAG.character) flags[at]! |= UNIT_FLAG.break;
  };
  for (const { position } of new LineBreaker(word.replace(SMALL_KANA, 'あ'))) {
    const pair = word.slice(position - 1, position + 1);
    if (!ASCII.test(pair) || ASCII_BREAK.test(pair)) allowBreak(position);
  }
  for (const { 0: run, index: start } of word.matchAll(UNSPACED)) {
    for (const { index, isWordLike } of segments(run, 'word')) {
      if (index > 0 && isWordLike) allowBreak(start + index);
    }
  }
}

/** Gives each unit its level by UAX #9, and then the paragraph's own. */
export function findLevels(paragraph: string, levels: Uint8Array): void {
  const library = (bidi ??= createBidi());
  const units = paragraph.replace(
    /[\u{10000}-\u{10ffff}]/gu,
    (pair) => STAND_INS[library.getBidiCharTypeName(pair)] ?? '!!',
  );
  const found = library.getEmbeddingLevels(units);
  levels.set(found.levels);
  levels[paragraph.length] = found.paragraphs[0]!.level;
}
