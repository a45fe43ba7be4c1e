// Spans, markup, the styles of letters, and the characters of a label.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import {
  assertLike,
  BLUE,
  CLEAR,
  LIME,
  pageTest,
  RED,
  resultTest,
  server,
} from './support/harness.js';

const colorFont = '@fontsource/bungee-spice/files/bungee-spice-latin-400-normal.woff2';
server.files.set(
  '/color-font.woff2',
  readFileSync(new URL(`../../node_modules/${colorFont}`, import.meta.url)),
);

resultTest(
  'a change of colour within a word moves no letter, and keeps Arabic joined',
  async () => {
    const renderer = await t.renderer({ width: 300, height: 60 });
    const label = renderer.scene.addChild(
      new q.Label({ fontSize: 36, fontFamily: 'DejaVu Serif' }),
    );
    const alphas = (properties) => {
      Object.assign(label, properties);
      return renderer.readPixels().data.filter((_, i) => i % 4 === 3);
    };
    const sum = (values) => values.reduce((total, value) => total + value, 0);
    return [
      ['AVA', 'TAR'],
      ['مست', 'قبل'],
      ['با', 'بنا'],
    ].map(([first, second]) => {
      const whole = alphas({ text: first + second });
      const differenceOf = (between) => {
        const parts = alphas({ spans: [first + between, { text: second, color: 'lime' }] });
        return sum(whole.map((alpha, i) => Math.abs(alpha - parts[i]))) / sum(whole);
      };
      return [differenceOf('') < 0.03, differenceOf('\u200c') > 0.2];
    });
  },
  // The non-joiner shows that the comparison can tell. Alef never joins what follows.
  [
    [true, true],
    [true, true],
    [true, false],
  ],
);

resultTest(
  'fonts, colours, rules and a picture are one draw call, and each is in its place',
  async () => {
    const renderer = await t.renderer({ width: 300, height: 60 });
    const font = await q.loadBitmapFont('/scenes/version-1/font.fnt');
    const spans = [
      { text: '█', color: 'red' },
      { texture: t.solid('blue', 4, 2) },
      { text: '█', color: 'lime', fontFamily: 'DejaVu Serif' },
      { text: '  ', color: 'red', underline: true },
      { text: '  ', color: 'blue', strikethrough: true },
      { text: 'F', font },
    ];
    const label = renderer.scene.addChild(new q.Label({ spans, fontSize: 30, lineHeight: 50 }));
    const image = renderer.readPixels();
    const columnOf = (index) => {
      const { x, width } = label.characterBounds(index);
      return Array.from({ length: 60 }, (_, y) => t.pixel(image, Math.floor(x + width / 2), y));
    };
    const [under, through] = [
      columnOf(3).indexOf('255,0,0,255'),
      columnOf(5).indexOf('0,0,255,255'),
    ];
    return [
      [0, 1, 2].map((index) => columnOf(index)[25]),
      label.characterBounds(1).width,
      through > 0 && Math.round((under - through) / 3),
      columnOf(7).some((pixel) => !pixel.endsWith(',0')),
      renderer.stats.drawCalls,
    ];
  },
  [[RED, BLUE, LIME], 60, 4, true, 1],
);

resultTest(
  'a picture may be trimmed and stored turned, and follows its texture',
  async () => {
    const renderer = await t.renderer({ width: 40, height: 40 });
    const errors = t.errors(renderer);
    const atlas = await q.loadAtlas('/scenes/version-1/atlas.json', { filter: 'nearest' });
    const label = renderer.scene.addChild(new q.Label({ fontSize: 8, lineHeight: 4 }));
    const sprite = renderer.scene.addChild(new q.Sprite({ anchor: 0 }));
    const differences = atlas.names.map((name) => {
      const texture = (sprite.texture = atlas.get(name));
      label.spans = [{ texture, height: texture.height }];
      const [asSprite, asSpan] = [label, sprite].map((hidden) => {
        hidden.visible = false;
        const image = renderer.readPixels();
        hidden.visible = true;
        return image;
      });
      return t.difference(asSprite, asSpan);
    });
    sprite.destroy();

    const canvas = t.solidCanvas('red', 4, 4);
    const texture = q.Texture.from(canvas);
    label.spans = [{ texture }];
    renderer.render();
    canvas.width = 12;
    canvas.getContext('2d').fillRect(0, 0, 12, 4);
    texture.update();
    const grown = [t.pixel(renderer, 20, 4), label.width];
    texture.destroy();
    return [
      Math.max(...differences),
      grown,
      t.pixel(renderer, 2, 4),
      t.pixel(renderer, 2, 4),
      errors,
    ];
  },
  [0, ['0,0,0,255', 24], CLEAR, CLEAR, [/^TEXTURE_DESTROYED: The texture of a span of/]],
);

pageTest('markup gives spans, and text and spans are never parsed', async (page) => {
  const found = await page.evaluate(async () => {
    await q.init();
    const styles = { warning: { color: 'red', fontWeight: 900 }, i: { color: 'grey' } };
    const hostile = `<b>"Tom" & 'Jerry'</b>]]>\0`;
    const markup = `a <warning>b<u fontSize="20">c</u></warning><br/><i>&lt;&nbsp;</i><a href="12">d</a>`;
    const label = new q.Label({ markup, styles });
    const seen = [label.spans, label.text, label.lines];
    label.styles = { ...styles, warning: { color: 'blue' } };
    seen.push(label.spans[1]);
    label.markup = `<a href="${q.escapeMarkup(hostile)}">${q.escapeMarkup(hostile)}</a>`;
    seen.push([label.text, label.spans[0].href]);
    label.spans = ['<b>', { text: '&amp;' }];
    seen.push([label.text, label.markup]);
    label.text = '<i>';
    return [...seen, [label.lines, label.spans]];
  });
  const safe = `<b>"Tom" & 'Jerry'</b>]]>\ufffd`;
  assert.deepEqual(found, [
    [
      { text: 'a ' },
      { text: 'b', color: 'red', fontWeight: 900 },
      { text: 'c', color: 'red', fontWeight: 900, underline: true, fontSize: 20 },
      { text: '\n' },
      { text: '<\xa0', color: 'grey', fontStyle: 'italic' },
      { text: 'd', underline: true, href: '12' },
    ],
    'a bc\n<\xa0d',
    ['a bc', '<\xa0d'],
    { text: 'b', color: 'blue' },
    [safe, safe],
    ['<b>&amp;', '&#60;b&#62;&#38;amp;'],
    [['<i>'], [{ text: '<i>' }]],
  ]);
});

resultTest(
  'a name in <bdi> changes the direction of nothing around it',
  async () => {
    await q.init();
    return ['דנה', 'Mal\u2069\u202e'].map((name) => {
      const label = new q.Label({ markup: `<bdi>${q.escapeMarkup(name)}</bdi>: 3 apples!` });
      const places = [1, 5, 7, 9, 10, 15].map((index) => label.characterBounds(index).x);
      return places.every((x, i) => i === 0 || x > places[i - 1]);
    });
  },
  [true, true],
);

resultTest(
  'a typewriter never cuts a letter or its stroke, in a word with a ligature either',
  async () => {
    const renderer = await t.renderer({ width: 300, height: 80 });
    const stroke = { color: 'red', width: 10 };
    const label = renderer.scene.addChild(new q.Label({ x: 9, fontSize: 48, stroke }));
    const pictureOf = (properties) => (Object.assign(label, properties), renderer.readPixels());
    return [1, 2, 3].map((visibleCharacters) => {
      const revealed = t.premultiplied(pictureOf({ text: 'AVWoffice', visibleCharacters }));
      const whole = t.premultiplied(pictureOf({ text: 'AVW'.slice(0, visibleCharacters) }));
      const error = whole.reduce((sum, level, i) => sum + Math.abs(level - revealed[i]), 0);
      return error / whole.reduce((sum, level) => sum + level) < 0.02;
    });
  },
  [true, true, true],
);

const BAD_MARKUP = [
  ['a <b>bold', /line 1, column 10 \(its end\)\. <b> is not closed/],
  ['😀 one\ntwo <x>y</x>', /line 2, column 5 .* no tag <x>\. Add it to `styles`/],
  ['😀😀</b>', /line 1, column 3 .* ends a tag that is not open/],
  ['<b><i>x</b></i>', /column 8 .* <i> is not closed/],
  ['a<br>b', /<br> is not closed.*Write <br\/>/],
  ['1 < 2', /column 3 .*starts no tag.*escapeMarkup/],
  ['Tom & Jerry', /column 7 .*escapeMarkup/],
  ['ab<span color="nope">x</span>', /column 3 .*<span>\.color must be/],
  ['<span size="3">x</span>', /<span> has no option "size"/],
  ['<constructor/>', /no tag <constructor>/],
  // Whether the longer fills the parser's stack varies. Both are closed, so depth is their only fault.
  ['<b>'.repeat(101) + '</b>'.repeat(101), /nested more than 100 deep/],
  ['<b>'.repeat(30_000) + '</b>'.repeat(30_000), /nested more than 100 deep/],
];

pageTest(
  'bad markup and bad spans are named with their place, and change nothing',
  async (page) => {
    const [markups, others, text] = await page.evaluate(
      async (bad) => {
        await q.init();
        const label = new q.Label({ markup: '<b>kept</b>' });
        const failures = async (actions) => Promise.all(actions.map(t.failure));
        return [
          await failures(bad.map((markup) => () => (label.markup = markup))),
          await failures([
            () => (label.spans = 'text'),
            () => (label.spans = ['a', { text: 'b', fill: 'red' }]),
            () => (label.spans = [{ color: 'red' }]),
            () => (label.spans = [{ text: 'a', maxWidth: 9 }]),
            () => (label.spans = Array(3).fill('a'.repeat(40_000))),
            () => (label.styles = { x: { fontSize: -1 } }),
            () => label.characterBounds(5),
          ]),
          label.text,
        ];
      },
      BAD_MARKUP.map(([markup]) => markup),
    );
    assertLike(
      markups,
      BAD_MARKUP.map(([, pattern]) => pattern),
    );
    for (const message of markups) assert.match(message, /^INVALID_MARKUP/);
    assertLike(others, [
      /spans must be an array/,
      /spans\[1\] has no option "fill"\. Use color/,
      /spans\[0\] must have either text or a texture/,
      /spans\[0\] has no option "maxWidth"/,
      /at most 100000/,
      /styles\.x\.fontSize must be/,
      /from 0 to 3/,
    ]);
    assert.equal(text, 'kept');
  },
);

pageTest('spacing, joins, gradients and a colour font match Canvas 2D', async (page) => {
  const results = await page.evaluate(async () => {
    const { compareText } = await import('/support/text-reference.js');
    const renderer = await t.renderer({ width: 460, height: 120 });
    document.fonts.add(await new FontFace('Spice', 'url(/color-font.woff2)').load());
    const stroke = { color: 'blue', width: 8 };
    const color = { type: 'linear', x0: 0, y0: 8, x1: 90, y1: 30, stops: ['red', 'white', 'lime'] };
    const fill = (c) => {
      const { fontBoundingBoxAscent: top } = c.measureText('');
      c.fillStyle = c.createLinearGradient(0, 8 - top, 90, 30 - top);
      color.stops.forEach((stop, i) => c.fillStyle.addColorStop(i / 2, stop));
    };
    const set = (values) => (c) => Object.assign(c, values);
    return [
      [{ text: 'Wide office', letterSpacing: 3 }, set({ letterSpacing: '3px' })],
      [{ text: 'a b c', wordSpacing: 9 }, set({ wordSpacing: '9px' })],
      [{ text: 'Small Caps', fontVariant: 'small-caps' }, set({ fontVariantCaps: 'small-caps' })],
      [
        { text: 'AVATAR', fontFamily: 'DejaVu Serif', fontKerning: 'none' },
        set({ fontKerning: 'none' }),
      ],
      [{ text: 'AVW', stroke: { ...stroke, join: 'miter' } }],
      [{ text: 'AVW', stroke: { ...stroke, join: 'bevel' } }],
      [{ text: 'Gradient', color }, fill],
      [{ text: 'Gradient', color, stroke }, fill],
      [{ text: 'SPICE', fontFamily: 'Spice', color: 'blue' }],
    ].map(([properties, paint]) => ({
      ...properties,
      ...compareText(renderer, properties, paint),
    }));
  });
  assert.deepEqual(
    results.filter(({ error, ink, widthError }) => error > 0.05 || ink < 1e4 || widthError > 0.02),
    [],
  );
});

resultTest(
  'a material shades a label as sharply as none does, with uv across its box',
  async () => {
    const renderer = await t.renderer({ width: 120, height: 40 });
    const label = renderer.scene.addChild(new q.Label({ text: '██ fi 12', x: 0.3, fontSize: 24 }));
    const shaded = (fragment, attributes) => {
      label.material = new q.Material(new q.Effect({ fragment, attributes }));
      return renderer.readPixels();
    };
    const plain = renderer.readPixels();
    const same = t.difference(shaded('vec4 shade(vec4 color) { return color; }'), plain);
    shaded(
      'vec4 shade(vec4 color) { return uv.x * frameSize.x < edge ? vec4(color.a, 0, 0, color.a) : color; }',
      { edge: 'float' },
    );
    label.setAttribute('edge', 9);
    return [same, t.pixel(renderer, 8, 16), t.pixel(renderer, 9, 16)];
  },
  [0, RED, '255,255,255,255'],
);

resultTest(
  'characters are graphemes, with boxes, and are found at points',
  async () => {
    await q.init();
    const spans = ['e\u0301👩‍👩‍👧 ', { text: 'office', href: 'x' }, '\nשלום'];
    const label = new q.Label({ spans, anchor: 0.5, lineHeight: 20 });
    const boxes = Array.from({ length: label.characterCount }, (_, i) => label.characterBounds(i));
    const at = (i, share) => [boxes[i].x + share * boxes[i].width, boxes[i].y + 10];
    const shown = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13];
    const cut = new q.Label({ text: 'one two three', maxWidth: 40, maxLines: 1 });
    return [
      label.characterCount,
      shown.filter((i) => label.indexAt(...at(i, 0.5)) !== i),
      [label.spanAt(...at(5, 0.5)).href, label.spanAt(...at(1, 0.5)).href, label.spanAt(500, 0)],
      [label.caretAt(...at(3, 0.2)), label.caretAt(...at(3, 0.8)), label.caretAt(500, -99)],
      [label.caretAt(...at(10, 0.8)), label.caretAt(...at(10, 0.2)), label.caretAt(-500, 99)],
      [boxes[0].y, boxes[10].y, boxes[10].x > boxes[13].x],
      [0, 10, 14].map(
        (i) =>
          Math.round(
            label.caretBounds(i).x - boxes[Math.min(i, 13)].x - (i === 10 ? boxes[i].width : 0),
          ) + 0,
      ),
      [
        cut.characterBounds(2) !== null,
        cut.characterBounds(5),
        cut.caretBounds(13).y,
        label.indexAt(500, 0),
      ],
    ];
  },
  [
    14,
    [],
    ['x', undefined, null],
    [3, 4, 9],
    [10, 11, 14],
    [-20, 0, true],
    [0, 0, 0],
    [true, null, 0, -1],
  ],
);

resultTest(
  'a typewriter reveals from the start of the text, and paints and moves nothing',
  async () => {
    const { inkBox } = await import('/support/text-reference.js');
    const renderer = await t.renderer({ width: 300, height: 40 });
    const prototype = OffscreenCanvasRenderingContext2D.prototype;
    const { fillText } = prototype;
    return ['HIH HEH', 'שלום עולם'].map((text) => {
      const label = renderer.scene.addChild(
        new q.Label({ text, fontSize: 30, visibleCharacters: 0 }),
      );
      const [hidden] = inkBox(renderer);
      let painted = 0;
      prototype.fillText = () => painted++;
      const misses = [1, 2.9, 6].filter((count) => {
        label.visibleCharacters = count;
        const [left, , right] = inkBox(renderer, 128);
        const last = label.characterBounds(Math.floor(count) - 1);
        const gap = text[0] === 'H' ? last.x + last.width - right : left - last.x;
        return !(gap > -1 && gap < 6);
      });
      label.visibleCharacters = label.characterCount;
      const all = renderer.readPixels();
      label.visibleCharacters = Infinity;
      const same = t.difference(all, renderer.readPixels());
      prototype.fillText = fillText;
      label.destroy();
      return [hidden === Infinity, misses, same, painted];
    });
  },
  Array(2).fill([true, [], 0, 0]),
);

pageTest(
  'links are reached by keyboard and pointer, and only while they are shown',
  async (page) => {
    await page.evaluate(async () => {
      const renderer = await t.renderer({ width: 200, height: 100 });
      document.body.append(renderer.canvas);
      const markup =
        'See <a href="one">the <b>first</b> link that wraps</a> or <a href="two">&lt;b></a>.';
      const label = renderer.scene.addChild(
        new q.Label({ markup, maxWidth: 150, rotation: 0.1, x: 20 }),
      );
      Object.assign(globalThis, { label, opened: [] });
      label.on('click', ({ local }) =>
        globalThis.opened.push(label.spanAt(local.x, local.y)?.href ?? 'none'),
      );
    });
    const first = page.getByRole('link', { name: 'the first link that wraps' });
    await first.waitFor();
    for (const key of ['Tab', 'Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
    const { x, y, width, height } = await first.boundingBox();
    await page.mouse.click(x + width / 2, y + height / 4);
    const cursor = () => page.evaluate(() => document.querySelector('canvas').style.cursor);
    assert.equal(await cursor(), 'pointer');
    await page.mouse.click(25, 12);
    assert.equal(await cursor(), '');
    assert.deepEqual(await page.evaluate(() => globalThis.opened), ['one', 'two', 'one', 'none']);

    await page.evaluate(() => (globalThis.label.visibleCharacters = 9));
    await page.getByRole('link', { name: '<b>' }).waitFor({ state: 'detached' });
    assert.equal(await page.getByRole('link').count(), 1);

    // It starts with a line break, and its first line is above the canvas.
    await page.evaluate(() => {
      const markup = 'x<a href="three">\n gone\nstill\nseen</a>';
      Object.assign(globalThis.label, { markup, y: -50, visibleCharacters: Infinity });
    });
    await page.getByRole('link', { name: 'still' }).press('Enter');
    assert.equal(await page.evaluate(() => globalThis.opened.at(-1)), 'three');
  },
);

resultTest(
  'a zoom out over thousands of paragraphs paints little in any frame, and readPixels is finished',
  async () => {
    const renderer = await t.renderer({ width: 600, height: 600 });
    const { whole } = t.seeded(3);
    const letter = () => String.fromCharCode(0x628 + whole(18));
    const word = () => Array.from({ length: 5 }, letter).join('');
    for (let i = 0; i < 3000; i++) {
      const text = Array.from({ length: 12 }, word).join(' ');
      renderer.scene.addChild(
        new q.Label({ text, maxWidth: 140, x: 150 * (i % 50), y: 100 * Math.floor(i / 50) }),
      );
    }
    renderer.canvas.getContext('webgl2').drawElements = () => {};
    renderer.render();
    const prototype = OffscreenCanvasRenderingContext2D.prototype;
    const { fillText } = prototype;
    let painted = 0;
    prototype.fillText = function (...args) {
      painted++;
      fillText.apply(this, args);
    };
    const paintedAt = (zoom) => {
      Object.assign(renderer.scene, { scale: zoom });
      painted = 0;
      renderer.render();
      return painted;
    };
    const counts = Array.from({ length: 40 }, (_, i) => paintedAt(0.93 ** i));
    const jump = paintedAt(0.3);
    delete renderer.canvas.getContext('webgl2').drawElements;
    const finished = renderer.readPixels();
    for (let i = 0; i < 5; i++) renderer.render();
    return [
      Math.max(...counts, jump) <= 220,
      jump > 100,
      counts.slice(-12),
      t.difference(finished, renderer.readPixels()),
      renderer.stats.glyphBytes > 0 && renderer.stats.glyphBytes <= 2 ** 25,
    ];
  },
  [true, true, Array(12).fill(0), 0, true],
);

resultTest(
  'text too small to read keeps its ink',
  async () => {
    const renderer = await t.renderer({ width: 300, height: 200 });
    const text = 'Pack my box with five dozen liquor jugs, and then some more. '.repeat(6);
    const label = renderer.scene.addChild(new q.Label({ text, maxWidth: 300 }));
    const [whole, ...small] = [1, 0.24, 0.1, 0.03].map((scale) => {
      label.scale = scale;
      const { data } = renderer.readPixels();
      return data.reduce((sum, byte, i) => sum + (i % 4 === 3 ? byte : 0), 0) / scale ** 2;
    });
    return small.map((ink) => Math.abs(ink / whole - 1) < 0.2);
  },
  [true, true, true],
);
