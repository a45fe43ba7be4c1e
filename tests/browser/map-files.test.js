import assert from 'node:assert/strict';
import { deflateSync, gzipSync } from 'node:zlib';
import { put, reversed, utf16 } from './support/files.js';
import { assertLike, pageTest, resultTest } from './support/harness.js';
import { jsonMap, tileLayer, TILESET } from './support/maps.js';

const GIDS = [1, 0, 3, 0x80000002];
const BYTES = Buffer.from(new Uint32Array(GIDS).buffer);
// One block that is stored as it is.
const ZSTD = Buffer.concat([Buffer.from('28b52ffd2010810000', 'hex'), BYTES]);

const SET = 'name="four" tilewidth="4" tileheight="4"';
const EMBEDDED = `<tileset firstgid="1" ${SET}><image source="tiles.png"/></tileset>`;
const csv = (gids = GIDS) => `<data encoding="csv">\n${gids.join(',')}\n</data>`;
const base64 = (bytes, compression = '') =>
  `<data encoding="base64" compression="${compression}">\n ${bytes.toString('base64')}\n </data>`;
const tmx = (data = csv(), tileset = EMBEDDED, more = '') => `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="1" tilewidth="4" tileheight="4">
 ${tileset}
 <layer id="1" name="épée" width="4" height="1">
  ${data}
 </layer>${more}
</map>`;
const json = (layer, rest, tileset) =>
  jsonMap(4, 1, [tileLayer('épée', GIDS, layer)], rest, tileset);

put({
  'sets/four.tsx': `\uFEFF<tileset ${SET}>\r\n<image source="../tiles.png"/></tileset>`,
  'sets/four.tsj': JSON.stringify({ ...TILESET, image: '..\\tiles.png' }),
  'sets/bad.tsx': `<tileset name="bad" tilewidth="wide" tileheight="4"><image source="../tiles.png"/></tileset>`,
  'sets/coin.tx': `<template><tileset firstgid="1" source="four.tsx"/>
    <object name="coin" gid="3" width="4" height="4">
    <properties><property name="worth" type="int" value="1"/><property name="kind" value="gold"/></properties>
    </object></template>`,
  'template.tmx': tmx(
    csv([0, 0, 0, 0]),
    `${EMBEDDED}<tileset firstgid="9" source="sets/four.tsx"/>`,
    `<objectgroup><object id="1" template="sets/coin.tx" x="2" y="4">
     <properties><property name="worth" type="int" value="5"/></properties></object></objectgroup>`,
  ),
});

const SAME = put({
  'csv.tmx': tmx(),
  'elements.tmx': tmx(
    `<data>${GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data>`,
  ),
  'base64.tmx': tmx(base64(BYTES)),
  'zlib.tmx': tmx(base64(deflateSync(BYTES), 'zlib')),
  'gzip.tmx': tmx(base64(gzipSync(BYTES), 'gzip')),
  'zstd.tmx': tmx(base64(ZSTD, 'zstd')),
  'bom-crlf.tmx': `\uFEFF${tmx().replaceAll('\n', '\r\n')}`,
  'utf16.tmx': utf16(tmx().replace('UTF-8', 'UTF-16')),
  'unknown.tmx': tmx(csv(), EMBEDDED, '<!-- note --><future a="1"><layer/></future>'),
  'external.tmx': tmx(csv(), '<tileset firstgid="1" source="sets/four.tsx"/>'),
  'mixed.tmx': tmx(csv(), '<tileset firstgid="1" source="sets/four.tsj"/>'),
  'plain.tmj': json(),
  'bom-crlf.tmj': `\uFEFF${json().replaceAll('\n', '\r\n')}`,
  'reordered.tmj': JSON.stringify(JSON.parse(json({ future: [{}] }, { future: 1 }), reversed)),
  'zlib.tmj': json({
    encoding: 'base64',
    compression: 'zlib',
    data: deflateSync(BYTES).toString('base64'),
  }),
  'external.tmj': json({}, { tilesets: [{ firstgid: 1, source: 'sets/four.tsx' }] }),
});

pageTest('a map is the same however it was saved', async (page) => {
  for (const name of SAME) {
    const seen = await page.evaluate(async (file) => {
      const renderer = (globalThis.renderer ??= await t.renderer());
      const map = renderer.scene.addChild(await q.loadTileMap(`/art/${file}?v=2`));
      const found = [t.row(renderer, 0, 16), map.getLayer('épée').getFlips(3, 0).flipX];
      map.destroy();
      return found;
    }, name);
    assert.deepEqual(seen, ['rrrr....bbbbgggg', true], name);
  }
});

resultTest(
  "an object has what its template has, with the template's gid moved to the map's tileset",
  async () => {
    const renderer = await t.renderer();
    const map = renderer.scene.addChild(await q.loadTileMap('/art/template.tmx'));
    const { gid, properties } = map.getObject('coin');
    return [gid, properties, t.row(renderer, 0, 8)];
  },
  [11, { worth: 5, kind: 'gold' }, '..bbbb..'],
);

const frames = (...ids) => ids.map((tileid) => ({ tileid, duration: 100 }));
const tileObject = (id, gid) => ({ id, gid, x: 4 * id, y: 8, width: 4, height: 4 });
put({
  // The first tileset has the ids 0 to 3, so its id 4 would be the gid of the second's first tile.
  'sets/stale.tx': `<template><tileset firstgid="1" source="four.tsx"/>
    <object gid="5" width="4" height="4"/></template>`,
  'stale.tmj': jsonMap(
    4,
    2,
    [
      tileLayer('ground', [1, 0x8000004d, 78, 3, 10, 0, 0, 0]),
      {
        type: 'objectgroup',
        objects: [
          tileObject(1, 99),
          { id: 2, template: 'sets/stale.tx', x: 8, y: 8 },
          tileObject(3, 2),
        ],
      },
    ],
    {
      tilesets: [
        { firstgid: 1, source: 'sets/four.tsx' },
        { firstgid: 5, ...TILESET },
        {
          firstgid: 9,
          ...TILESET,
          name: 'moving',
          tiles: [{ id: 1, animation: frames(4, 2, 40) }],
        },
        { firstgid: 13, ...TILESET },
      ],
    },
  ),
});

resultTest(
  'a map is drawn without the tiles that its tilesets lack, and warns once',
  async () => {
    const warnings = [];
    console.warn = (error) => warnings.push(`${error.code}: ${error.message}`);
    const renderer = await t.renderer();
    (await q.loadTileMap('/art/plain.tmj')).destroy();
    const map = renderer.scene.addChild(await q.loadTileMap('/art/stale.tmj'));
    return [
      [t.row(renderer, 0, 16), t.row(renderer, 4, 16)],
      [map.getLayer('ground').getTile(1, 0), map.getTileInfo(10).frames.length],
      map.objects.map(({ node }) => node !== null),
      warnings,
    ];
  },
  [
    ['rrrr........bbbb', 'bbbb........gggg'],
    [0, 1],
    [false, false, true],
    [
      /^UNKNOWN_TILE: .*stale.tmj.*"ground", first the gid 77 at 1, 0; the object 1; the object 2; .*tile 1 of "moving"/,
    ],
  ],
);

const BLUE_ARGB = '#ff0000ff';
const LIGHT = {
  color: BLUE_ARGB,
  unset: '',
  cone: { edge: '#80102030', wide: true },
  sound: '../hum.ogg',
  target: 7,
  power: 1.5,
  note: '#1 lamp',
};
const typed = (type, value) => ({ type, value });
put({
  'class.tmx': tmx(
    csv(),
    `<tileset firstgid="1" ${SET}><image source="tiles.png"/><tile id="0"><properties>
      <property name="glow" type="color" value="${BLUE_ARGB}"/></properties></tile></tileset>`,
    `<properties><property name="light" type="class" propertytype="Light"><properties>
      <property name="color" type="color" value="${BLUE_ARGB}"/>
      <property name="unset" type="color" value=""/>
      <property name="cone" type="class" propertytype="Cone"><properties>
        <property name="edge" type="color" value="#80102030"/>
        <property name="wide" type="bool" value="true"/>
      </properties></property>
      <property name="sound" type="file" value="../hum.ogg"/>
      <property name="target" type="object" value="7"/>
      <property name="power" type="float" value="1.5"/>
      <property name="note" value="#1 lamp"/>
      <property name="cycle" type="list">
        <item type="color" value="${BLUE_ARGB}"/><item value="off"/>
        <item type="list"><item type="int" value="2"/></item>
        <item type="class" propertytype="Cone"><properties>
          <property name="edge" type="color" value="${BLUE_ARGB}"/>
        </properties></item>
      </property>
    </properties></property></properties>`,
  ),
  'class.tmj': json(
    {},
    {
      properties: [
        {
          name: 'light',
          ...typed('class', {
            ...LIGHT,
            cycle: [
              typed('color', BLUE_ARGB),
              typed('string', 'off'),
              typed('list', [typed('int', 2)]),
              { propertytype: 'Cone', ...typed('class', { edge: BLUE_ARGB }) },
            ],
          }),
        },
      ],
    },
    { tiles: [{ id: 0, properties: [{ name: 'glow', ...typed('color', BLUE_ARGB) }] }] },
  ),
  'class-1.1.json': json(
    {},
    {
      properties: { light: { ...LIGHT, cycle: [BLUE_ARGB, 'off', [2], { edge: BLUE_ARGB }] } },
      propertytypes: { light: 'class' },
    },
    { tileproperties: { 0: { glow: BLUE_ARGB } }, tilepropertytypes: { 0: { glow: 'color' } } },
  ),
});

pageTest('the members of classes and lists are the same in every format', async (page) => {
  const light = {
    ...LIGHT,
    color: '#0000ffff',
    cone: { edge: '#10203080', wide: true },
    cycle: ['#0000ffff', 'off', [2], { edge: '#0000ffff' }],
  };
  for (const name of ['class.tmx', 'class.tmj', 'class-1.1.json']) {
    const found = await page.evaluate(async (file) => {
      const map = await q.loadTileMap(`/art/${file}`);
      return [map.properties, map.getTileInfo(1).properties];
    }, name);
    assert.deepEqual(found, [{ light }, { glow: '#0000ffff' }], name);
  }
});

const nested = (depth) => (depth === 0 ? [] : [{ type: 'group', layers: nested(depth - 1) }]);
const BROKEN = {
  'empty.tmx': ['', /^INVALID_MAP.*it is empty/],
  'page.tmx': ['<!doctype html><p>Not found', /^LOAD_FAILED.*a web page/],
  'cut.tmx': [tmx().slice(0, -30), /cut short.*line \d/],
  'cut.tmj': [json().slice(0, -30), /^INVALID_MAP.*line \d+/],
  'latin1.tmx': [Buffer.from(tmx(), 'latin1'), /UTF-8/],
  'tileset.tmx': [`<tileset ${SET}/>`, /is a tileset. Load the map/],
  'short.tmx': [tmx(csv([1, 2])), /épée > data" \(line 4\) has 2 cells/],
  'word.tmx': [tmx(csv([1, 2, 'x', 1])), /épée > data/],
  'lzma.tmx': [tmx(base64(BYTES, 'lzma')), /compression.*zstd/],
  'damaged.tmx': [tmx(base64(BYTES, 'zlib')), /épée > data" is damaged zlib/],
  'bomb.tmx': [tmx(base64(gzipSync(Buffer.alloc(2e8)), 'gzip')), /unpacks to more than 16 bytes/],
  'entity.tmx': [`<!DOCTYPE map [<!ENTITY a "aa">]><map class="&a;"/>`, /^INVALID_MAP.*entity/],
  'deep.tmx': [
    tmx(csv(), EMBEDDED, '<group>'.repeat(9999) + '</group>'.repeat(9999)),
    /100 levels/,
  ],
  'deep.tmj': [jsonMap(1, 1, nested(300)), /nested more than 256/],
  'vast.tmj': [
    jsonMap(90_000, 90_000, [tileLayer('a', 'AAAA', { encoding: 'base64' })]),
    /limit of 16777216 cells/,
  ],
  'polar.tmj': [json({}, { orientation: 'polar' }), /"orientation".*hexagonal, oblique/],
  'flat.tmj': [json({}, { orientation: 'oblique', skewx: 2, skewy: 8 }), /"skewx".*to a line/],
  'no-size.tmj': [json({}, { tilewidth: 0 }), /"tilewidth"/],
  'object.tmj': [
    jsonMap(1, 1, [{ type: 'objectgroup', name: 'things', objects: [{ id: 7, x: 'one' }] }]),
    /"layers > things > objects > id 7 > x" must be a number/,
  ],
  'null.tmj': [
    jsonMap(1, 1, [{ type: 'objectgroup', name: 'things', objects: [null] }]),
    /"layers > things > objects > 0" is null/,
  ],
  'frame.tmj': [
    json({}, {}, { tiles: [{ id: 1, animation: [{ tileid: 0 }] }] }),
    /> tiles > id 1 > animation > 0 > duration" is missing/,
  ],
  'lost-image.tmj': [json({}, {}, { image: 'gone.png' }), /gone.png.*404/],
  'lost-set.tmx': [tmx(csv(), '<tileset firstgid="1" source="gone.tsx"/>'), /gone.tsx.*404/],
  'circle.tmx': [
    tmx(csv(), '<tileset firstgid="1" source="circle.tmx"/>'),
    /^INVALID_MAP.*tileset/,
  ],
};

pageTest('a broken map is refused with its address and cause, and leaks nothing', async (page) => {
  const load = (name) => page.evaluate((n) => t.failure(() => q.loadTileMap(`/art/${n}`)), name);
  for (const [name, [content, expected]] of Object.entries(BROKEN)) {
    put({ [name]: content });
    const message = await load(name);
    assertLike([message, message.includes(`/art/${name}`)], [expected, true]);
  }
  put({ 'bad-set.tmx': tmx(csv(), '<tileset firstgid="1" source="sets/bad.tsx"/>') });
  assert.match(await load('bad-set.tmx'), /sets\/bad.tsx.*"tilewidth".*line 1/);
  const live = await page.evaluate(async () => {
    const { liveNodes, liveTextures } = (await t.renderer()).stats;
    return [liveNodes, liveTextures];
  });
  assert.deepEqual(live, [1, 0]);
});

resultTest(
  'locate finds the files that a map names, and a signal stops it without a leak',
  async () => {
    const renderer = await t.renderer();
    const text = await (await fetch('/art/plain.tmj')).text();
    const url = URL.createObjectURL(new Blob([text]));
    const shares = [];
    const map = await q.loadTileMap('/nowhere/level.tmj', {
      locate: (address) => (address.endsWith('.tmj') ? url : '/art/tiles.png'),
      onProgress: (share) => shares.push(share),
    });
    map.destroy();
    const controller = new AbortController();
    const stopped = await t.failure(() =>
      q.loadTileMap('/art/external.tmx', {
        signal: controller.signal,
        onProgress: (share) => share > 0.5 && controller.abort(),
      }),
    );
    await t.frames(5);
    return [map.columns, shares.at(-1), stopped, renderer.stats.liveTextures];
  },
  [4, 1, /^AbortError/, 0],
);

pageTest('a map is handed to its reader once', async (page) => {
  const text = jsonMap(64, 64, [tileLayer('ground', Array(64 * 64).fill(1))]);
  put({ 'once.tmj': text });
  const handed = await page.evaluate(async () => {
    let length = 0;
    const { encode } = TextEncoder.prototype;
    TextEncoder.prototype.encode = function (given) {
      length += given.length;
      return encode.call(this, given);
    };
    await q.loadTileMap('/art/once.tmj');
    return length;
  });
  assert.equal(Math.round(handed / text.length), 1);
});
