// The scenes that draw shapes. Each engine paints from the same arrays, with its own calls.
export const CARD = { width: 40, height: 24, radius: 6, border: 1.5, ink: 0xf0f0f0 };
export const PALETTE = [0x4f8ad6, 0xd65f4f, 0x55b37a, 0xd6b84f, 0x9a6fd0, 0x4fc0c9];
const SIZE = 1024;

const wrap = (value) => (value < 0 ? value + SIZE : value >= SIZE ? value - SIZE : value);

function drift({ count, sprites, vx, vy }) {
  return () => {
    for (let i = 0; i < count; i++) {
      const node = sprites[i];
      node.x = wrap(node.x + vx[i]);
      node.y = wrap(node.y + vy[i]);
    }
  };
}

// Dots that sway about a grid, each joined to two near it.
function graph(engine, { count, random, vx, vy }) {
  const side = Math.ceil(Math.sqrt(count));
  const home = Float64Array.from({ length: 2 * count }, (_, i) => {
    const place = i % 2 ? Math.floor((i >> 1) / side) : (i >> 1) % side;
    return ((place + random()) * SIZE) / side;
  });
  const near = (dot, step) => Math.min(dot + (dot % side < side - 2 ? step : side), count - 1);
  const links = Uint32Array.from({ length: 4 * count }, (_, i) =>
    i % 2 ? near(i >> 2, (i & 2 ? side : 1) + Math.floor(random() * 2)) : i >> 2,
  );
  const xy = new Float64Array(2 * count);
  const paint = engine.addGraph();
  let frame = 0;
  return () => {
    const sway = 5 * Math.sin(frame++ / 20);
    for (let i = 0; i < count; i++) {
      xy[2 * i] = home[2 * i] + vx[i] * sway;
      xy[2 * i + 1] = home[2 * i + 1] + vy[i] * sway;
    }
    paint(xy, links);
  };
}

function chart(engine, { count, vx }) {
  const samples = Float64Array.from(
    vx,
    (noise, i) => SIZE / 2 + 80 * Math.sin((i * 4 * Math.PI) / count) + 10 * noise,
  );
  const xy = new Float64Array(2 * count);
  const paint = engine.addChart();
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < count; i++) {
      xy[2 * i] = (i * SIZE) / count;
      xy[2 * i + 1] = samples[(i + frame) % count];
    }
    paint(xy);
  };
}

function addCards(engine, { count, random, sprites }) {
  for (let i = 0; i < count; i++)
    sprites[i] = engine.addCard(random() * SIZE, random() * SIZE, PALETTE[i % PALETTE.length]);
}

function cards(engine, data) {
  addCards(engine, data);
  return drift(data);
}

function board(engine, data) {
  addCards(engine, data);
  let frame = 0;
  return () => {
    frame++;
    engine.repaintCard(data.sprites[(frame * 7919) % data.count], PALETTE[frame % PALETTE.length]);
  };
}

function rings(engine, data) {
  const { count, random, sprites } = data;
  for (let i = 0; i < count; i++) {
    sprites[i] = engine.addRing(
      random() * SIZE,
      random() * SIZE,
      10 + 80 * random(),
      PALETTE[i % PALETTE.length],
    );
  }
  return drift(data);
}

function curves(engine, data) {
  const { count, random, sprites } = data;
  for (let i = 0; i < count; i++)
    sprites[i] = engine.addConnector(random() * SIZE, random() * SIZE, 60, 120 * random() - 60);
  return drift(data);
}

// Cards on a grid, each with a curve to one in the next column. A cycle goes from 0.02× to 50× and back.
function zoom(engine, { count, random }) {
  const side = Math.ceil(Math.sqrt(count));
  for (let i = 0; i < count; i++) {
    const [x, y] = [((i % side) - (side >> 1)) * 100, (Math.floor(i / side) - (side >> 1)) * 60];
    engine.addCard(x, y, PALETTE[i % PALETTE.length]);
    engine.addConnector(
      x + CARD.width,
      y + CARD.height / 2,
      100 - CARD.width,
      60 * Math.round(4 * random() - 2),
    );
  }
  let frame = 0;
  return () => engine.zoomAboutOrigin(0.02 * 2500 ** (1 - Math.abs((frame++ % 90) / 45 - 1)));
}

// The counties of the United States, `count` times over, all built again in each frame.
function onCounties(method) {
  return async (engine, { count }) => {
    const all = await (await fetch('/counties.json')).json();
    const repeated = Array.from({ length: count }, () => all).flat();
    const paint = engine[method]();
    return () => paint(repeated);
  };
}

// Each frame has another array of positions.
function replacing(method, positionsOf) {
  return async (engine, data) => {
    const arrays = [positionsOf(data), positionsOf(data)];
    const replace = await engine[method]();
    let frame = 0;
    return () => replace(arrays[frame++ % 2]);
  };
}

const scatter = ({ count, random }) =>
  Float32Array.from({ length: 2 * count }, () => random() * SIZE);

function walk({ count, random }) {
  let y = 0;
  return Float32Array.from({ length: 2 * count }, (_, i) =>
    i % 2 ? SIZE / 2 + (y = 0.99999 * y + 0.5 * (random() - 0.5)) : ((i >> 1) * SIZE) / count,
  );
}

// The peers' edges are not smoothed, so the pictures agree only in their mean levels.
const SHAPES = { comparesMeans: true, reported: 'pixi-smooth' };
const FEW_FRAMES = { warmUp: 5, rounds: 2 };
const MAPS = {
  ...SHAPES,
  ...FEW_FRAMES,
  count: 1,
  target: 2,
  isNew: true,
  peers: ['pixi'],
  reported: undefined,
  growth: { size: 4, time: 4.8 },
};
const MILLIONS = { ...MAPS, count: 1_000_000, target: 1, peers: ['deck'] };

export const SHAPE_SCENES = {
  graph: { ...SHAPES, build: graph, count: 1000, target: 3, warmUp: 100 },
  chart: { ...SHAPES, build: chart, count: 4000, target: 3, warmUp: 100 },
  cards: { ...SHAPES, build: cards, count: 8000, target: 8, maxBytes: 1000 },
  board: { ...SHAPES, build: board, count: 8000, target: 40, warmUp: 100 },
  rings: { ...SHAPES, build: rings, count: 2500, target: 3 },
  curves: { ...SHAPES, build: curves, count: 5000, target: 2, peers: ['pixi'], isNew: true },
  zoom: {
    ...SHAPES,
    build: zoom,
    count: 5000,
    peers: ['pixi'],
    reported: undefined,
    warmUp: 90,
    averages: true,
    isNew: true,
    allocates: true,
  },
  counties: { ...MAPS, build: onCounties('addRegions') },
  borders: { ...MAPS, build: onCounties('addBorders') },
  points: { ...MILLIONS, build: replacing('addPoints', scatter) },
  polyline: { ...MILLIONS, build: replacing('addPolyline', walk) },
};
