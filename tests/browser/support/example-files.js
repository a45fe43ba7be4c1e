// The files that the manual's examples load, by their paths on the test server.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from '../../../tools/lib/shell.js';
import { exportSheet, sprite, tag } from './aseprite.js';
import { plistAtlas, png, rect } from './fixtures.js';

const read = (path) => readFileSync(join(root, path));
const each = (names, content) => names.split(' ').map((name) => [name, content]);

const HEROES = JSON.stringify({
  frames: Object.fromEntries(each('knight.png spark.png button.png', { frame: rect(0, 0, 8, 8) })),
  animations: Object.fromEntries(each('idle walk cheer', ['knight.png', 'spark.png'])),
  meta: { image: 'hero.png' },
});

const BAT = exportSheet([sprite('bat', 'xx', [tag('fly', 0, 1)])], { tagNames: '{title}:{tag}' });

const tiles = (id, name) =>
  `<layer id="${id}" name="${name}" width="2" height="1"><data encoding="csv">1,2</data></layer>`;

const MAP = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="art" tilewidth="8" tileheight="8">
    <image source="sheet.png"/>
  </tileset>
  ${tiles(1, 'Ground')}${tiles(2, 'Walls')}
  <objectgroup id="3" name="Things">
    <object id="1" name="start" x="4" y="4"/>
    <object id="2" name="lamp"><properties><property name="light" type="class"><properties>
      <property name="color" type="color" value="#ffffcc00"/>
    </properties></property></properties></object>
  </objectgroup></map>`;

const DRAWING = `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">
  <circle id="fr" r="9" fill="currentColor"/><g id="labels"><rect width="4" height="4"/></g></svg>`;

const SCENE = '{ "format": "quadrille-scene", "version": 1, "nodes": [{ "type": "Node" }] }';
const MANIFEST = { bundles: [{ name: 'game', assets: [{ alias: 'game/ui', src: '../ui.json' }] }] };

/** A WAV file of four silent samples, in 8-bit mono. */
const SOUND = Buffer.from(
  '524946462800000057415645666d74201000000001000100' +
    '44ac000044ac000001000800646174610400000080808080',
  'hex',
);

const LIBRARIES = `export { gsap } from 'gsap';
  export * from '@tweenjs/tween.js';
  export * from 'd3-geo';
  export * from 'd3-shape';`;

const stdin = { contents: LIBRARIES, resolveDir: root };
const { outputFiles } = buildSync({ stdin, bundle: true, format: 'esm', write: false });

const ART = [
  ...each(
    'hero.png hero@2x.png heroes-v2.png sky.png logo.png glow.png ui.png art.png',
    png(40, 40, () => [0, 0, 255, 255]),
  ),
  ...each('heroes.json ui.json', HEROES),
  ...each('level.tmx forest.tmx cave.tmx', MAP),
  ...each('logo.svg world.svg cog.svg icon.svg', DRAWING),
  ...each('town.json levels/two.json', SCENE),
  ...['fox.json', 'fox.atlas', 'fox.png'].map((name) => [name, read(`demo/art/${name}`)]),
  ['sheet.png', read('docs/sheet.png')],
  ['sheet.json', JSON.stringify(BAT)],
  ['tiles.plist', plistAtlas()],
  ['fire.plist', read('demo/art/comet.plist')],
  ['fox.glb', read('demo/art/dancer.glb')],
  ['arcade.fnt', read('tests/scenes/version-1/font.fnt')],
  [
    'arcade.woff2',
    read('node_modules/@fontsource/bungee-spice/files/bungee-spice-latin-400-normal.woff2'),
  ],
  ['rules.json', '{ "lives": 3 }'],
  ['jump.wav', SOUND],
];

export const EXAMPLE_FILES = [
  ...ART.flatMap(([name, content]) => each(`/${name} /art/${name}`, content)),
  ...['quadrille', 'readers', 'draco'].map((name) => [
    `/lib/${name}.wasm`,
    read(`dist/${name}.wasm`),
  ]),
  ['/assets/manifest.json', JSON.stringify(MANIFEST)],
  ['/libraries.js', outputFiles[0].text],
];
