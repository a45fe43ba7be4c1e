// The work of each scene, written once for all engines. A scene returns its per-frame update.
import { FEATURE_SCENES } from './feature-scenes.js';
import { SHAPE_SCENES } from './shape-scenes.js';
import { SPINE_SCENES } from './spine-scenes.js';
import { SVG_SCENES } from './svg-scenes.js';
import { TEXT_SCENES } from './text-scenes.js';

export const SIZE = 1024;
export const SPRITE = 8;
export const BOX = 8;
export const SUN = [1, 2, 2];
export const FONT = { fontFamily: 'Arial', fontSize: 10 };

function seeded(seed) {
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
}

/** Eight discs, each on a canvas of its own. */
export function drawTextures() {
  return Array.from({ length: 8 }, (_, i) => {
    const canvas = Object.assign(document.createElement('canvas'), {
      width: SPRITE,
      height: SPRITE,
    });
    const context = canvas.getContext('2d');
    const gradient = context.createLinearGradient(0, 0, SPRITE, SPRITE);
    gradient.addColorStop(0, `hsl(${i * 45} 90% 75%)`);
    gradient.addColorStop(1, `hsl(${i * 45 + 40} 90% 25%)`);
    context.fillStyle = gradient;
    context.arc(SPRITE / 2, SPRITE / 2, SPRITE / 2 - 1, 0, 2 * Math.PI);
    context.fill();
    return canvas;
  });
}

/** What a scene keeps for `count` sprites, besides the engine's own objects. */
export function prepare(count) {
  const random = seeded(7);
  const speeds = () => Float32Array.from({ length: count }, () => random() * 4 - 2);
  return { count, random, vx: speeds(), vy: speeds(), sprites: new Array(count).fill(null) };
}

function scatter(engine, { count, random, sprites }, textures = 1) {
  for (let i = 0; i < count; i++) {
    sprites[i] = engine.addSprite(i % textures, random() * SIZE, random() * SIZE);
  }
}

function wrap(value) {
  if (value < 0) return value + SIZE;
  return value >= SIZE ? value - SIZE : value;
}

function move(engine, data) {
  const { count, sprites, vx, vy } = data;
  scatter(engine, data);
  return () => {
    for (let i = 0; i < count; i++) {
      const sprite = sprites[i];
      sprite.x = wrap(sprite.x + vx[i]);
      sprite.y = wrap(sprite.y + vy[i]);
    }
  };
}

// As `move`, from one typed array. An engine with no way to take that moves its sprites one by one.
function bulk(engine, data) {
  if (!engine.addArray) return move(engine, data);
  const { count, sprites, vx, vy } = data;
  scatter(engine, data);
  const crowd = engine.addArray(sprites);
  const xy = crowd.get('position', new Float32Array(2 * count));
  return () => {
    for (let i = 0; i < count; i++) {
      xy[2 * i] = wrap(xy[2 * i] + vx[i]);
      xy[2 * i + 1] = wrap(xy[2 * i + 1] + vy[i]);
    }
    crowd.set('position', xy);
  };
}

// Quadrille's sprites fade by an attribute of their own shader. The peers have none, and set alpha.
function attribute(engine, data) {
  const { count, sprites, vx, vy } = data;
  const { setAmount = engine.setOpacity } = engine;
  scatter(engine, data);
  sprites.forEach((sprite) => engine.useAttribute?.(sprite));
  return () => {
    for (let i = 0; i < count; i++) {
      const sprite = sprites[i];
      const x = wrap(sprite.x + vx[i]);
      sprite.x = x;
      sprite.y = wrap(sprite.y + vy[i]);
      setAmount(sprite, x * 0.0009);
    }
  };
}

function fade(engine, data) {
  const { count, sprites, vx } = data;
  const { setOpacity } = engine;
  scatter(engine, data);
  let frame = 0;
  return () => {
    const level = 0.3 + (frame++ % 40) * 0.01;
    for (let i = 0; i < count; i++) setOpacity(sprites[i], level + vx[i] * 0.1);
  };
}

function spin(engine, data) {
  const { count, sprites, vx, vy } = data;
  scatter(engine, data, 8);
  return () => {
    for (let i = 0; i < count; i++) {
      const sprite = sprites[i];
      sprite.x = wrap(sprite.x + vx[i]);
      sprite.y = wrap(sprite.y + vy[i]);
      sprite.rotation += vx[i] * 0.05;
    }
  };
}

function tree(engine, { count, random, vx }) {
  const groups = Array.from({ length: count / 100 }, () => {
    const group = engine.addGroup(random() * SIZE, random() * SIZE);
    for (let i = 0; i < 100; i++)
      engine.addSprite(0, random() * 80 - 40, random() * 80 - 40, group);
    return group;
  });
  return () => {
    for (let i = 0; i < groups.length; i++) groups[i].rotation += vx[i] * 0.02;
  };
}

// Every hundredth sprite: spread through the whole draw order, the worst case for uploads.
function calm(engine, data) {
  const { count, sprites, vx, vy } = data;
  scatter(engine, data);
  let frame = 0;
  return () => {
    for (let i = frame++ % 100; i < count; i += 100) {
      const sprite = sprites[i];
      sprite.x = wrap(sprite.x + vx[i]);
      sprite.y = wrap(sprite.y + vy[i]);
    }
  };
}

function ysort(engine, data) {
  const { count, sprites, vx, vy } = data;
  const { setDepth } = engine;
  scatter(engine, data);
  return () => {
    for (let i = 0; i < count; i++) {
      const sprite = sprites[i];
      sprite.x = wrap(sprite.x + vx[i]);
      sprite.y = wrap(sprite.y + vy[i]);
      setDepth(sprite, sprite.y);
    }
  };
}

function churn(engine, data) {
  const { count, random, sprites } = data;
  scatter(engine, data);
  return () => {
    for (let n = 0; n < count / 40; n++) {
      const i = Math.floor(random() * count);
      sprites[i].destroy();
      sprites[i] = engine.addSprite(0, random() * SIZE, random() * SIZE);
    }
  };
}

// Ten times the sprites cover ten times the ground.
function world(engine, { count, random }) {
  const extent = SIZE * Math.sqrt(count / 2000);
  const { parent, pan } = engine.addWorld();
  for (let i = 0; i < count; i++) engine.addSprite(0, random() * extent, random() * extent, parent);
  let frame = 0;
  return () => {
    frame++;
    pan((frame * 8) % 9000, (frame * 5) % 9000);
  };
}

function swatch(side, color, radius) {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const context = canvas.getContext('2d');
  context.fillStyle = color;
  context.roundRect(1, 1, side - 2, side - 2, radius);
  context.fill();
  return canvas;
}

// One frame hides a group, and the next shows it again.
function toggle(engine, { count, random }) {
  const groups = Array.from({ length: count / 4 }, () => {
    const group = engine.addGroup(random() * SIZE, random() * SIZE);
    for (let i = 0; i < 4; i++) engine.addSprite(0, SPRITE * (i % 2), SPRITE * (i >> 1), group);
    return group;
  });
  let frame = 0;
  let chosen = 0;
  return () => {
    const shows = frame++ % 2 === 1;
    // A prime step reaches every part of the draw order.
    if (!shows) chosen = (chosen + 7919) % groups.length;
    groups[chosen].visible = shows;
  };
}

function flipbook(engine, { count, random, sprites }) {
  const { setFrame } = engine;
  const corners = Array.from({ length: 64 }, (_, i) => [SPRITE * (i % 8), SPRITE * (i >> 3)]);
  const { frames, addSprite } = engine.addSheet(tileSheet(SPRITE), corners, SPRITE);
  for (let i = 0; i < count; i++) sprites[i] = addSprite(random() * SIZE, random() * SIZE);
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < count; i++) setFrame(sprites[i], frames[(i + frame) % frames.length]);
  };
}

function panels(engine, { count, random, sprites }) {
  const { resize } = engine;
  const texture = engine.addTexture(swatch(24, 'steelblue', 6));
  const place = () => Math.floor(random() * SIZE);
  for (let i = 0; i < count; i++) sprites[i] = engine.addPanel(texture, 8, place(), place());
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < count; i++) {
      resize(sprites[i], 20 + ((i + frame) % 24), 20 + ((3 * i + frame) % 12));
    }
  };
}

function build(engine, { count, random }) {
  let group = null;
  return () => {
    if (group) engine.destroyGroup(group);
    group = engine.addGroup(0, 0);
    for (let i = 0; i < count; i++) engine.addSprite(0, random() * SIZE, random() * SIZE, group);
  };
}

// The peers' sprites never take an object of options.
const withoutOptions = (scene) => (engine, data) =>
  scene({ ...engine, addSprite: engine.addBareSprite ?? engine.addSprite }, data);

// Every texture is an image of its own. Ten times the cells lie ten deep, so that all are in view.
function list(engine, { count, random }) {
  const panel = engine.addTexture(swatch(32, '#335', 5));
  const badge = engine.addTexture(swatch(8, 'tomato', 4));
  const icons = Array.from({ length: 96 }, (_, i) =>
    engine.addTexture(swatch(14, `hsl(${i * 37} 80% 60%)`, i % 7)),
  );
  const amounts = Array.from({ length: 1000 }, (_, i) => `x${i}`);
  const amount = () => amounts[Math.floor(random() * 1000)];
  const labels = Array.from({ length: count }, (_, i) => {
    const cell = engine.addGroup(19 + 34 * (i % 30), 19 + 34 * (Math.floor(i / 30) % 30));
    engine.addSprite(panel, 0, 0, cell);
    engine.addSprite(icons[Math.floor(random() * icons.length)], -4, -6, cell);
    const label = engine.addLabel(amount(), -13, 2, cell);
    engine.addSprite(badge, 10, -10, cell);
    return label;
  });
  let frame = 0;
  return () => {
    for (let i = frame++ % 10; i < count; i += 10) labels[i].text = amount();
  };
}

// Each lives for a second, falls, shrinks and fades.
function emitter(engine, { count }) {
  const countAlive = engine.addEmitter({ count, spread: SIZE / 2, speed: 100, gravity: 200 });
  let frame = 0;
  return () => {
    if (++frame === 100 && Math.abs(countAlive() / count - 1) > 0.03) {
      throw new Error(`${countAlive()} particles are alive, and not ${count}.`);
    }
  };
}

// Eight rows of eight swatches.
export function tileSheet(side) {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: 8 * side,
    height: 8 * side,
  });
  for (let i = 0; i < 64; i++) {
    const tile = swatch(side, `hsl(${i * 37} 70% ${30 + (i % 5) * 10}%)`, i % 8);
    canvas.getContext('2d').drawImage(tile, side * (i % 8), side * (i >> 3));
  }
  return canvas;
}

// `count` is the cells of a layer. The lowest is full, the next half full and the top a fifth.
async function tiles(engine, { count, random }) {
  const side = Math.sqrt(count);
  const layers = [1, 0.5, 0.2].map((share) =>
    Uint32Array.from({ length: count }, () =>
      random() < share ? 1 + Math.floor(random() * 64) : 0,
    ),
  );
  const pan = await engine.addTileMap({ side, tileSize: 16, layers, sheet: tileSheet(16) });
  let frame = 0;
  return () => {
    frame++;
    pan((frame * 8) % 15_000, (frame * 5) % 15_000);
  };
}

function scatterBoxes(engine, { count, random, sprites }) {
  const places = [0, 1].map(() => Float64Array.from({ length: count }, () => random() * SIZE));
  for (let i = 0; i < count; i++) sprites[i] = engine.addBox(random() * 200);
  return places;
}

function meshes(engine, data) {
  const { count, sprites, vx, vy } = data;
  const { place } = engine;
  const [x, y] = scatterBoxes(engine, data);
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < count; i++) {
      x[i] = wrap(x[i] + vx[i]);
      y[i] = wrap(y[i] + vy[i]);
      place(sprites[i], x[i], y[i], vx[i] * 0.02 * frame);
    }
  };
}

function crowd(engine, data) {
  if (!engine.addArray) return meshes(engine, data);
  const { count, sprites, vx, vy } = data;
  const [x, y] = scatterBoxes(engine, data);
  const turns = new Float64Array(count);
  const boxes = engine.addArray(sprites);
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < count; i++) {
      x[i] = wrap(x[i] + vx[i]);
      y[i] = wrap(y[i] + vy[i]);
      turns[i] = vx[i] * 0.02 * frame;
    }
    boxes.set('x', x);
    boxes.set('y', y);
    boxes.set('rotationY', turns);
  };
}

async function figures(engine, { count, random }) {
  const add = await engine.loadFigure('/art/dancer.glb');
  for (let i = 0; i < count; i++) {
    add({ x: 40 + random() * 944, y: 90 + random() * 920, scale: 45, clip: i % 3, time: random() });
  }
  return () => {};
}

const PLAIN = { maxBytes: 400 };

/**
 * The targets are the least ratios of the faster peer's time to Quadrille's. `within` is the most
 * that Quadrille may take, as a multiple of its own time for another scene. A `beaten` engine
 * is no peer, but must be slower; a `reported` one is only shown. `growth` replaces the usual test of
 * ten times the size in twelve times the time. `overBaseline` is the least ratio of the baseline
 * build's CPU time to this one's, and `maxBytes` the most memory that one item may cost.
 */
export const SCENES = {
  move: { ...PLAIN, build: move, count: 100_000, target: 16, beaten: 'particles' },
  bulk: { build: bulk, count: 100_000, target: 4, peers: ['particles'], isNew: true, rounds: 12 },
  attribute: {
    build: attribute,
    count: 100_000,
    within: { scene: 'move', ratio: 1.5 },
    rounds: 24,
  },
  fade: { ...PLAIN, build: fade, count: 100_000, within: { scene: 'move', ratio: 1 }, rounds: 12 },
  spin: { ...PLAIN, build: spin, count: 100_000, target: 12 },
  tree: { ...PLAIN, build: tree, count: 100_000, target: 20 },
  calm: { ...PLAIN, build: calm, count: 100_000, target: 8 },
  ysort: { ...PLAIN, build: ysort, count: 20_000, target: 10 },
  churn: { ...PLAIN, build: churn, count: 20_000, target: 15, overBaseline: 2, allocates: true },
  world: {
    ...PLAIN,
    build: world,
    count: 200_000,
    target: 1.5,
    maxDraws: 1,
    wholeTarget: 3,
    rounds: 24,
  },
  toggle: { build: toggle, count: 100_000, target: 50 },
  flipbook: { ...PLAIN, build: flipbook, count: 30_000, target: 6 },
  panels: { build: panels, count: 3000, target: 3, maxBytes: 1000 },
  // So few sprites take many frames to make the code hot.
  small: { build: spin, count: 300, target: 2, warmUp: 600, rounds: 24 },
  build: { ...PLAIN, build, count: 10_000, target: 4, allocates: true },
  bare: { ...PLAIN, build: withoutOptions(build), count: 10_000, target: 4, allocates: true },
  // Each engine draws letters in its own way, and PixiJS scales its down from a large font.
  list: {
    build: list,
    samePicture: 5,
    count: 900,
    target: 12,
    maxDraws: 2,
    rounds: 12,
  },
  // Each engine has its own random numbers, so the pictures agree only in their mean levels.
  emitter: {
    build: emitter,
    count: 200_000,
    target: 8,
    peers: ['phaser'],
    warmUp: 100,
    comparesMeans: true,
  },
  tiles: {
    build: tiles,
    count: 1024 ** 2,
    target: 5,
    peers: ['phaser'],
    reported: 'phaser-gpu',
    growth: { size: 4, time: 1.25 },
    rounds: 24,
    averages: true,
  },
  meshes: {
    build: meshes,
    count: 10_000,
    target: 5,
    peers: ['three'],
    reported: 'three-instanced',
    rounds: 12,
  },
  crowd: { build: crowd, count: 10_000, peers: ['three-instanced'], isNew: true, rounds: 12 },
  figures: { build: figures, count: 200, target: 3, peers: ['three'], rounds: 12 },
  ...SHAPE_SCENES,
  ...SPINE_SCENES,
  ...SVG_SCENES,
  ...TEXT_SCENES,
  ...FEATURE_SCENES,
};
