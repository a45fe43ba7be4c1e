import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { png } from './support/fixtures.js';
import { assertLike, pageTest, resultTest, server } from './support/harness.js';

// A is red and on page 0, and B is blue and on page 1. Each is 2 by 2 at 1, 0.
for (const [name, color] of Object.entries({
  'a b.png': [255, 0, 0, 255],
  'b.png': [0, 0, 255, 255],
})) {
  const page = png(4, 2, (x) => (x === 1 || x === 2 ? color : [255, 255, 255, 255]));
  server.files.set(`/${name}`, page).set(`/${encodeURI(name)}`, page);
}
const glyph = { x: 1, y: 0, width: 2, height: 2, xoffset: 0, yoffset: 1, xadvance: 4 };
const TAGS = [
  ['info', { face: 'Two Tone', size: -4 }],
  ['common', { lineHeight: 4, base: 3, scaleW: 99, scaleH: 99 }],
  ['page', { id: 1, file: 'b.png' }],
  ['page', { id: 0, file: 'a b.png' }],
  ['char', { id: 65, ...glyph, page: 0 }],
  ['char', { id: 66, ...glyph, page: 1 }],
  ['kerning', { first: 65, second: 66, amount: -1 }],
];
const spell = (values, quote) =>
  Object.entries(values)
    .map(([key, value]) => `${key}=${quote || typeof value === 'string' ? `"${value}"` : value}`)
    .join(' ');
const TEXT = TAGS.map(([name, values]) => `${name} ${spell(values)}`).join('\n');
const XML = `<?xml version="1.0"?><font>${TAGS.map(([name, values]) => `<${name} ${spell(values, true)}/>`).join('\n')}</font>`;
const JSON_FONT = {
  info: TAGS[0][1],
  common: TAGS[1][1],
  pages: ['a b.png', 'b.png'],
  chars: [TAGS[4][1], TAGS[5][1]],
  kernings: [TAGS[6][1]],
};

/** Little-endian whole numbers. `sizes` has a digit for each one's bytes. */
function pack(sizes, ...numbers) {
  const parts = numbers.map((number, i) => {
    const bytes = Buffer.alloc(4);
    bytes.writeInt32LE(number);
    return bytes.subarray(0, Number(sizes[i]));
  });
  return Buffer.concat(parts);
}

function block(type, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([pack('14', type, body.length), body]);
}

const binaryChar = (id, page, chnl) => pack('4222222211', id, ...Object.values(glyph), page, chnl);
const binaryFont = (flags, files, ...chars) =>
  Buffer.concat([
    Buffer.from('BMF\x03'),
    block(1, pack('2', -4), Buffer.alloc(12), 'Two Tone\0'),
    block(2, pack('2222211111', 4, 3, 99, 99, 2, flags, 0, 4, 4, 4)),
    block(3, files),
    block(4, ...chars),
    block(5, pack('442', 65, 66, -1)),
  ]);
const BINARY = binaryFont(0, 'a b.png\0b.png\0', binaryChar(65, 0, 15), binaryChar(66, 1, 15));
const GOOD = {
  binary: BINARY,
  'full-columns': TEXT.replace(/([\d"]) (?=\w+=)/g, '$1'),
  'right-aligned': TEXT.replace(/=(?=[-\d])/g, '=   '),
  tabs: TEXT.replace(/ (?=\w+=)/g, '\t').replace('size=', 'charset= unicode= padding=0, 0 size='),
  unquoted: TEXT.replaceAll('"', ''),
  embedded: TEXT.replace(
    '"b.png',
    `"data:image/png;note=${'x'.repeat(600)};base64,${server.files.get('/b.png').toString('base64')}`,
  ),
  text: TEXT,
  windows: `\ufeff${TEXT.replaceAll('\n', '  \r\n')}\r\n`,
  utf16: Buffer.from(`\ufeff${TEXT}`, 'utf16le'),
  gbk: Buffer.from(TEXT.replace('Two Tone', '\xb7\xbd\xd5\xfd'), 'latin1'),
  letters: TEXT.replace('id=65', 'letter=QQQ id=65'.replaceAll('Q', '"')).replace(
    'id=66',
    'letter="=" id=66',
  ),
  xml: `\n${XML}`,
  json: JSON.stringify(JSON_FONT),
};
const BAD = {
  empty: ['', /not a BMFont file/],
  'old-binary': ['BMF\x02', /version 2 of the binary form/],
  'cut-binary': [BINARY.subarray(0, -3), /cut short/],
  ansi: [Buffer.from(TEXT.replace('"b.png', '"é.png'), 'latin1'), /line 3 is not UTF-8/],
  cut: [XML.slice(0, 150), /cut short/],
  number: [TEXT.replace('xadvance=4', 'xadvance=4,5'), /xadvance is not a number in line 5/],
  missing: [JSON.stringify({ ...JSON_FONT, chars: [{ id: 65 }] }), /x is missing in chars\[0\]/],
  page: [TEXT.replace('page=1', 'page=7'), /line 6 is on page 7/],
  outside: [
    TEXT.replace('width=2', 'width=9'),
    /glyph 65 reaches outside "a b.png", which is 4 × 2/,
  ],
  image: [TEXT.replace('"b.png', '"gone.png'), /gone.png.*404.*a page of the font/],
};
for (const [name, file] of Object.entries(GOOD)) server.files.set(`/${name}.fnt`, file);
for (const [name, [file]] of Object.entries(BAD)) server.files.set(`/${name}.fnt`, file);

pageTest(
  'a font draws alike however it was saved, with kerning, over two pages, in one draw',
  async (page) => {
    const pictures = await page.evaluate(async (names) => {
      const renderer = await t.renderer();
      const label = renderer.scene.addChild(new q.Label({ text: 'ABA B' }));
      const fonts = await q.loadAll(names.map((name) => `/${name}.fnt`));
      return fonts.map((font) => {
        label.font = font;
        return [
          t.row(renderer, 0, 15),
          t.row(renderer, 1, 15),
          label.width,
          label.height,
          renderer.stats.drawCalls,
        ];
      });
    }, Object.keys(GOOD));
    assert.deepEqual(
      pictures,
      Array(Object.keys(GOOD).length).fill(['...............', 'rr.bb..rr...bb.', 16, 4, 1]),
    );
  },
);

pageTest(
  'a broken font is refused with its address and its fault, and leaks nothing',
  async (page) => {
    const found = await page.evaluate(async (names) => {
      const renderer = await t.renderer();
      const messages = [];
      for (const name of names)
        messages.push(await t.failure(() => q.loadBitmapFont(`/${name}.fnt`)));
      return [messages, renderer.stats.liveTextures];
    }, Object.keys(BAD));
    assertLike(found, [Object.values(BAD).map(([, pattern]) => pattern), 0]);
    Object.keys(BAD).forEach((name, i) =>
      assert.match(found[0][i], new RegExp(`^(INVALID_FONT|LOAD_FAILED).*${name}.fnt`)),
    );
  },
);

// A disc of radius 6 in a glyph of 20, over a range of 8.
const depthAt = (x, y) =>
  Math.max(0, Math.min(255, Math.round(255 * (0.5 + (6 - Math.hypot(x - 9.5, y - 9.5)) / 8))));
const FIELDS = {
  alpha: ['sdf', (d) => [255, 255, 255, d]],
  grey: ['sdf', (d) => [d, d, d, 255]],
  median: ['msdf', (d) => [0, d, 255, 255]],
  inverted: ['msdf', (d) => [255 - d, 255, 255 - d, 255]],
};
for (const [name, [type, encode]] of Object.entries(FIELDS)) {
  server.files.set(
    `/${name}.png`,
    png(20, 20, (x, y) => encode(depthAt(x, y))),
  );
  server.files.set(
    `/${name}.fnt`,
    `info size=20\ncommon lineHeight=20 base=20\npage id=0 file="${name}.png"\n` +
      `distanceField fieldType=${type} distanceRange=8\nchar id=111 x=0 y=0 width=20 height=20 xoffset=0 yoffset=0 xadvance=20`,
  );
}

resultTest(
  'distance fields of each kind have sharp edges and strokes when enlarged, beside sprites',
  async () => {
    const renderer = await t.renderer({ width: 100, height: 100 });
    t.box(renderer.scene, 'lime', { y: 48 });
    const label = renderer.scene.addChild(
      new q.Label({ text: 'o', fontSize: 100, color: 'red', stroke: { color: 'blue', width: 20 } }),
    );
    const rows = [];
    for (const name of ['alpha', 'grey', 'median', 'inverted']) {
      label.font = await q.loadBitmapFont(`/${name}.fnt`);
      if (name === 'grey') await t.loseContext(renderer);
      rows.push(`${t.row(renderer, 50, 100)} ${renderer.stats.drawCalls}`);
    }
    return rows;
  },
  Array(4).fill(/^g{4}\.{5,6}\?{0,2}b{8,10}\?{0,2}r{58,60}\?{0,2}b{8,10}\?{0,2}\.{9,10} 1$/),
);

resultTest(
  'a label whose font is destroyed draws nothing, says so once, and takes another',
  async () => {
    const renderer = await t.renderer();
    const errors = t.errors(renderer);
    t.box(renderer.scene, 'lime', { x: 9 });
    const font = await q.loadBitmapFont('/text.fnt');
    const label = renderer.scene.addChild(new q.Label({ font, text: 'A' }));
    renderer.render();
    font.destroy();
    t.solid('white', 4, 2);
    const seen = [t.row(renderer, 1, 3), t.row(renderer, 1, 3)];
    label.font = await q.loadBitmapFont('/xml.fnt');
    return [...seen, t.row(renderer, 1, 3), errors, await t.failure(() => (label.font = font))];
  },
  ['...', '...', 'rr.', [/^TEXTURE_DESTROYED: The font of/], /^TEXTURE_DESTROYED/],
);

// The top half is another font's, whose glyph is somewhere else.
server.files.set(
  '/shared.png',
  png(4, 4, (x, y) => (y < 2 ? [0, 255, 0, x > 1 ? 255 : 0] : [255, 0, 0, x < 2 ? 255 : 0])),
);
server.files.set(
  '/shared.fnt',
  'common lineHeight=2 base=2 scaleW=4 scaleH=2\npage id=0 file="shared.png"\nchar id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3',
);

resultTest(
  'a font that shares its image with another finds its own half',
  async () => {
    const renderer = await t.renderer();
    renderer.scene.addChild(
      new q.Label({ font: await q.loadBitmapFont('/shared.fnt'), text: 'AA' }),
    );
    return t.row(renderer, 0, 6);
  },
  'rr.rr.',
);

// Each page is a row of five texels: nothing, a faint edge, the outline, a faint glyph, the glyph.
const INK = {
  glyph: [0, 0, 0, 128, 255],
  outline: [0, 128, 255, 255, 255],
  both: [0, 64, 127, 192, 255],
  zero: Array(5).fill(0),
  one: Array(5).fill(255),
};
const WHITE = INK.glyph.map((alpha) => [255, 255, 255, alpha]);
const OUTLINED = INK.glyph.map((light, x) => [light, light, light, INK.outline[x]]);
const rowPage = (...channels) => png(5, 1, (x) => channels.map((name) => INK[name][x]));
const greyPage = (name) =>
  PNG.sync.write(PNG.sync.read(rowPage(name, name, name, 'one')), { colorType: 0 });

function rowFont(name, page, contents, { outline = 1, packed = 0, chnl = 15 } = {}) {
  const fields = ['red', 'green', 'blue', 'alpha'].map(
    (channel, i) => `${channel}Chnl=${Object.keys(INK).indexOf(contents?.[i])}`,
  );
  server.files
    .set(`/${name}.png`, page)
    .set(
      `/${name}.fnt`,
      `info size=1 outline=${outline}\ncommon lineHeight=1 base=1 packed=${packed} ${contents ? fields.join(' ') : ''}\n` +
        `page id=0 file="${name}.png"\nchar id=65 x=0 y=0 width=5 height=1 xoffset=0 yoffset=0 xadvance=5 chnl=${chnl}`,
    );
  return name;
}

const inChannels = (...contents) => rowFont(contents.join('-'), rowPage(...contents), contents);
const packedIn = (chnl, content) => {
  const page = rowPage(...[4, 2, 1, 8].map((bit) => (bit === chnl ? content : 'zero')));
  return rowFont(`${content}-${chnl}`, page, Array(4).fill(content), { packed: 1, chnl });
};
const eightBit = (alpha) => ['glyph', 'glyph', 'glyph', alpha];
const CHANNEL_CASES = [
  [rowFont('8-bit', greyPage('glyph'), eightBit('outline')), WHITE],
  [rowFont('8-bit-unsaid', greyPage('glyph')), WHITE],
  [rowFont('8-bit-both', greyPage('both'), eightBit('both')), OUTLINED],
  [rowFont('8-bit-no-outline', greyPage('glyph'), eightBit('both'), { outline: 0 }), WHITE],
  [inChannels('one', 'one', 'one', 'glyph'), WHITE],
  [inChannels('glyph', 'glyph', 'glyph', 'one'), WHITE],
  [inChannels('glyph', 'glyph', 'glyph', 'zero'), WHITE],
  [inChannels('glyph', 'glyph', 'glyph', 'glyph'), WHITE],
  [inChannels('zero', 'glyph', 'zero', 'one'), WHITE],
  [inChannels('zero', 'zero', 'zero', 'glyph'), INK.glyph.map((alpha) => [0, 0, 0, alpha])],
  [inChannels('glyph', 'glyph', 'glyph', 'outline'), OUTLINED],
  [inChannels('glyph', 'zero', 'zero', 'outline'), OUTLINED],
  [inChannels('glyph', 'outline', 'zero', 'one'), OUTLINED],
  [inChannels('outline', 'outline', 'outline', 'glyph'), OUTLINED],
  [inChannels('one', 'one', 'one', 'both'), OUTLINED],
  ...[1, 2, 4, 8].flatMap((chnl) => [
    [packedIn(chnl, 'glyph'), WHITE],
    [packedIn(chnl, 'both'), OUTLINED],
  ]),
];

pageTest('glyphs are found in whichever channels hold them', async (page) => {
  const draw = async ([name, texels]) => {
    const renderer = await t.renderer({ width: 5, height: 1 });
    const font = await q.loadBitmapFont(`/${name}.fnt`);
    renderer.scene.addChild(new q.Label({ font, text: 'A' }));
    const expected = new ImageData(new Uint8ClampedArray(texels.flat()), 5, 1);
    const difference = t.difference(renderer.readPixels(), expected);
    renderer.destroy();
    return difference;
  };
  const wrong = [];
  for (const one of CHANNEL_CASES) if ((await page.evaluate(draw, one)) > 2) wrong.push(one[0]);
  assert.deepEqual(wrong, []);
});

// A is in red and B is in blue, both where alpha is zero. C is an icon on a page of its own.
server.files.set(
  '/packed.png',
  png(4, 2, (x) => [x === 1 ? 255 : 0, 0, x === 2 ? 255 : 0, 0]),
);
for (const flags of [1, 128]) {
  const chars = [binaryChar(65, 0, 4), binaryChar(66, 0, 1), binaryChar(67, 1, 15)];
  server.files.set(`/packed-${flags}.fnt`, binaryFont(flags, 'packed.png\0b.png\0', ...chars));
}

resultTest(
  'packed glyphs share their texels, beside coloured icons, and are freed with their font',
  async () => {
    const renderer = await t.renderer();
    const label = renderer.scene.addChild(new q.Label({ text: 'BAC' }));
    const fonts = await q.loadAll(['/packed-1.fnt', '/packed-128.fnt']);
    const rows = fonts.map((font) => {
      label.font = font;
      return t.row(renderer, 1, 10);
    });
    for (const font of fonts) font.destroy();
    return [...rows, renderer.stats.liveTextures];
  },
  ['.w..w...bb', '.w..w...bb', 0],
);

resultTest(
  'a right-to-left span in a system font is ordered, and text in the bitmap font alone is not',
  async () => {
    const font = await q.loadBitmapFont('/text.fnt');
    const runsRight = (spans) => {
      const label = new q.Label({ font, spans });
      return label.characterBounds(1).x < label.characterBounds(4).x;
    };
    const hebrew = (text) => ({ text, fontFamily: 'serif' });
    return [['A', hebrew('אב גד')], ['A', hebrew('אב'), ' ', hebrew('גד')], ['Aאב גד']].map(
      runsRight,
    );
  },
  [false, false, true],
);
