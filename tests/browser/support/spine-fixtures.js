// Small Spine skeletons of plain squares, served under /art/ for each version of the runtime.
// Their y is up, so the row that the tests read lies just above their origin.
import { put } from './files.js';
import { png } from './fixtures.js';
import { VERSIONS } from './spine-reference.js';

const COLORS = {
  red: [255, 0, 0, 255],
  lime: [0, 255, 0, 255],
  blue: [0, 0, 255, 255],
  white: [255, 255, 255, 255],
  black: [0, 0, 0, 255],
  frame1: [255, 0, 0, 255],
  frame2: [0, 0, 255, 255],
  haze: [128, 0, 0, 128],
};

/** A page for each colour. The last is premultiplied, and `pages` more are red and lime by turns. */
export function blocksAtlas(pages = 0) {
  const more = Array.from({ length: pages }, (_, i) => [`page${i}`, i % 2 ? 'lime' : 'red']);
  return [...Object.keys(COLORS).map((name) => [name, name]), ...more]
    .map(
      ([name, color]) =>
        `${color}.png\nsize: 4, 4\nfilter: Linear, Linear\npma: ${name === 'haze'}\n` +
        `${name}\nbounds: 1, 1, 2, 2\n`,
    )
    .join('\n');
}

/** The square of 4 × 4 at a place along the bottom, or a bar of several. */
export const square = (path, at = 0, count = 1) => ({
  path,
  x: 4 * at + 2 * count,
  y: 2,
  width: 4 * count,
  height: 4,
});

/** `slots` are `[name, attachment, the slot's other members]`. */
export function skeleton(slots, { bones = [], skins = [], ...more } = {}) {
  const shown = slots.filter(([, attachment]) => attachment);
  const attachments = Object.fromEntries(shown.map(([name, each]) => [name, { [name]: each }]));
  return {
    bones: [{ name: 'root' }, ...bones.map((bone) => ({ parent: 'root', ...bone }))],
    slots: slots.map(([name, , rest]) => ({ name, bone: 'root', attachment: name, ...rest })),
    skins: [{ name: 'default', attachments }, ...skins],
    ...more,
  };
}

export const exported = (version, json) =>
  JSON.stringify({ skeleton: { spine: `${version}.07` }, ...json });

const slide = (from, to, time = 1) => ({ translate: [{ x: from }, { time, x: to }] });
const quad = { type: 'mesh', uvs: [0, 1, 1, 1, 1, 0, 0, 0], triangles: [0, 1, 2, 2, 3, 0] };
const polygon = (end, vertices, more) => ({
  ...{ type: 'clipping', end, vertexCount: vertices.length / 2, vertices },
  ...more,
});
const dress = (name, slot, attachment) => ({
  name,
  attachments: { [slot]: { [slot]: attachment } },
});

export const WALKER = skeleton(
  [
    ['body', square('red'), { bone: 'body' }],
    ['hat', null],
    ['shoe', null],
    ['post', square('lime', 7)],
  ],
  {
    bones: [{ name: 'body' }],
    skins: [dress('cap', 'hat', square('blue', 5)), dress('boot', 'shoe', square('white', 6))],
    events: { step: { int: 1, string: 'left' } },
    animations: {
      go: {
        bones: { body: slide(0, 16) },
        events: [{ name: 'step' }, { time: 0.5, name: 'step', int: 2, float: 0.5 }],
      },
      stay: { bones: { body: slide(16, 16) } },
      leap: { bones: { body: slide(0, 400) } },
      swap: { drawOrder: [{ offsets: [{ slot: 'body', offset: 3 }] }] },
      vanish: { slots: { body: { alpha: [{ value: 0 }] } } },
    },
  },
);

const spring = { name: 'tail', bone: 'tail', x: 1, inertia: 1, strength: 20, damping: 0.9 };

const SKELETONS = {
  walker: WALKER,
  meshes: skeleton(
    [
      ['plain', { ...quad, path: 'red', vertices: [0, 0, 4, 0, 4, 4, 0, 4] }],
      // Its right side is half on the root, and half on the arm.
      [
        'weighted',
        {
          ...quad,
          path: 'lime',
          vertices: [
            [1, 0, 12, 0, 1],
            [2, 0, 16, 0, 0.5, 1, 16, 0, 0.5],
            [2, 0, 16, 4, 0.5, 1, 16, 4, 0.5],
            [1, 0, 12, 4, 1],
          ].flat(),
        },
      ],
      ['flip', { ...square('frame', 7), sequence: { count: 2 } }],
    ],
    {
      bones: [{ name: 'arm' }],
      animations: {
        reach: { bones: { arm: slide(16, 16) } },
        warp: {
          attachments: {
            default: {
              plain: { plain: { deform: [{ vertices: [0, 0, 4, 0, 4, 0] }] } },
              weighted: { weighted: { deform: [{ offset: 2, vertices: [8, 0, 0, 0, 8, 0] }] } },
              flip: { flip: { sequence: [{ index: 1 }] } },
            },
          },
        },
      },
    },
  ),
  paints: skeleton([
    ['ground', square('white', 0, 4), { color: '808080ff' }],
    ['add', square('red', 0), { blend: 'additive' }],
    ['multiply', square('lime', 1), { blend: 'multiply' }],
    ['screen', square('white', 2), { blend: 'screen', color: '000080ff' }],
    ['haze', square('haze', 3)],
    ['light', square('white', 4), { color: 'ff0000ff', dark: '0000ff' }],
    ['dark', square('black', 5), { color: 'ff0000ff', dark: '0000ff' }],
    ['faint', square('black', 6), { color: 'ff000080', dark: '00ff00' }],
    ['own', { ...square('white', 7), color: '00ffffff' }, { color: 'ffff00ff' }],
  ]),
  glowing: skeleton([
    ['body', square('red')],
    ['glow', square('blue'), { blend: 'additive' }],
  ]),
  // Its polygon is a U upside down, whose legs stand on squares 1 and 3.
  ...Object.fromEntries(
    Object.entries({ concave: {}, hull: { convex: true }, inverse: { inverse: true } }).map(
      ([name, flags]) => [
        name,
        skeleton(
          [
            [
              'clip',
              polygon('inside', [4, -1, 8, -1, 8, 6, 12, 6, 12, -1, 16, -1, 16, 9, 4, 9], flags),
              { bone: 'clip' },
            ],
            ['inside', square('red', 0, 6)],
            ['after', square('lime', 7)],
          ],
          { bones: [{ name: 'clip' }], animations: { go: { bones: { clip: slide(0, 16) } } } },
        ),
      ],
    ),
  ),
  springy: skeleton([['tail', square('red'), { bone: 'tail' }]], {
    bones: [{ name: 'tail' }],
    physics: [spring],
    constraints: [{ type: 'physics', ...spring }],
  }),
};

put({ 'blocks.atlas': blocksAtlas() });
for (const [name, color] of Object.entries(COLORS))
  put({ [`${name}.png`]: png(4, 4, () => color) });
for (const version of VERSIONS) {
  for (const [name, json] of Object.entries(SKELETONS))
    put({ [`${name}-${version}.json`]: exported(version, json) });
}
