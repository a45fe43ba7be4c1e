// What the gallery lists. Each one's controls are in a template of index.html.
const COUNTS = { 'draw-calls': 'Draw calls', quads: 'Sprites drawn', allocations: 'Allocations' };
const SHAPE_COUNTS = { 'draw-calls': 'Draw calls', allocations: 'Allocations' };

/** What each figure counts, by its id. */
export const MEANINGS = {
  'draw-calls': 'The WebGL draw calls in one frame of this picture.',
  quads: 'The sprites, tiles and particles that are sent to the GPU for one frame.',
  allocations:
    'The blocks of memory that the renderer took from its heap for the latest frame. ' +
    'It takes some for what is new in the picture, and none after that.',
  'frame-time': 'The main thread’s time to move every sprite and draw one frame.',
  'frame-rate': 'The frames that were shown, which the screen and the GPU also limit.',
  uploaded: 'The vertices and pixels that were sent to the GPU for the latest frame.',
  'in-view': 'The readings between the chart’s left and right edges.',
  reading: 'The water level under the pointer, and its time.',
  cell: 'The column and row under the pointer.',
  steps: 'The footstep events that the front fox’s animation has sent.',
  cards: 'The cards on the board, in view or not.',
  selected: 'The cards that are selected.',
  element: 'The id of the part of an SVG that is under the pointer.',
};

/** By name. Each starts from `name-page.js`, and has the figures of COUNTS unless it says. */
const EXAMPLES = {
  game: {
    title: 'Lamplighter, a game',
    summary: 'A whole game. Hold a pointer where you want to go, or use the arrows or WASD.',
  },
  whiteboard: {
    title: 'Whiteboard',
    summary:
      'Written in React. Drag, scroll or pinch. Shift and a drag selects, ' +
      'and a double click edits a card or adds one.',
    figures: { cards: 'Cards', selected: 'Selected', ...SHAPE_COUNTS },
    // The import map leads from its source to what Vite has built of that.
    script: new URL('whiteboard/main.jsx', import.meta.url),
  },
  storm: {
    title: 'Sprite storm',
    summary: 'Every petal is an ordinary sprite, moved from JavaScript on every frame.',
    figures: {
      'frame-time': 'Frame time, CPU',
      'frame-rate': 'Frames a second',
      'draw-calls': 'Draw calls',
      uploaded: 'Uploaded',
      allocations: 'Allocations',
    },
  },
  scroll: {
    title: 'Scroll view',
    summary: '10,000 rows in a rounded clip. Scroll or drag: only the rows in view are submitted.',
  },
  paint: { title: 'Paint', summary: 'Strokes build up in a render texture. Drag to paint.' },
  shapes: {
    title: 'Shapes',
    summary: 'Paths, strokes and gradients that stay smooth at any zoom.',
    figures: SHAPE_COUNTS,
  },
  graph: {
    title: 'Graph',
    summary:
      '1,500 dots find their places, and every link is painted again on each frame. ' +
      'Drag a dot, and scroll or pinch to zoom.',
    figures: SHAPE_COUNTS,
  },
  chart: {
    title: 'Chart',
    summary:
      'A million readings of a made-up tide gauge, in one Polyline. ' +
      'Drag, and scroll or pinch to zoom.',
    figures: { 'in-view': 'Points in view', reading: 'Reading', ...SHAPE_COUNTS },
  },
  dashboard: {
    title: 'Dashboard',
    summary: 'Fifty live charts, each with a renderer and a canvas of its own. Point at one.',
    figures: SHAPE_COUNTS,
  },
  world: {
    title: 'World',
    summary:
      '200,000 flowers in one batch, and a second camera for the map. ' +
      'Drag, and scroll or pinch to zoom.',
  },
  effects: { title: 'Effects', summary: 'Shaders of a few lines, sprite modes and filters.' },
  compositing: {
    title: 'Compositing',
    summary: 'Soft masks, blend modes, groups that fade as one, and more filters.',
  },
  dancers: {
    title: 'Dancers',
    summary: 'Bones are plain nodes. Skins are the sprites that hang on them.',
  },
  inventory: {
    title: 'Inventory',
    summary: 'Panels, icons, clips and text in eight languages, all in one draw call.',
  },
  particles: {
    title: 'Particles',
    summary: 'Emitters from plain objects, and one from a Particle Designer file.',
  },
  map: {
    title: 'Tile map',
    summary:
      'A Tiled map of 192 × 192 cells. Drag, scroll or pinch to zoom, ' +
      'and click to plant or fell a tree.',
    figures: { cell: 'Cell', ...COUNTS },
  },
  spine: {
    title: 'Spine',
    summary:
      'The fox in front has a skeleton of its own, and walks to where you click. ' +
      'The rest share baked poses.',
    figures: { steps: 'Steps', ...SHAPE_COUNTS },
  },
  stage: {
    title: '3D',
    summary:
      'A glTF figure between a 2D background and 2D cards. ' +
      'Click a card, or drag to turn the stage.',
  },
  viewer: {
    title: 'Your files',
    summary: 'Drop SVGs, atlases, particle files or Tiled maps here, with their images or folders.',
    figures: { element: 'Element', ...COUNTS },
  },
};

export const examples = Object.entries(EXAMPLES).map(([name, example]) => ({
  name,
  script: new URL(`${name}-page.js`, import.meta.url),
  figures: COUNTS,
  ...example,
}));
