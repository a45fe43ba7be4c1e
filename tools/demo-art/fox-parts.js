// The pictures of the demo's Spine figure. Each is painted from its top left. A limb runs from left
// to right, as its bone does.
import { gradient, PALETTES } from './paint.js';

const FUR = ['#ffb066', '#f2772f', '#b8431c'];
const DARK = '#3a2340';
const CREAM = '#fff3e0';
export const COATS = ['jade', 'rose', 'iris'];

function fill(c, style, path) {
  c.fillStyle = style;
  c.fill(new Path2D(path));
}

const down = (c, height, colors) => gradient(c.createLinearGradient(0, 0, 0, height), colors);

/** Paints `path`, and then within it whatever `details` paints. */
function within(c, style, path, details) {
  fill(c, style, path);
  c.clip(new Path2D(path));
  details();
}

function head(c) {
  const outline =
    'M2 44C4 16 24 2 46 3 64 4 72 18 76 30L98 40C100 50 84 62 56 65 34 67 16 62 1 56L9 51Z';
  within(c, down(c, 66, FUR), outline, () =>
    fill(c, CREAM, 'M0 54C18 52 30 40 46 42S80 48 100 42V68H0Z'),
  );
  fill(c, DARK, 'M88 36C94 35 100 38 99 43S90 47 88 42Z');
  c.strokeStyle = DARK;
  c.lineWidth = 1.5;
  c.stroke(new Path2D('M60 50C66 56 76 55 84 52'));
}

function ear(c) {
  within(c, down(c, 28, FUR), 'M1 2C16 0 34 6 45 14 34 22 16 28 1 26Z', () => {
    fill(c, DARK, 'M30 0H46V28H30L34 14Z');
    fill(c, CREAM, 'M2 9C12 8 22 11 28 15 22 19 12 22 2 21Z');
  });
}

function tail(c) {
  within(
    c,
    down(c, 46, FUR),
    'M1 23C16 12 40 1 62 2S96 14 107 23C94 34 80 45 58 44S16 32 1 23Z',
    () => fill(c, CREAM, 'M78 0 70 12 80 17 68 25 80 30 72 46H110V0Z'),
  );
}

function leg(c) {
  within(
    c,
    down(c, 22, FUR),
    'M11 1C30 1 50 6 70 6A5 5 0 0 1 70 16C50 16 30 21 11 21A10 10 0 0 1 11 1Z',
    () => fill(c, DARK, 'M50 0H80V22H50L46 11Z'),
  );
}

function lantern(c) {
  c.strokeStyle = DARK;
  c.lineWidth = 2;
  c.stroke(new Path2D('M6 14C4 0 20 0 18 14'));
  fill(c, down(c, 40, ['#ffc145', '#fffbe8', '#ffc145']), 'M4 15H20L22 35H2Z');
  fill(c, '#6b4a66', 'M7 10H17L22 16H2ZM1 34H23V39H1Z');
}

function glow(c) {
  const stops = ['#ffc145c0', '#ff8a3c38', '#ff8a3c00'];
  fill(c, gradient(c.createRadialGradient(48, 48, 0, 48, 48, 48), stops), 'M0 0H96V96H0Z');
}

const coat = (colors) => (c) =>
  within(
    c,
    down(c, 56, colors.slice(1)),
    'M2 2C26 4 52 10 70 14 82 20 82 36 70 42 52 48 26 54 2 54 5 38 5 18 2 2Z',
    () => {
      fill(c, colors[0], 'M0 0H9C12 18 12 38 9 56H0Z');
      fill(c, DARK, 'M24 0H30V56H24Z');
      fill(c, '#ffc145', 'M22 36H32V45H22Z');
    },
  );

const sleeve = (colors) => (c) => {
  fill(c, DARK, 'M48 9A7 7 0 1 1 48 10Z');
  within(c, down(c, 18, colors.slice(1)), 'M9 1 50 2V16L9 17A8 8 0 0 1 9 1Z', () =>
    fill(c, colors[0], 'M44 0H52V18H44Z'),
  );
};

const scarf = (c) =>
  fill(c, down(c, 16, PALETTES.gold), 'M1 3C20 1 44 1 65 1L58 8 65 15C44 15 20 15 1 13Z');

/** Width, height and painter, by name. */
export const PARTS = {
  glow: [96, 96, glow],
  head: [100, 68, head],
  tail: [108, 46, tail],
  ear: [46, 28, ear],
  leg: [76, 22, leg],
  foot: [30, 14, (c) => fill(c, DARK, 'M1 13C0 4 4 1 9 1S16 5 22 6 30 10 29 13Z')],
  lantern: [24, 40, lantern],
  scarf: [66, 16, scarf],
  collar: [
    42,
    16,
    (c) => fill(c, down(c, 16, PALETTES.gold), 'M6 1H36A6 7 0 0 1 36 15H6A6 7 0 0 1 6 1Z'),
  ],
  eye: [
    10,
    14,
    (c) => {
      fill(c, DARK, 'M1 7A4 6 0 1 1 1 7.1Z');
      fill(c, '#fff', 'M5 4A1.5 1.5 0 1 1 5 4.1Z');
    },
  ],
  lid: [10, 14, (c) => fill(c, DARK, 'M0 7C3 10 7 10 10 7V9C7 12 3 12 0 9Z')],
  shadow: [90, 16, (c) => fill(c, '#0005', 'M1 8A44 7 0 1 1 1 8.1Z')],
  ...Object.fromEntries(
    COATS.flatMap((name) => [
      [`${name}/coat`, [80, 56, coat(PALETTES[name])]],
      [`${name}/sleeve`, [64, 18, sleeve(PALETTES[name])]],
    ]),
  ),
};

/** The sheet as a data URL, and its atlas in Spine's format. */
export function paintAtlas() {
  const [SIDE, GAP] = [320, 4];
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  const context = canvas.getContext('2d');
  let atlas = `fox.png\nsize: ${SIDE}, ${SIDE}\nfilter: Linear, Linear\n`;
  let [x, y, bottom] = [GAP, GAP, 0];
  for (const [name, [width, height, paint]] of Object.entries(PARTS)) {
    if (x + width + GAP > SIDE) [x, y] = [GAP, bottom + GAP];
    context.save();
    context.translate(x, y);
    paint(context);
    context.restore();
    atlas += `${name}\nbounds: ${x}, ${y}, ${width}, ${height}\n`;
    x += width + GAP;
    bottom = Math.max(bottom, y + height);
  }
  return { image: canvas.toDataURL(), atlas };
}
