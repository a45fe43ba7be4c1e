// Line breaks and places, against the browser's own layout of the same spans in an element.
// Browsers differ from each other in small ways, and Chromium is the one that labels follow.
import assert from 'node:assert/strict';
import { pageTest } from './support/harness.js';

const BOLD = { fontWeight: 'bold' };
const PICTURE = { texture: true, width: 22, height: 30 };
const LATIN = [
  'A well-known rule: AVATAR costs $17.41 (or 20%), and/or ',
  { text: 'twice that', ...BOLD },
  ' in un',
  { text: 'believ', fontStyle: 'italic', color: 'red' },
  'able "cases" — really? ',
  { text: 'Large words', fontSize: 27, fontFamily: 'DejaVu Serif' },
  ' and ',
  PICTURE,
  ' pictures,\nthen ',
  { text: 'Small Caps', fontVariant: 'small-caps' },
  ' to end Tomorrow.',
];
const CJK = [
  '彼は「こんにちは、',
  { text: '世界！', ...BOLD },
  '」と言った。（本当に）終わり。我们',
  { text: '今天', fontSize: 24 },
  '去北京，好吗？한국어 문장도 있습니다.',
];
const ARABIC = [
  'السلام عل',
  { text: 'يكم', color: 'red' },
  ' ورحمة الله، هذا ',
  { text: 'نص طويل', fontSize: 24 },
  ' فيه 123 كلمة (تقريبا) و',
  { text: 'حروف', ...BOLD },
  ' كثيرة.',
];
const MIXED = [
  'The sword ',
  { text: 'سيف الح', ...BOLD },
  { text: 'ق العظيم', color: 'red' },
  ' 12 is שלום 👍🏽 עולם, or 宝剣 in ',
  PICTURE,
  ' other words.',
];
const CASES = {
  Latin: { spans: LATIN },
  'centred Latin with lines in pixels': { spans: LATIN, align: 'center', lineHeight: 22 },
  'spaced Latin': { spans: LATIN, letterSpacing: 2, wordSpacing: 5 },
  'justified Latin': { spans: LATIN, align: 'justify' },
  CJK: { spans: CJK },
  'justified CJK': { spans: CJK, align: 'justify' },
  Arabic: { spans: ARABIC },
  'justified Arabic': { spans: ARABIC, align: 'justify' },
  'mixed text': { spans: MIXED },
  'mixed text from the right': { spans: ['שלום ', ...MIXED] },
};

for (const [name, properties] of Object.entries(CASES)) {
  pageTest(`${name} breaks and lies as in the DOM, at 40 widths`, async (page) => {
    const results = await page.evaluate(async ({ spans, ...style }) => {
      await q.init();
      const { compareLayout } = await import('/support/dom-text.js');
      const texture = t.solid('red');
      const given = spans.map((span) => (span.texture ? { ...span, texture } : span));
      const base = { fontFamily: 'Noto Sans, sans-serif', fontSize: 18, lineHeight: 1.5 };
      return Array.from({ length: 40 }, (_, i) => {
        const maxWidth = 131 + 9 * i;
        return { maxWidth, ...compareLayout({ ...base, ...style, spans: given, maxWidth }) };
      });
    }, properties);
    // The browser rounds each line's half-leading to a whole pixel.
    const isWrong = ({ onOtherLines, worst, heightError, isCounted }) =>
      onOtherLines !== '' || worst > 1 || heightError > 0.5 || !isCounted;
    assert.deepEqual(results.filter(isWrong), []);
    assert.ok(results[0].lines > results.at(-1).lines);
  });
}
