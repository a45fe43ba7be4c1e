// It must compile, and is never run.
import {
  type AssetManifest,
  Assets,
  type Atlas,
  type BitmapFont,
  loadAll,
  loadParticles,
  type Model3D,
  type ParticleConfig,
  type Svg,
  type Texture,
  type TileMap,
} from 'quadrille';
import { Assets as LiteAssets, Sprite as LiteSprite } from 'quadrille/lite';

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** It takes a value of just that type, and so not of `any` or `never`. */
declare function is<Wanted>(): <Got>(
  value: Got,
  ...wrong: Same<Got, Wanted> extends true ? [] : [never]
) => void;
// @ts-expect-error: the check itself can fail
is<Texture>()(null as never);

declare const imported: string;
const url = new URL('./hero.png', import.meta.url);

const assets = new Assets(
  {
    menu: { hero: 'hero.png', ui: 'ui.JSON?v=a.png', font: { src: 'a.fnt', distanceField: 'sdf' } },
    level: {
      hero: 'hero.png',
      map: 'level.tmx#top',
      fox: 'fox.glb',
      icon: 'data:image/svg+xml,<svg/>',
      sky: ['sky.png', 'sky@2x.webp', { src: imported, resolution: 3 }],
      tiles: { src: 'tiles{,@2x}.json', filter: 'nearest' },
      imported,
      url,
      sheet: { src: imported, type: 'atlas' },
      rules: { src: 'rules.json', type: 'json' },
      raw: { src: 'raw.mp3', type: 'blob' },
      jump: 'jump.mp3',
      special: 'special.png',
      fire: (options) => loadParticles('fire.plist', options),
      smoke: { src: 'smoke.plist', load: (address, options) => loadParticles(address, options) },
      rain: { src: 'rain.plist', load: loadParticles },
    },
  },
  {
    loaders: {
      '.mp3': async (address) => new Audio(address),
      special: async (_, __, { resolution }) => resolution,
    },
  },
);

is<Texture>()(assets.get('hero'));
is<Atlas>()(assets.get('ui'));
is<BitmapFont>()(assets.get('font'));
is<TileMap>()(assets.get('map'));
is<Model3D>()(assets.get('fox'));
is<Svg>()(assets.get('icon'));
is<Texture>()(assets.get('sky'));
is<Atlas>()(assets.get('tiles'));
is<Texture>()(assets.get('imported'));
is<Texture>()(assets.get('url'));
is<Atlas>()(assets.get('sheet'));
is<unknown>()(assets.get('rules'));
is<Blob>()(assets.get('raw'));
is<HTMLAudioElement>()(assets.get('jump'));
is<number>()(assets.get('special'));
is<ParticleConfig>()(assets.get('fire'));
is<ParticleConfig>()(assets.get('smoke'));
is<ParticleConfig>()(assets.get('rain'));
is<{ hero: Texture; ui: Atlas; font: BitmapFont }>()(await assets.load('menu'));
is<TileMap>()((await assets.load(['menu', 'level'])).map);
is<readonly ('menu' | 'level')[]>()(assets.bundles);
// @ts-expect-error: there is no such asset
assets.get('heor');
// @ts-expect-error: there is no such bundle
await assets.load('hero');
// @ts-expect-error: there is no such bundle
assets.unload(['menu', 'boss']);
// @ts-expect-error: it is in another bundle
void (await assets.load('menu')).map;
// @ts-expect-error: there is no such filter
new Assets({ one: { a: { src: 'a.png', filter: 'sharp' } } });
// @ts-expect-error: there is no such type
new Assets({ one: { a: { src: 'a.png', type: 'picture' } } });
// @ts-expect-error: assets go in bundles
new Assets({ a: 'a.png' });

const kept = { one: { ui: 'ui.json' } } as const satisfies AssetManifest;
is<Atlas>()(new Assets(kept).get('ui'));
is<Atlas>()((await Assets.from<typeof kept>('manifest.json')).get('ui'));
new LiteSprite({ texture: new LiteAssets({ one: { a: 'a.png' } }).get('a') });

const packed = new Assets({
  bundles: [
    { name: 'default', assets: [] },
    {
      name: 'game',
      assets: [
        { alias: ['game/hero.png', 'hero'], src: ['hero-a@2x.webp', 'hero-b.png', 'hero.bc7.dds'] },
        { alias: ['ui'], src: ['ui-a.json'], data: { tags: { tps: true } } },
        { alias: 'sheet', src: [{ src: 'sheet.webp.json', progressSize: 2 }] },
        { alias: 'bar', src: 'bar.{png,webp}' },
        { alias: 'font', src: ['font.png', 'font.fnt'] },
        { alias: 'rules', src: 'rules.json' },
        { alias: 'jump', src: ['jump.ogg', 'jump.mp3'] },
      ],
    },
    { name: 'keyed', assets: { sky: 'sky.jpg' } },
  ],
});
is<Texture>()(packed.get('hero'));
is<Texture>()(packed.get('game/hero.png'));
is<Atlas>()(packed.get('ui'));
is<Atlas>()(packed.get('sheet'));
is<Texture>()(packed.get('bar'));
is<BitmapFont>()(packed.get('font'));
is<unknown>()(packed.get('rules'));
is<Blob>()(packed.get('jump'));
is<{ sky: Texture }>()(await packed.load('keyed'));
// @ts-expect-error: there is no such alias
packed.get('villain');

// The type that TypeScript gives to imported JSON.
declare const json: {
  bundles: { name: string; assets: { alias: string[]; src: string[]; data: { tags: object } }[] }[];
};
is<unknown>()(new Assets(json).get('anything'));
is<unknown>()((await (await Assets.from('manifest.json')).load('any')).thing);

is<{ a: Texture; b: Texture; c: Atlas; d: Svg; e: Atlas }>()(
  await loadAll({
    a: imported,
    b: url,
    c: { src: url, type: 'atlas' },
    d: { src: imported, type: 'svg' },
    e: `${imported}.json` as const,
  }),
);
is<[Texture, TileMap]>()(await loadAll([imported, { src: 'a.tmj', filter: 'linear' }]));
