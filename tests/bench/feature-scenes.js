// One scene for each feature that the other scenes do not reach. Each engine has its own way with
// these, in engines/*-features.js: a function that makes one item and returns its per-frame update.

export const FEATURE_SIZE = 1024;

/** In each frame, `share` of the items are updated. */
function each(name, share = 1) {
  return async (engine, { count, random }) => {
    const make = await engine.features[name](count);
    const place = () => Math.floor(random() * (FEATURE_SIZE - 40));
    const updates = Array.from({ length: count }, (_, i) => make(place(), place(), i));
    let frame = 0;
    return () => {
      frame++;
      for (let i = frame % (1 / share); i < count; i += 1 / share) updates[i](frame + i);
    };
  };
}

/** Filtered cards that do not change, in a parent that moves. */
const stillCards =
  (isCached) =>
  async (engine, { count, random }) => {
    const { make, pan } = engine.features.stillCards(isCached);
    const place = () => Math.floor(random() * (FEATURE_SIZE - 100));
    for (let i = 0; i < count; i++) make(place(), place());
    let frame = 0;
    return () => pan(frame++ % 40);
  };

/** The engine makes `count` items, and then gives one update for them all. */
const whole =
  (name) =>
  async (engine, { count, random }) => {
    const place = (span) => Math.floor(random() * span);
    const update = await engine.features[name](count, place);
    let frame = 0;
    return () => update(++frame);
  };

const feature = (name, count, { share, ...rest } = {}) => ({
  build: each(name, share),
  count,
  target: 2,
  peers: ['pixi'],
  comparesMeans: true,
  allocates: true,
  isNew: true,
  rounds: 4,
  ...rest,
});

const FEW = { growth: { size: 4, time: 4.8 } };

// Against a plug-in of PixiJS, and reported beside the least that a listener could do in its place.
const PLUG_IN = { peers: ['pixi-plugins'], reported: 'pixi' };

export const FEATURE_SCENES = {
  tiled: feature('tiled', 2000),
  filled: feature('filled', 2000),
  warped: feature('warped', 1000),
  animated: feature('animated', 10_000),
  assembled: feature('assembled', 1000),
  streaks: feature('streaks', 300),
  clips: feature('clips', 300),
  rounded: feature('rounded', 300),
  masks: feature('masks', 100, FEW),
  blends: feature('blends', 50, FEW),
  displaced: feature('displaced', 50, FEW),
  filters: feature('filters', 50, FEW),
  still: feature('still', 1000, { ...FEW, build: stillCards(false), target: 10 }),
  // PixiJS is told to cache each card, which is work that its users must think of.
  cached: feature('cached', 1000, { ...FEW, build: stillCards(true) }),
  targets: feature('targets', 30, FEW),
  pivots: feature('pivots', 10_000),
  callbacks: feature('callbacks', 10_000),
  cues: feature('cues', 10_000),
  inserts: feature('inserts', 10_000, { build: whole('inserts') }),
  regroups: feature('regroups', 10_000, { build: whole('regroups') }),
  live: feature('live', 8, FEW),
  gradients: feature('gradients', 2000),
  cameras: feature('cameras', 10_000, { peers: ['phaser'] }),
  bounds: feature('bounds', 5000),
  globals: feature('globals', 5000),
  events: feature('events', 5000, { share: 1 / 250 }),
  areas: feature('areas', 5000, { share: 1 / 250 }),
  painting: feature('painting', 200, { peers: ['phaser'] }),
  marquee: feature('marquee', 10_000, { build: whole('marquee') }),
  viewport: feature('viewport', 10_000, { ...PLUG_IN, build: whole('viewport') }),
  scroll: feature('scroll', 10_000, { ...PLUG_IN, build: whole('scroll') }),
  tips: feature('tips', 100),
  charts: feature('charts', 50, { ...FEW, build: whole('charts') }),
};

export const MARQUEE = { y: 300, width: 300, height: 200 };
export const LIST = { width: 600, height: 1000, row: 20, indent: 500 };
export const CHART = { width: 160, height: 90 };

/** An empty element, for a DomNode or a DOMContainer. */
export function createTip() {
  const element = document.createElement('div');
  element.style.cssText = 'width: 30px; height: 10px';
  return element;
}

/** A 4 × 4 grid of points across a square of 32, and its triangles. */
export const GRID = {
  uvs: Float32Array.from({ length: 32 }, (_, i) => (i % 2 ? i >> 3 : (i >> 1) % 4) / 3),
  indices: Uint32Array.from({ length: 54 }, (_, i) => {
    const cell = Math.floor(i / 6);
    return cell + Math.floor(cell / 3) + [0, 1, 4, 4, 1, 5][i % 6];
  }),
  warp(positions, frame) {
    for (let i = 0; i < 32; i++) positions[i] = 32 * GRID.uvs[i] + ((frame + i) % 4);
  },
};

/** Both engines ask these in the same words. `make(x, y)` gives the node. */
export function queries(make) {
  const asking = (ask) => () => (x, y) => {
    const node = make(x, y);
    return () => ask(node);
  };
  return {
    bounds: asking((node) => node.getBounds().width),
    globals: asking((node) => node.toGlobal({ x: 1, y: 2 }).x),
  };
}

/** Both engines edit a tree in the same words. `make(x, y, parent)` gives a sprite. */
export function treeEdits(make, makeGroup) {
  const fill = (count, place, groups) =>
    Array.from({ length: count }, (_, i) =>
      make(place(FEATURE_SIZE), place(FEATURE_SIZE), groups[i % groups.length]),
    );
  return {
    inserts(count, place) {
      const group = makeGroup();
      const nodes = fill(count, place, [group]);
      return () => {
        for (let i = 0; i < 20; i++) group.addChildAt(nodes[place(count)], place(count - 1));
      };
    },
    regroups(count, place) {
      const groups = Array.from({ length: count / 100 }, makeGroup);
      const nodes = fill(count, place, groups);
      return () => {
        for (let i = 0; i < count / 50; i++)
          groups[place(groups.length)].addChild(nodes[place(count)]);
      };
    },
  };
}

/** A canvas, and a function that paints a little of it. */
export function createLiveCanvas() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 256, height: 256 });
  const context = canvas.getContext('2d');
  const paint = (frame) => {
    context.fillStyle = frame % 2 ? '#d65f4f' : '#4f8ad6';
    context.fillRect((4 * frame) % 256, 0, 4, 256);
  };
  return [canvas, paint];
}

/** The tile map that `painting` edits. */
export const blankMap = (sheet) => ({
  side: 256,
  tileSize: 8,
  layers: [new Uint32Array(256 * 256).fill(1)],
  sheet,
});

/** Has a canvas's listeners hear a mouse at one of its points. */
export function moveMouse(canvas, x, y) {
  const { left, top } = canvas.getBoundingClientRect();
  const place = { clientX: left + x, clientY: top + y, bubbles: true };
  canvas.dispatchEvent(new PointerEvent('pointermove', { ...place, pointerType: 'mouse' }));
}

/** The same for a wheel, which turns one way and then back. */
export function turnWheel(canvas, frame) {
  const { left, top } = canvas.getBoundingClientRect();
  const deltaY = frame % 40 < 20 ? 30 : -30;
  const place = { clientX: left + 100, clientY: top + 100, bubbles: true, cancelable: true };
  canvas.dispatchEvent(new WheelEvent('wheel', { ...place, deltaY }));
}
