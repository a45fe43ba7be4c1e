import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { output } from '../../tools/lib/shell.js';
import { pageTest, resultTest, server } from './support/harness.js';

const serifFile =
  output('fc-match', ['-f', '%{file}', 'DejaVu Serif']) ||
  '/System/Library/Fonts/Supplemental/Georgia.ttf';
server.files.set('/web-font.ttf', readFileSync(serifFile));

const SAMPLES = [
  { text: 'AVATAR To, 17.41 office waffle', fontFamily: 'DejaVu Serif' },
  { text: 'Score 1234567 (x11)', fontSize: 13 },
  { text: '宝剣「炎」を手に入れた。한국어' },
  { text: 'السلام عليكم ورحمة', rightToLeft: true },
  { text: 'Sword שלום 123 (ok) سيف' },
  { text: 'سيف (Sword) 12.', rightToLeft: true },
  { text: 'น้ำที่ป่าใหญ่ e\u0323\u0302 क्षत्रिय' },
  { text: '👩‍👩‍👧 🇯🇵 1️⃣ 👍🏽 ok', color: 'red' },
  { text: 'Dark text 42' },
  { text: 'Dark text 42', color: '#202020' },
  { text: 'Dark text 42', color: 'navy' },
  {
    text: 'Stroke 42',
    stroke: { color: 'blue', width: 4 },
    color: 'gold',
    fontWeight: 'bold',
    fontStyle: 'italic',
  },
  { text: 'Big 7', scale: 7 },
];

for (const resolution of [1, 1.5, 2]) {
  pageTest(
    `text in many scripts matches Canvas 2D at a pixel ratio of ${resolution}`,
    async (page) => {
      const results = await page.evaluate(
        async ([samples, ratio]) => {
          const { compareText } = await import('/support/text-reference.js');
          const renderer = await t.renderer({ width: 460, height: 220, resolution: ratio });
          const shadow = { color: 'red', blur: 2, offsetX: 4, offsetY: 2 };
          const cast = (c) =>
            Object.assign(c, {
              shadowColor: 'red',
              shadowBlur: 4 * ratio,
              shadowOffsetX: 4 * ratio,
              shadowOffsetY: 2 * ratio,
            });
          return [
            ...samples.map((sample) => ({ text: sample.text, ...compareText(renderer, sample) })),
            compareText(renderer, { text: 'Shadow 42', shadow }, cast),
          ];
        },
        [SAMPLES, resolution],
      );
      // A shift by one pixel, a lost ligature or a lost kerning pair is an error of 20% and more.
      const isWrong = ({ error, ink, widthError }) =>
        error > 0.05 || ink < 1e5 || widthError > 0.01;
      assert.deepEqual(results.filter(isWrong), []);
    },
  );
}

resultTest(
  'the fonts that those tests rely on really join, kern and have colour',
  async () => {
    const width = (text, fontFamily) => new q.Label({ text, fontFamily, fontSize: 40 }).width;
    const apart = (text, family) => [...text].reduce((sum, one) => sum + width(one, family), 0);
    const image = await (async () => {
      const renderer = await t.renderer();
      renderer.scene.addChild(new q.Label({ text: '🟥', fontSize: 24 }));
      return renderer.readPixels();
    })();
    const [red, green] = t.pixel(image, 14, 14).split(',').map(Number);
    return [
      width('AVATAR', 'DejaVu Serif') < apart('AVATAR', 'DejaVu Serif') - 4,
      width('سسسس') < 0.9 * apart('سسسس'),
      width('👩‍👩‍👧') < 1.5 * width('👩'),
      width('น้ำ') < width('นนน'),
      red > 2 * green,
    ];
  },
  Array(5).fill(true),
);

resultTest(
  'it stays sharp between pixels, and under a camera’s zoom however deep',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 100 });
    const label = renderer.scene.addChild(new q.Label({ text: 'HEH 17', x: 10, y: 10 }));
    const whole = renderer.readPixels();
    Object.assign(label, { x: 10.3, y: 9.6 });
    const moved = t.difference(renderer.readPixels(), whole);
    // The middle of the first letter's left edge.
    const blurredPixels = [30, 2000].map((zoom) => {
      Object.assign(label, { x: 0, y: 0 });
      renderer.camera.zoom = zoom;
      let seen = '';
      for (let x = 0; x < 4 && !/\.\?*w/.test(seen); x += 150 / zoom) {
        renderer.camera.centerOn(x, 8);
        seen = t.row(renderer, 50, 200);
      }
      return /\.(\?*)w/.exec(seen)?.[1].length <= 1;
    });
    return [moved, blurredPixels];
  },
  [0, [true, true]],
);

pageTest('lines break where Unicode allows', async (page) => {
  const found = await page.evaluate(async () => {
    await q.init();
    const linesOf = (text, maxWidth) => new q.Label({ text, maxWidth, fontSize: 20 }).lines;
    const everyWidth = (text, least) =>
      Array.from({ length: 60 }, (_, i) => linesOf(text, least + 3 * i));
    const japanese = '彼は「こんにちは、世界！」と言った。（本当に）終わり。';
    const thai = 'ภาษาไทยเป็นภาษาที่สวยงาม';
    const latin = 'Keep every word whole, even a well-known one (really).';
    return {
      badEdges: everyWidth(japanese, 90)
        .flat()
        .filter((line) => /^[、。！」）]|[「（]$/.test(line)),
      japanese: [linesOf(japanese, 100).length > 4, linesOf(japanese, 100).join('') === japanese],
      thai: linesOf(thai, 75),
      latin: [
        ...new Set(everyWidth(latin, 100).map((lines) => lines.join(' ').replace('- ', '-'))),
      ],
      breaks: linesOf('one\r\ntwo\n\nthree\rfour', null),
      glued: linesOf('aaa bbb\xa0ccc', 75),
      soft: linesOf('extra\xadordinary', 90),
      long: linesOf('👩‍👩‍👧'.repeat(3), 1),
    };
  });
  assert.deepEqual(found, {
    badEdges: [],
    japanese: [true, true],
    thai: found.thai.filter((line) => /^(ภาษา|ไทย|เป็น|ที่|สวยงาม|สวย|งาม)+$/.test(line)),
    latin: ['Keep every word whole, even a well-known one (really).'],
    breaks: ['one', 'two', '', 'three', 'four'],
    glued: ['aaa', 'bbb\xa0ccc'],
    soft: ['extra-', 'ordinary'],
    long: Array(3).fill('👩‍👩‍👧'),
  });
  assert.ok(found.thai.length > 2);
});

resultTest(
  'text that does not fit grows, is clamped, ends in an ellipsis or shrinks',
  async () => {
    const { inkBox } = await import('/support/text-reference.js');
    const renderer = await t.renderer({ width: 300, height: 200 });
    const label = renderer.scene.addChild(
      new q.Label({ text: 'HHH HHH HHH HHH HHH HHH', fontSize: 20, lineHeight: 24 }),
    );
    return [
      { maxWidth: 100, maxHeight: 36 },
      { overflow: 'clamp' },
      { overflow: 'ellipsis', maxHeight: 50 },
      { overflow: 'shrink', maxHeight: 36 },
      { maxHeight: null },
      { overflow: 'ellipsis' },
      { overflow: 'clamp' },
    ].map((change) => {
      Object.assign(label, change);
      const [, , right, bottom] = inkBox(renderer);
      return [label.lines.join('|'), right > 70 && right <= 101, bottom <= (label.maxHeight ?? 24)];
    });
  },
  [
    ['HHH HHH|HHH HHH|HHH HHH', true, false],
    ['HHH HHH|HHH HHH', true, true],
    [/^HHH HHH\|HHH H+…$/, true, true],
    ['HHH HHH HHH|HHH HHH HHH', true, true],
    ['HHH HHH HHH HHH HHH HHH', true, true],
    [/^HHH H+…$/, true, true],
    ['HHH HHH HHH HHH HHH HHH', true, true],
  ],
);

resultTest(
  'alignment, direction, anchor and line height place the lines',
  async () => {
    const { inkBox } = await import('/support/text-reference.js');
    const renderer = await t.renderer({ width: 200, height: 100 });
    const label = renderer.scene.addChild(new q.Label({ text: 'HH', maxWidth: 200 }));
    const place = (change) => {
      Object.assign(label, change);
      const [left, , right] = inkBox(renderer);
      return left < 4
        ? 'left'
        : right > 196
          ? 'right'
          : Math.abs(left + right - 200) < 3
            ? 'centre'
            : 'elsewhere';
    };
    const places = [
      {},
      { align: 'center' },
      { align: 'end' },
      { text: 'שלום' },
      { align: 'start' },
      { text: 'HH', maxWidth: null, anchor: 0.5, x: 100, y: 50 },
    ].map(place);
    Object.assign(label, { text: 'a\nb', lineHeight: 1.5 });
    const { y, height } = label.getBounds();
    return [places, y, height];
  },
  [['left', 'centre', 'right', 'left', 'right', 'centre'], 26, 48],
);

resultTest(
  'it draws again when a web font arrives, by CSS or as a FontFace',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 40, autoStart: true });
    const label = renderer.scene.addChild(new q.Label({ text: 'Web 123' }));
    const pictureIn = (fontFamily) => ((label.fontFamily = fontFamily), renderer.readPixels());
    document.fonts.add(await new FontFace('Early', 'url(/web-font.ttf)').load());
    const wanted = pictureIn('Early');
    const isRight = () => t.difference(renderer.readPixels(), wanted) === 0;

    document.head.append(
      Object.assign(document.createElement('style'), {
        textContent: '@font-face { font-family: "Late 2"; src: url(/web-font.ttf?2) }',
      }),
    );
    pictureIn('Late 2, monospace');
    const seen = [isRight()];
    const gl = renderer.canvas.getContext('webgl2');
    let drew = false;
    gl.drawElements = () => (drew = true);
    await document.fonts.load('16px "Late 2"');
    for (let i = 0; i < 60 && !drew; i++) await t.frames(1);
    delete gl.drawElements;
    seen.push(drew && isRight());

    pictureIn('Last, monospace');
    const before = label.width;
    document.fonts.add(await new FontFace('Last', 'url(/web-font.ttf?3)').load());
    return [...seen, label.width !== before, isRight()];
  },
  [false, true, true, true],
);

resultTest(
  'under endless new text the atlas stays bounded, and no glyph goes missing',
  async () => {
    const [renderer, other] = [await t.renderer({ width: 400, height: 120 }), await t.renderer()];
    const gl = renderer.canvas.getContext('webgl2');
    let [most, wrong] = [0, 0];
    const sheets = new Set();
    const { texImage2D, deleteTexture } = gl;
    gl.texImage2D = (...args) => {
      if (args[2] === gl.RGBA8) sheets.add(gl.getParameter(gl.TEXTURE_BINDING_2D));
      most = Math.max(most, sheets.size);
      texImage2D.apply(gl, args);
    };
    gl.deleteTexture = (texture) => (sheets.delete(texture), deleteTexture.call(gl, texture));
    const add = (view, properties) => view.scene.addChild(new q.Label(properties));
    add(renderer, { text: 'Stays 12 宝' });
    add(other, { text: 'Idle' });
    const idle = other.readPixels();
    const changing = add(renderer, { y: 30, fontSize: 70 });
    const strip = () =>
      renderer
        .readPixels()
        .data.slice(0, 400 * 4 * 24)
        .join();
    const steady = strip();
    // Each Hebrew word is a picture of its own. Together they would fill a dozen sheets.
    for (let i = 0; i < 1500; i++) {
      changing.text = [...i.toString(26).padStart(7, 'm')]
        .map((c) => String.fromCharCode(0x5d0 + parseInt(c, 26)))
        .join('');
      if (i % 7 === 0) wrong += Number(strip() !== steady);
      else renderer.render();
    }
    const last = renderer.readPixels();
    await t.loseContext(renderer);
    return [
      wrong,
      most >= 2 && most <= 5,
      t.difference(other.readPixels(), idle),
      t.difference(renderer.readPixels(), last),
      renderer.stats.liveTextures,
    ];
  },
  [0, true, 0, 0, 0],
);

resultTest(
  'a new number is neither drawn by the browser again, nor packed again',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 200 });
    const labels = Array.from({ length: 500 }, () =>
      renderer.scene.addChild(new q.Label({ text: 'Score 1000' })),
    );
    const show = (from) => {
      for (let i = 0; i < 10; i++)
        ((labels[0].text = `Score ${from + i * 1111}`), renderer.render());
    };
    show(0);
    let drawn = 0;
    OffscreenCanvasRenderingContext2D.prototype.fillText = () => drawn++;
    labels[0].text = 'Score 9370';
    renderer.render();
    return [drawn, renderer.stats.uploadedBytes < 10_000, renderer.stats.drawCalls];
  },
  [0, true, 1],
);

pageTest(
  'mistakes with labels are named, and awkward text is taken in its stride',
  async (page) => {
    const [failures, fine] = await page.evaluate(async () => {
      const renderer = await t.renderer();
      const label = renderer.scene.addChild(new q.Label({ text: 12 }));
      const cases = [
        [() => new q.Label('Hello'), /INVALID_VALUE.*\{ text: … \}/],
        [() => new q.Label({ fill: 'red' }), /Use color/],
        [() => (label.text = undefined), /text must be a string/],
        [() => (label.text = 'a'.repeat(100_001)), /at most 100000/],
        [() => (label.fontSize = '12px'), /fontSize must be a number/],
        [() => (label.fontFamily = '12px Arial'), /with no size/],
        [() => (label.font = 'Arial'), /use fontFamily/],
        [() => (label.stroke = 'red'), /object with color, width/],
        [() => (label.shadow = { distance: 2 }), /It takes color, blur/],
        [() => (label.width = 5), /maxWidth/],
      ];
      const results = [];
      for (const [action, pattern] of cases) results.push([await t.failure(action), pattern]);
      const seen = [label.text];
      const errors = t.errors(renderer);
      for (const text of [
        '',
        ' ',
        '\n',
        '\ud83d',
        '\0\u0301',
        'w'.repeat(100_000),
        ' '.repeat(5000),
        'ش '.repeat(20_000),
      ]) {
        for (const overflow of ['grow', 'clamp', 'ellipsis', 'shrink']) {
          for (const maxWidth of [null, 0, 300]) {
            if (maxWidth === 0 && text.length > 9) continue;
            Object.assign(label, { text, overflow, maxWidth, maxHeight: 40 });
            renderer.render();
            if (!Number.isFinite(label.width + label.height))
              seen.push([text.slice(0, 9), overflow]);
          }
        }
      }
      return [results, [...seen, ...errors]];
    });
    for (const [message, pattern] of failures) assert.match(message, pattern);
    assert.deepEqual(fine, ['12']);
  },
);

resultTest(
  'a stroked label fades as one picture, and shrinking keeps a size when lines must go',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 60 });
    const stroke = { color: 'red', width: 14 };
    renderer.scene.addChild(
      new q.Label({ text: '1000 漢字', x: 9, fontSize: 36, stroke, opacity: 0.4 }),
    );
    const most = Math.max(...renderer.readPixels().data.filter((_, i) => i % 4 === 3));
    const shrunk = new q.Label({
      text: 'one\ntwo',
      maxLines: 1,
      overflow: 'shrink',
      lineHeight: 20,
    });
    return [most, shrunk.lines, shrunk.height];
  },
  [102, ['one'], 20],
);

resultTest(
  'a second, closer camera leaves the first one’s text smooth',
  async () => {
    const renderer = await t.renderer({ width: 300, height: 60 });
    const label = renderer.scene.addChild(new q.Label({ text: 'l'.repeat(60), fontSize: 13 }));
    renderer
      .addCamera(new q.Camera({ viewport: { y: 30, width: 300, height: 30 }, zoom: 4 }))
      .centerOn(9, 9);
    const line = renderer
      .readPixels()
      .data.slice(4 * 300 * 8)
      .filter((_, i) => i % 4 === 3);
    // Every stretch of five letters should have the same amount of ink.
    const span = label.width / 12;
    const inks = Array.from({ length: 12 }, (_, i) =>
      line.slice(Math.round(i * span), Math.round((i + 1) * span)).reduce((a, b) => a + b, 0),
    );
    return Math.max(...inks) / Math.min(...inks) < 1.2;
  },
  true,
);

resultTest(
  'it draws again when one web font takes the place of another',
  async () => {
    const renderer = await t.renderer({ width: 200, height: 40 });
    const load = (name, more) => new FontFace(name, 'url(/web-font.ttf)', more).load();
    // The second has no letters, so they fall back to monospace.
    const [first, second] = [
      await load('Swapped'),
      await load('Swapped', { unicodeRange: 'U+30' }),
    ];
    const label = renderer.scene.addChild(new q.Label({ text: 'ill', fontFamily: 'monospace' }));
    const wanted = renderer.readPixels();
    const isRight = () => t.difference(renderer.readPixels(), wanted) === 0;
    document.fonts.add(first);
    label.fontFamily = 'Swapped, monospace';
    const before = isRight();
    document.fonts.delete(first);
    document.fonts.add(second);
    return [before, isRight()];
  },
  [false, true],
);

resultTest(
  'letter spacing keeps conjuncts whole, and still spaces the rest',
  async () => {
    await q.init();
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.font = '40px sans-serif';
    return ['မြန်မာ', 'ಕನ್ನಡ', 'ਪ੍ਰੇਮ', 'ஸ்ரீ தமிழ்', 'ශ්‍රී ලංකා', 'ทำงาน', 'שלום'].filter((text) => {
      const widthWith = (letterSpacing) => new q.Label({ text, fontSize: 40, letterSpacing }).width;
      // Kerning between the clusters of these scripts is lost.
      const keepsForms = Math.abs(widthWith(0.01) - context.measureText(text).width) < 3;
      return !keepsForms || widthWith(10) < widthWith(0.01) + 19;
    });
  },
  [],
);

resultTest(
  'where the direction turns, a click gets the nearest caret',
  async () => {
    await q.init();
    return ['abc שלום', 'abc שלום def', 'שלום abc עולם', 'שלום 123'].flatMap((text) => {
      const label = new q.Label({ text });
      const carets = Array.from({ length: text.length + 1 }, (_, i) => label.caretBounds(i).x);
      const isNearest = (x) =>
        Math.abs(carets[label.caretAt(x, 8)] - x) <
        Math.min(...carets.map((caret) => Math.abs(caret - x))) + 0.5;
      const wrong = Array.from({ length: label.width }, (_, x) => x).filter((x) => !isNearest(x));
      return wrong.map((x) => `${text} ${x}`);
    });
  },
  [],
);
