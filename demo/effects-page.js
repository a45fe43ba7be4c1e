import {
  AnimatedSprite,
  BlurFilter,
  ColorMatrixFilter,
  DrawNode,
  DropShadowFilter,
  GlowFilter,
  loadAll,
  Material,
  MotionStreak,
  Node,
  Sprite,
} from 'quadrille';
import { dissolve, flash, outline, ripple } from './effects.js';
import { addBouquet, showExhibits, wave } from './card-grid.js';
import { PALETTES, runPage } from './page.js';
import { makeRibbon } from './ribbon.js';

const { rose, gold, jade, iris } = PALETTES;

const { storm, stage } = await loadAll({ storm: 'art/storm.json', stage: 'art/stage.json' });

function withFilters(card, ...filters) {
  addBouquet(card.addChild(new Node({ filters })), storm);
  return filters;
}

/** Each fills a card around the origin, and returns what to do as time passes. */
const EXHIBITS = {
  'Hit flash'(card) {
    const sprites = addBouquet(card, storm, new Material(flash));
    return (time) =>
      sprites.forEach((one, i) =>
        one.setAttribute('amount', Math.max(0, 1 - ((time + i / 2) % 2) * 1.5)),
      );
  },
  Dissolve(card) {
    const sprites = addBouquet(card, storm, new Material(dissolve));
    return (time) =>
      sprites.forEach((one, i) => one.setAttribute('burnt', 0.75 * wave(time * 1.3 + i * 1.5)));
  },
  Outline(card) {
    const sprites = addBouquet(card, storm, new Material(outline));
    sprites.forEach((one, i) => one.setAttribute('ink', ['white', rose, gold, jade][i]));
    return (time) => sprites.forEach((one, i) => (one.rotation = Math.sin(time + i) / 2));
  },
  'Ribbon, own format'(card) {
    let now = 0;
    const pathX = (along) => 70 * Math.sin(now - 4.5 * along);
    const pathY = (along) => 52 * Math.sin(2 * (now - 4.5 * along));
    const ribbon = card.addChild(makeRibbon(pathX, pathY, { face: rose, back: gold, width: 12 }));
    return (time) => ribbon.setAttribute('phase', -2 * (now = time * 1.4));
  },
  'Cooldown dial'(card) {
    const texture = stage.get('jade/dial');
    card.addChild(new Sprite({ texture, scale: 2.2, opacity: 0.15 }));
    const dial = card.addChild(
      new Sprite({ texture, scale: 2.2, mode: 'filled', fillDirection: 'clockwise' }),
    );
    const frames = Object.keys(PALETTES).map((palette) => storm.get(`${palette}/spark`));
    card.addChild(new AnimatedSprite({ frames, fps: 4, playing: true, scale: 1.4 }));
    return (time) => (dial.fillAmount = (0.4 + time / 4) % 1.1);
  },
  'Nine-slice panels'(card) {
    const add = (palette, y) =>
      card.addChild(new Sprite({ texture: stage.get(`${palette}/panel`), mode: 'sliced', y }));
    const [large, small] = [add('gold', -24), add('iris', 52)];
    return (time) => {
      large.width = 110 + 55 * wave(time);
      large.height = 60 + 40 * wave(time * 0.7);
      small.width = 12 + 150 * wave(time * 0.9 + 1);
    };
  },
  'Tiled from an atlas'(card) {
    const texture = storm.get('iris/moth');
    const cloth = card.addChild(
      new Sprite({ texture, mode: 'tiled', width: 164, height: 140, tileScale: 0.6 }),
    );
    return (time) => (cloth.tileOffsetX = 20 * time);
  },
  'Motion streak'(card) {
    const comets = Object.values(PALETTES).map((tint) => {
      const comet = card.addChild(new Node({ tint }));
      comet.addChild(new MotionStreak({ width: 12, fadeTime: 0.9, blendMode: 'add', space: card }));
      comet.addChild(
        new Sprite({ texture: storm.get('gold/spark'), scale: 0.5, blendMode: 'add' }),
      );
      return comet;
    });
    return (time) =>
      comets.forEach((comet, i) => {
        comet.x = 68 * Math.cos(time * 2.1 + i * 1.57);
        comet.y = 56 * Math.sin(time * 2.8 + i * 2.1);
      });
  },
  Blur(card) {
    const [filter] = withFilters(card, new BlurFilter());
    return (time) => (filter.blur = 7 * wave(time));
  },
  'Colour matrix, shadow'(card) {
    card.addChild(new DrawNode().roundRect(-82, -74, 164, 148, 10).fill('#ece6fb'));
    const [filter] = withFilters(card, new ColorMatrixFilter(), new DropShadowFilter({ blur: 3 }));
    return (time) => (filter.hue = time);
  },
  Glow(card) {
    const [filter] = withFilters(card, new GlowFilter({ color: iris }));
    return (time) => (filter.strength = 1.5 + 2 * wave(time * 2));
  },
  'Own filter'(card) {
    const [filter] = withFilters(card, new Material(ripple));
    return (time) => (filter.uniforms.time = time);
  },
};

runPage((renderer) => showExhibits(renderer, EXHIBITS));
