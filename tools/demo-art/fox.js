// The demo's Spine figure, as the JSON that Spine 4.3 exports. As there, y is up and angles are degrees.
import { COATS, PARTS } from './fox-parts.js';

const SIDES = ['far', 'near'];
const round = (value) => Math.round(value * 1000) / 1000;

const bones = [{ name: 'root' }];
const bone = (name, parent, more) => bones.push({ name, parent, ...more });

/** Bones `name1`, `name2` and so on, end to end. */
function chain(name, parent, count, length, start) {
  for (let i = 1; i <= count; i++) {
    bone(name + i, i > 1 ? name + (i - 1) : parent, { length, ...(i > 1 ? { x: length } : start) });
  }
}

bone('hip', 'root', { y: 68 });
chain('back', 'hip', 2, 29, { rotation: 90 });
bone('head', 'back2', { x: 31, rotation: -90 });
chain('tail', 'hip', 4, 26, { x: -14, y: 4, rotation: 160 });
chain('scarf', 'back2', 3, 21, { x: 29, y: 12, rotation: 105 });
for (const [i, side] of SIDES.entries()) {
  chain(`${side}-ear`, 'head', 2, 21, { x: 10 - 26 * i, y: 50, rotation: 80 + 28 * i });
  chain(`${side}-arm`, 'back2', 2, 25, { x: 18, y: 6 * i - 4, rotation: 180 });
  bone(`${side}-hand`, `${side}-arm2`, { x: 25, inherit: 'noRotationOrReflection' });
  chain(`${side}-leg`, 'hip', 2, 32, { x: 6 - 12 * i, rotation: -90 });
  bone(`${side}-foot`, 'root', { x: 10 - 20 * i, y: 8 });
}
bone('lantern', 'far-hand', { length: 34, rotation: -90 });

const indexOf = (name) => bones.findIndex((each) => each.name === name);
const region = (path, more) => ({ path, width: PARTS[path][0], height: PARTS[path][1], ...more });

/** A mesh along a chain, which starts `lead` before the first bone. Each vertex follows the two nearest. */
function strip(path, name, lead, columns) {
  const [width, height] = PARTS[path];
  const { length } = bones[indexOf(`${name}1`)];
  const last = bones.filter((each) => new RegExp(`^${name}\\d$`).test(each.name)).length - 1;
  const mesh = { type: 'mesh', path, uvs: [], vertices: [], triangles: [] };
  for (let column = 0; column <= columns; column++) {
    const along = (width * column) / columns - lead;
    const place = Math.min(Math.max(along / length - 0.5, 0), last);
    const first = Math.floor(place);
    const weights = [1 - place + first, place - first].filter((weight) => weight > 0);
    for (const v of [0, 1]) {
      mesh.uvs.push(round(column / columns), v);
      mesh.vertices.push(weights.length);
      for (const [i, weight] of weights.entries()) {
        const x = round(along - (first + i) * length);
        mesh.vertices.push(indexOf(name + (first + i + 1)), x, (0.5 - v) * height, round(weight));
      }
    }
    if (column < columns) mesh.triangles.push(...[0, 1, 2, 2, 1, 3].map((i) => 2 * column + i));
  }
  return mesh;
}

const slots = [];
const shared = {};
const coats = Object.fromEntries(COATS.map((name) => [name, {}]));

/** `attachment` may be a function of the coat, which puts one in each skin. */
function slot(name, on, attachment, more) {
  slots.push({ name, bone: on, attachment: name, ...more });
  if (typeof attachment !== 'function') shared[name] = { [name]: attachment };
  else for (const coat of COATS) coats[coat][name] = { [name]: attachment(coat) };
}

function leg(side, more) {
  slot(`${side}-leg`, `${side}-leg1`, strip('leg', `${side}-leg`, 9, 8), more);
  slot(`${side}-foot`, `${side}-foot`, region('foot', { x: 7, y: -2 }), more);
}
const arm = (side, more) =>
  slot(`${side}-arm`, `${side}-arm1`, (coat) => strip(`${coat}/sleeve`, `${side}-arm`, 7, 8), more);
const ear = (side, more) =>
  slot(`${side}-ear`, `${side}-ear1`, strip('ear', `${side}-ear`, 4, 4), more);

const SHADED = { color: 'c4bcd0ff' };
slot('shadow', 'root', region('shadow'));
slot('tail', 'tail1', strip('tail', 'tail', 2, 12));
slot('lantern', 'lantern', region('lantern', { x: 17, rotation: 90 }));
arm('far', SHADED);
leg('far', SHADED);
leg('near');
slot('scarf', 'scarf1', strip('scarf', 'scarf', 2, 9));
slot('coat', 'back1', (coat) => strip(`${coat}/coat`, 'back', 16, 6));
ear('far', SHADED);
slot('head', 'head', region('head', { x: 12, y: 30 }));
ear('near');
slot('eye', 'head', region('eye', { x: 20, y: 35 }));
shared.eye.lid = region('lid', { x: 20, y: 35 });
slot('collar', 'back2', region('collar', { x: 28, rotation: -90 }));
slots.push({ name: 'near-hand', bone: 'near-hand' });
arm('near');
slot('glow', 'lantern', region('glow', { x: 22 }), { blend: 'additive' });

/** Keys that are evenly spread, and ease from one to the next. Each value has a number for each field. */
function keys(duration, fields, values) {
  const step = duration / (values.length - 1);
  return values.map((value, i) => {
    const [here, next] = [[value].flat(), [values[i + 1]].flat()];
    const curve = here.flatMap((from, k) =>
      [(i + 1 / 3) * step, from, (i + 2 / 3) * step, next[k]].map(round),
    );
    const named = Object.fromEntries(fields.map((field, k) => [field, here[k]]));
    return { time: round(i * step), ...named, ...(i + 1 < values.length && { curve }) };
  });
}
const turn = (duration, ...angles) => ({ rotate: keys(duration, ['value'], angles) });
const lap = (duration, ...angles) => turn(duration, ...angles, angles[0]);
const move = (duration, field, ...values) => ({
  [`translate${field}`]: keys(duration, ['value'], [...values, values[0]]),
});

function gait(time, { stride, lift, lean, swing }) {
  return {
    bones: {
      hip: move(time, 'y', -7, -1, -7, -1),
      back1: lap(time, -lean, 2 - lean, -lean, 2 - lean),
      head: lap(time, lean, lean - 4, lean, lean - 4),
      tail1: lap(time, lean - 6, lean + 8, lean - 6, lean + 8),
      scarf1: lap(time, -lean, 8 - lean, -lean, 8 - lean),
      'near-foot': {
        ...move(time, 'x', stride + 6, 6 - stride),
        ...move(time, 'y', 0, 0, 0, lift),
      },
      'far-foot': {
        ...move(time, 'x', -6 - stride, stride - 6),
        ...move(time, 'y', 0, lift, 0, 0),
      },
      'near-arm1': lap(time, -swing, swing),
      'near-arm2': lap(time, swing / 2, 1.5 * swing),
      'far-arm1': lap(time, 62, 50),
      'far-arm2': lap(time, 30, 38),
    },
    events: [0, time / 2].map((at, int) => ({ time: at, name: 'step', int })),
  };
}

const animations = {
  idle: {
    bones: {
      hip: move(3, 'y', -1, -4),
      head: lap(3, 3, -3),
      tail1: lap(3, -10, 14, -4, 12),
      scarf1: lap(3, 42, 54),
      'near-arm2': lap(3, 10, 18),
      'far-arm1': lap(3, 52, 47),
      'far-arm2': lap(3, 34, 40),
    },
    slots: {
      eye: {
        attachment: [
          { time: 2, name: 'lid' },
          { time: 2.15, name: 'eye' },
        ],
      },
    },
  },
  walk: gait(1, { stride: 22, lift: 12, lean: 3, swing: 24 }),
  run: gait(0.6, { stride: 32, lift: 26, lean: 14, swing: 48 }),
  wave: {
    bones: {
      'near-arm1': turn(1.2, -100, -115, -100, -115, -100),
      'near-arm2': turn(1.2, -20, -70, -20, -70, -20),
    },
  },
};

const spring = (name, more) => ({ type: 'physics', name, bone: name, rotate: 1, ...more });
const constraints = [
  ...SIDES.map((side) => ({
    type: 'ik',
    name: `${side}-leg`,
    bones: [`${side}-leg1`, `${side}-leg2`],
    target: `${side}-foot`,
    bendPositive: false,
  })),
  ...['tail2', 'tail3', 'scarf2'].map((name) => spring(name, { inertia: 0.4, damping: 0.8 })),
  spring('lantern', { inertia: 0.5, strength: 60, damping: 0.9 }),
];

export const buildFox = () => ({
  skeleton: { spine: '4.3.00' },
  bones,
  slots,
  constraints,
  skins: [
    { name: 'default', attachments: shared },
    ...COATS.map((name) => ({ name, attachments: coats[name] })),
  ],
  events: { step: {} },
  animations,
});
