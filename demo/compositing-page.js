import {
  BackdropBlurFilter,
  BloomFilter,
  ColorLookupFilter,
  DisplacementFilter,
  DrawNode,
  Label,
  loadAll,
  Node,
  NoiseFilter,
  OutlineFilter,
  PixelateFilter,
  ShockwaveFilter,
  Sprite,
} from 'quadrille';
import { addBouquet, showExhibits, wave } from './card-grid.js';
import { PALETTES, runPage } from './page.js';
import { duskTable, fadingDisc, swell } from './painted-textures.js';

const { rose, gold, jade, iris } = PALETTES;
const MODES = ['overlay', 'color-dodge', 'difference', 'hue', 'luminosity', 'soft-light'];

const { storm } = await loadAll({ storm: 'art/storm.json' });

/** A backcloth of stripes with a bouquet on it. */
function addPicture(card, properties) {
  const picture = card.addChild(new DrawNode(properties));
  picture.rect(-80, -72, 160, 144).fill('#20507a');
  for (let x = -70; x < 80; x += 40) picture.rect(x, -72, 20, 144).fill('#4a3a96');
  addBouquet(picture, storm);
  return picture;
}

function filtered(card, filter) {
  addPicture(card, { filters: [filter] });
  return filter;
}

/** Each fills a card around the origin, and returns what to do as time passes. */
const EXHIBITS = {
  'Soft mask'(card) {
    const mask = new Sprite({ texture: fadingDisc(), anchor: 0.5 });
    addPicture(card, { mask });
    return (time) => {
      mask.x = 18 * Math.cos(time);
      mask.y = 10 * Math.sin(1.7 * time);
    };
  },
  'Mask by luminance'(card) {
    const mask = new Node();
    mask.addChild(new DrawNode().circle(0, 0, 70).fill('#444'));
    mask.addChild(
      new Label({ text: 'Q', anchor: 0.5, fontSize: 130, fontWeight: 900, color: 'white' }),
    );
    addPicture(card, { mask, maskMode: 'luminance' });
    return (time) => (mask.rotation = Math.sin(time) / 3);
  },
  'Blend modes'(card) {
    addPicture(card);
    const discs = MODES.map((blendMode) =>
      card.addChild(new DrawNode({ blendMode }).circle(0, 0, 22).fill(gold)),
    );
    return (time) =>
      discs.forEach((disc, i) => {
        disc.x = 54 * Math.cos(time / 2 + (i * Math.PI) / 3);
        disc.y = 48 * Math.sin(time / 2 + (i * Math.PI) / 3);
      });
  },
  'Faded apart, and as one'(card) {
    const groups = [false, true].map((isolate) => {
      const group = card.addChild(new Node({ x: isolate ? 44 : -44, isolate }));
      [rose, jade, iris].forEach((color, i) =>
        group.addChild(new DrawNode().circle(0, 34 * (i - 1), 34).fill(color)),
      );
      return group;
    });
    return (time) => groups.forEach((group) => (group.opacity = 0.35 + 0.5 * wave(time)));
  },
  Outline(card) {
    const filter = new OutlineFilter({ color: 'white' });
    addBouquet(card.addChild(new Node({ filters: [filter] })), storm);
    return (time) => (filter.thickness = 1 + 4 * wave(time * 2));
  },
  Bloom(card) {
    const filter = filtered(card, new BloomFilter({ threshold: 0.8 }));
    return (time) => (filter.strength = 0.3 + wave(time * 2));
  },
  'Backdrop blur'(card) {
    addPicture(card);
    const glass = card.addChild(new DrawNode({ filters: [new BackdropBlurFilter({ blur: 5 })] }));
    glass.roundRect(-60, -26, 120, 52, 14).fill('#ffffff30').stroke({ color: '#ffffff90' });
    return (time) => (glass.y = 40 * Math.sin(time));
  },
  Displacement(card) {
    const filter = filtered(
      card,
      new DisplacementFilter({ texture: swell(), scaleX: 12, scaleY: 12 }),
    );
    return (time) => (filter.offsetY = 30 * time);
  },
  Shockwave(card) {
    const filter = filtered(card, new ShockwaveFilter({ width: 40, amplitude: 8 }));
    return (time) => (filter.radius = (30 + 50 * time) % 120);
  },
  Pixelate(card) {
    const filter = filtered(card, new PixelateFilter());
    return (time) => (filter.size = 3 + Math.round(9 * wave(time)));
  },
  Noise(card) {
    const filter = filtered(card, new NoiseFilter({ amount: 0.35 }));
    return (time) => (filter.seed = Math.floor(12 * time) % 100);
  },
  'Colour lookup'(card) {
    const filter = filtered(card, new ColorLookupFilter({ texture: duskTable() }));
    return (time) => (filter.amount = wave(time));
  },
};

runPage((renderer) => showExhibits(renderer, EXHIBITS));
