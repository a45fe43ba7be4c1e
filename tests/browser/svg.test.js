// loadSvg: each feature against the browser's picture, and what a program does with the nodes.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { assertLike, BLUE, CLEAR, LIME, pageTest, RED, server } from './support/harness.js';
import { assertMatches, NAMED, RASTERS, VECTORS } from './support/svg-files.js';
import { wrap } from './support/svg-reference.js';
import { put, svgTest } from './support/svg-test.js';

const failuresOf = (urls) => Promise.all(urls.map((url) => t.failure(() => q.loadSvg(url))));

for (const [name, file] of Object.entries({ ...VECTORS, ...RASTERS }))
  pageTest(`${name}: as the browser draws them`, (page) => assertMatches(page, put(file), 100));

pageTest('the browser draws nothing that has a form as vectors', async (page) => {
  const urls = Object.values(VECTORS).map((file) => put(file));
  const decodings = await page.evaluate(async (urls) => {
    let count = 0;
    HTMLImageElement.prototype.decode = async () => count++;
    await q.init();
    await q.loadAll(urls);
    return count;
  }, urls);
  assert.equal(decodings, 0);
});

pageTest(
  'its size follows its attributes, its viewBox, or the default of an image',
  async (page) => {
    const roots = [
      'width="1in" height="72pt"',
      'viewBox="5 5 40 20" width="100%"',
      'viewBox="0 0 40 20" height="10"',
      '',
    ];
    const sizes = await page.evaluate(
      async (urls) =>
        (await q.init(), await q.loadAll(urls)).map(({ width, height }) => [width, height]),
      roots.map((root) => put(wrap('', root))),
    );
    assert.deepEqual(sizes, [
      [96, 96],
      [40, 20],
      [20, 10],
      [300, 150],
    ]);
  },
);

svgTest(
  'viewport units are shares of the size of the file, in a raster too',
  wrap(
    `<style>#a { width: 25vw }</style><filter id="f"><feOffset/></filter><rect id="a" height="50vh" fill="red"/>
    <rect id="1vw" x="50vmax" y="50vmin" width="10vw" height="10" fill="blue" filter="url(#f)"/>`,
    'width="80" height="40"',
  ),
  (svg, view) => ({
    bounds: svg.get('a').getBounds(),
    colors: [38, 41, 46, 49].map((x) => t.pixel(view, x, 25)),
    ids: svg.ids,
  }),
  {
    bounds: { x: 0, y: 0, width: 20, height: 20 },
    colors: [CLEAR, BLUE, BLUE, CLEAR],
    ids: ['a', '1vw'],
  },
);

svgTest(
  "a CSS filter on the root is in the file's pixels, whatever its viewBox",
  wrap(
    '<rect width="2" height="2" fill="red"/>',
    'width="100" height="100" viewBox="0 0 10 10" style="filter:drop-shadow(8px 0 0 blue)"',
  ),
  (_, view) => [18, 26, 30, 90].map((x) => t.pixel(view, x, 10)),
  [RED, BLUE, CLEAR, CLEAR],
);

svgTest(
  'elements are found and picked by id, inside a filter too',
  NAMED,
  async (svg, view) => ({
    ids: svg.ids,
    parent: svg.get('north').parent.name,
    picked: [
      [5, 5],
      [35, 35],
      [75, 75],
      [57, 57],
      [30, 55],
    ].map(([x, y]) => view.pick(x, y)?.name ?? null),
    holder: svg.elementOf(view.pick(60, 5)).name,
    bounds: svg.get('north').getBounds(),
    unknown: await t.failure(() => svg.get('south')),
  }),
  {
    ids: ['land', 'north', 'secret', 'soft', 'dot'],
    parent: 'land',
    picked: ['north', null, 'dot', null, null],
    holder: 'land',
    bounds: { x: 0, y: 0, width: 40, height: 40 },
    unknown: /^UNKNOWN_ELEMENT: .*"south".*north/,
  },
);

svgTest(
  'the nearest colour that is set wins, and null gives back that of the file',
  NAMED,
  async (svg, view) => {
    const look = () =>
      [
        [5, 5],
        [60, 5],
        [90, 5],
        [5, 55],
        [75, 75],
      ].map(([x, y]) => t.pixel(view, x, y));
    svg.get('north').fill = 'blue';
    svg.get('land').fill = 0x00ff00;
    svg.get('dot').fill = 'lime';
    svg.color = 'blue';
    await view.prepare();
    const set = look();
    svg.get('land').fill = svg.get('north').fill = svg.get('dot').fill = null;
    svg.get('soft').fill = 'blue';
    await view.prepare();
    return [set, look(), await t.failure(() => (svg.fill = 'reddish')), svg.fill];
  },
  [[BLUE, LIME, CLEAR, BLUE, LIME], [RED, RED, CLEAR, BLUE, BLUE], /^INVALID_VALUE: fill/, null],
);

svgTest(
  'what would be ignored, or lost in saving, is refused',
  wrap('<text id="title" y="20">One</text>'),
  async (svg) => {
    const title = svg.get('title');
    const actions = [
      () => (title.text = 'Two'),
      () => (svg.anchor = 0.5),
      () => q.loadSvg('<svg/>'),
      () => q.saveScene(svg),
      () => ((title.children[0].text = 'Two'), q.saveScene(svg)),
      () => (title.children[0].destroy(), q.saveScene(svg)),
      () => ((title.level = 2), q.saveScene(svg)),
    ];
    const failures = [];
    for (const action of actions) failures.push(await t.failure(action));
    return failures;
  },
  [
    /no text. Use a Label/,
    /no anchor. Use pivotX/,
    /for markup 'data:/,
    'no error',
    /^CANNOT_SAVE: [^]*text was set on a part with no id/,
    /^CANNOT_SAVE: [^]*part with no id was destroyed/,
    /^CANNOT_SAVE: [^]*level is a field of your own/,
  ],
);

svgTest(
  'it is saved as its address and what was changed',
  NAMED,
  async (svg, view) => {
    Object.assign(svg, { x: 3, color: 'teal' });
    Object.assign(svg.get('north'), {
      fill: 'blue',
      y: 4,
      filters: [new q.BlurFilter({ blur: 1 })],
    });
    svg.get('secret').visible = true;
    svg.get('land').addChild(svg.clone({ scale: 0.2, x: 30, y: 25, fill: 'lime' }));
    svg.get('soft').destroy();
    svg.addChild(new q.DrawNode().circle(70, 70, 9).fill('gold'));
    await view.prepare();
    const [before, data] = [view.readPixels(), q.saveScene(svg)];
    svg.get('north').on('click', () => {});
    const refusal = await t.failure(() => q.saveScene(svg));
    svg.destroy();
    const copy = view.scene.addChild(await q.loadScene(JSON.parse(JSON.stringify(data))));
    await view.prepare();
    const isStable = JSON.stringify(q.saveScene(copy)) === JSON.stringify(data);
    return [
      data.nodes.map(({ type }) => type),
      t.difference(view.readPixels(), before),
      isStable,
      refusal,
    ];
  },
  [['Svg', 'DrawNode', 'Svg'], 0, true, /^CANNOT_SAVE: [^]*"north" has a listener/],
);

svgTest(
  "a DrawNode's gradient keeps its transform, spread and focus when it is saved",
  wrap(''),
  async (svg, view) => {
    const glow = { type: 'radial', x: 0, y: 0, radius: 10, stops: ['red', 'blue'] };
    const moved = { ...glow, focusX: 4, spread: 'repeat', transform: { x: 50, y: 50, scaleX: 2 } };
    const node = view.scene.addChild(new q.DrawNode().rect(0, 0, 100, 100).fill(moved));
    const before = view.readPixels();
    const data = q.saveScene(node);
    node.destroy();
    view.scene.addChild(await q.loadScene(data));
    const isReddish = (x) => parseInt(t.pixel(before, x, 50)) > 200;
    return [
      [58, 69, 70].map(isReddish),
      t.difference(view.readPixels(), before),
      await t.failure(() => new q.DrawNode().fill({ ...glow, spread: 'mirror' })),
    ];
  },
  [[true, false, true], 0, /^INVALID_VALUE: .*spread.*reflect/],
);

svgTest(
  'two thousand icons and a sprite are one draw call, and moving them allocates nothing',
  wrap(
    `<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient><circle cx="12" cy="12" r="13" fill="url(#g)"/>
    <path d="M4 12l6 6L20 6" fill="none" stroke="currentColor" stroke-width="2"/>`,
    'viewBox="0 0 24 24"',
  ),
  (svg, view) => {
    const icons = Array.from({ length: 2000 }, (_, i) =>
      view.scene.addChild(svg.clone({ x: i % 70, y: i % 67, scale: 0.25, color: i + 1 })),
    );
    t.box(view.scene, 'red');
    for (let frame = 0; frame < 4; frame++) {
      for (const icon of icons) icon.x++;
      view.render();
    }
    return [view.stats.drawCalls, view.stats.allocations];
  },
  [1, 0],
);

svgTest(
  'an icon is one quad to a paint while it is small, and right at each size that it comes to',
  VECTORS['path data'],
  async (svg, view, url) => {
    const { compare, finePicture } = await import('/support/svg-reference.js');
    const wrong = [];
    for (const scale of [0.32, 1, 0.5, 0.16]) {
      svg.scale = scale;
      for (let frame = 0; frame < 3; frame++) view.render();
      const theirs = await finePicture(url, svg, 100);
      if (compare(view.readPixels(), theirs).wrong > 0.005) wrong.push(scale);
    }
    for (let i = 0; i < 1500; i++) view.scene.addChild(svg.clone({ scale: 0.16, x: i % 80 }));
    view.render();
    return [wrong, view.stats.drawCalls];
  },
  [[], 1],
);

pageTest('no script runs, and nothing outside the file is fetched', async (page) => {
  const outside = `${server.origin}/outside`;
  const url = put(
    wrap(
      `<script>globalThis.ran = true</script><style>@font-face { font-family: a; src: url(${outside}.woff) } div { background: url(${outside}.jpg) }</style>
      <image href="${outside}.png" width="9" height="9" onerror="globalThis.ran = true"/><use href="${outside}.svg#a"/><text y="20" font-family="a">a</text>
      <foreignObject width="50" height="50"><div xmlns="http://www.w3.org/1999/xhtml"><img src="${outside}.gif" onerror="top.ran = true"/></div></foreignObject>`,
      'width="50" height="50" onload="globalThis.ran = true"',
    ),
  );
  const requests = [];
  page.on(
    'request',
    (request) => request.url().startsWith(outside) && requests.push(request.url()),
  );
  const result = await page.evaluate(async (url) => {
    const warnings = [];
    console.warn = ({ message }) => warnings.push(message);
    const view = await t.renderer();
    view.scene.addChild(await q.loadSvg(url));
    view.render();
    await t.frames(5);
    return ['ran' in globalThis, warnings];
  }, url);
  assertLike([...result, requests], [false, [/outside\.png.*Embed/], []]);
});

pageTest(
  'a file that is broken or asks for too much is refused quickly, with the cause',
  async (page) => {
    const levels = (make) => Array.from({ length: 30 }, (_, i) => make(i)).join('');
    const cases = [
      ['', /^INVALID_SVG: .*is empty/],
      [wrap('<g>\n<rect></g>'), /^INVALID_SVG: .*not well formed.*line 2/],
      ['<svg/>', /^INVALID_SVG: .*lacks xmlns/],
      ['<map/>', /^INVALID_SVG: .*<map>/],
      [Buffer.from([0x89, 0x50, 0x4e, 0x47]), /^INVALID_SVG: .*not UTF-8/],
      [gzipSync(Buffer.alloc(33 * 2 ** 20, 32)), /^FILE_TOO_LARGE: .*unpacks/],
      [wrap(`${'<g>'.repeat(210)}${'</g>'.repeat(210)}`), /^FILE_TOO_LARGE: .*200 levels/],
      [
        wrap(levels((i) => `<g id="g${i}">${`<use href="#g${i + 1}"/>`.repeat(2)}</g>`)),
        /^FILE_TOO_LARGE: .*200000 elements/,
      ],
      [
        wrap(
          levels(
            (i) =>
              `<marker id="m${i}"><path d="M0 0h1v1h1" marker-mid="url(#m${i + 1})"/></marker>`,
          ) + '<path d="M0 0h1v1" marker-mid="url(#m0)"/>',
        ),
        /^FILE_TOO_LARGE: .*200000 elements/,
      ],
      [
        `<!DOCTYPE svg [<!ENTITY e30 "a">${levels((i) => `<!ENTITY e${i} "&e${i + 1};&e${i + 1};">`)}]>${wrap('<text>&e0;</text>')}`,
        /^INVALID_SVG: /,
      ],
    ];
    await page.evaluate(() => q.init());
    const start = performance.now();
    const failures = await page.evaluate(
      failuresOf,
      cases.map(([file]) => put(file)),
    );
    assertLike(
      failures,
      cases.map(([, expected]) => expected),
    );
    assert.ok(performance.now() - start < 10_000);
  },
);

pageTest('a file reads the same however it was saved', async (page) => {
  const text = wrap('\n<rect id="é" width="9" height="9" fill="red"/>\n');
  const files = [
    `\ufeff${text}`,
    `\n<?xml version="1.0"?>${text.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\ufeff<?xml version="1.0" encoding="UTF-16"?>${text}`, 'utf16le'),
    Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    Buffer.from(`<?xml version="1.0" encoding="iso-8859-1"?>${text}`, 'latin1'),
    `<!DOCTYPE svg [<!ENTITY ink "red">]>${text.replace('red', '&ink;')}`,
  ];
  const urls = [...files.map((file) => put(file)), put(gzipSync(text), 'svgz')];
  const results = await page.evaluate(async (urls) => {
    const view = await t.renderer();
    return (await q.loadAll(urls)).map((svg) => {
      view.scene.removeChildren();
      return [view.scene.addChild(svg).ids, t.pixel(view, 4, 4)];
    });
  }, urls);
  assert.deepEqual(
    results,
    urls.map(() => [['é'], RED]),
  );
});

svgTest(
  'an element that is moved stays inside its clip',
  wrap(`<clipPath id="c"><rect width="60" height="60"/></clipPath>
    <g clip-path="url(#c)"><rect id="a" width="50" height="50" fill="red"/></g>`),
  (svg, view) => {
    svg.get('a').x = 35;
    return [t.pixel(view, 55, 25), t.pixel(view, 70, 25)];
  },
  [RED, CLEAR],
);

svgTest(
  "a new stroke reaches a marker that borrows it, and a new color a pattern's content",
  wrap(`<marker id="m" overflow="visible"><circle r="3" fill="context-stroke"/></marker>
    <path id="a" d="M20 20H70" fill="none" stroke-width="4" stroke="blue" marker-end="url(#m)"/>
    <pattern id="p" width="1" height="1"><rect width="50" height="50" fill="currentColor"/></pattern>
    <rect y="50" width="50" height="50" fill="url(#p)"/>`),
  async (svg, view) => {
    svg.get('a').stroke = 'red';
    svg.color = 'lime';
    await view.prepare();
    return [t.pixel(view, 76, 24), t.pixel(view, 25, 75)];
  },
  [RED, LIME],
);

svgTest(
  'the order of elements and added nodes is saved, and that of parts with no id is refused',
  wrap(`<g id="g"><rect id="a" width="9" height="9"/><text x="9" y="30">x</text><text x="9" y="30">y</text>
    <rect id="b" width="9" height="9"/></g>`),
  async (svg) => {
    const group = svg.get('g');
    group.addChild(svg.get('a'));
    group.addChildAt(new q.Node({ name: 'mine' }), 1);
    svg.addChildAt(new q.Node({ name: 'behind' }), 0);
    const copy = await q.loadScene(q.saveScene(svg));
    const names = ({ children }) => children.map((child) => child.text ?? child.name).join();
    group.addChild(group.children[0]);
    return [names(copy), names(copy.get('g')), await t.failure(() => q.saveScene(svg))];
  },
  ['behind,g', 'x,mine,y,b,a', /^CANNOT_SAVE.*a part with no id was moved/s],
);

svgTest(
  "a marker on a stroke that does not scale has the size that it would at the file's own",
  wrap(`<marker id="m" overflow="visible"><circle r="4" fill="red"/></marker>
    <path d="M1 5H5" transform="scale(10)" stroke-width="3" vector-effect="non-scaling-stroke" marker-end="url(#m)"/>`),
  (_, view) => [t.pixel(view, 50, 60), t.pixel(view, 50, 63)],
  [RED, CLEAR],
);
