// Charms, pieces of interface and white shapes to tint, each drawn around the origin.
import { PALETTES } from '../paint.js';
import { at, flower, halo, INK, line, oval, ramp, shape, TAU } from './brush.js';

const { rose, gold, jade, iris } = PALETTES;
const down = (c, colors) => ramp(c, [-10, -36], [10, 40], colors);
const STAR = 'M0-38Q5-5 38 0 5 5 0 38-5 5-38 0-5-5 0-38Z';
const FLAME = 'M2-38C8-18 27-10 27 11A27 26 0 0 1-27 11Q-27-4-17-14-15-6-10-4-12-24 2-38Z';

const ICONS = {
  heart(c) {
    shape(c, 'M0 33C-58-4-26-48 0-17 26-48 58-4 0 33Z', down(c, rose));
    line(c, 'M-24-10Q-22-20-14-18', '#fffc', 4);
  },
  moth(c) {
    const wing = 'M0-2C10-34 44-38 36-10Q32 2 14 4C40 14 22 44 8 26Q2 18 0 4Z';
    for (const scale of [1, -1]) {
      at(c, { scale, scaleY: 1 }, () => {
        shape(c, wing, down(c, jade));
        shape(c, oval(23, -14, 5) + oval(15, 17, 3), jade[0]);
        line(c, 'M0-10Q2-24 9-28', jade[0], 2);
      });
    }
    line(c, 'M0-10V16', jade[0], 6);
  },
  silk: (c) => line(c, 'M-32 28C44 34 30-30 0-12S-6 24-20-2 8-40 32-28', down(c, rose), 9),
  honey(c) {
    shape(c, 'M-16-22H16C40-6 32 34 16 34H-16C-32 34-40-6-16-22Z', down(c, gold));
    line(c, 'M-17-26H17', '#ff6f9c', 11);
    flower(c, 0, 8, 14, gold[0], gold[2]);
  },
  thorn(c) {
    line(c, 'M-28 32Q-14-8 28-32', jade[1], 7);
    shape(c, 'M-22 14-34-6-15 2ZM-8-6-10-32 3-15ZM-13 7 10 16-4-4ZM7-16 32-6 16-24Z', jade[0]);
  },
  moon: (c) => shape(c, 'M8-34A35 35 0 1 0 33 14 27 27 0 0 1 8-34Z', down(c, iris)),
  lotus(c) {
    for (const turn of [-1.25, 1.25, -0.62, 0.62, 0]) {
      at(c, { y: 22, turn }, () => shape(c, 'M0 4Q-20-20 0-42 20-20 0 4Z', down(c, rose)));
    }
    line(c, 'M-24 31H24', jade[1], 5);
  },
  ember(c) {
    shape(c, FLAME, down(c, gold));
    at(c, { y: 15, scale: 0.48 }, () => shape(c, FLAME, '#fffbe8'));
  },
  bell(c) {
    shape(c, oval(0, 28, 8) + oval(0, -31, 6), gold[1]);
    shape(c, 'M-32 24C-14 10-30-28 0-28S14 10 32 24Z', down(c, iris));
  },
  comet(c) {
    shape(c, STAR, down(c, gold));
    at(c, { x: 24, y: -24, scale: 0.32 }, () => shape(c, STAR, '#fff'));
  },
};

/** A bell curve that reaches zero at its rim, where a linear ramp would show an edge. */
function glow(c) {
  const alpha = (i) => (1 - (i / 16) ** 2) ** 2 * Math.exp(-1.6 * (i / 16) ** 2);
  const stops = Array.from({ length: 17 }, (_, i) => `rgb(255 255 255 / ${alpha(i)})`);
  shape(c, oval(0, 0, 64), halo(c, 0, 0, 64, stops));
}

function circlet(c) {
  line(c, oval(0, 0, 150), '#fff', 3.5);
  for (let i = 0; i < 24; i++) {
    const mark = i % 2 ? oval(138, 0, 2.5) : 'M130 0 138-5 146 0 138 5Z';
    at(c, { turn: (i * TAU) / 24 }, () => shape(c, mark, '#fff'));
  }
}

function arrow(c) {
  shape(c, 'M20 0-14-18-6 0-14 18Z', '#fff');
  line(c, 'M20 0-14-18-6 0-14 18Z', `${INK}55`, 2);
}

const square = (half, paint) => [-half, -half, 2 * half, 2 * half, paint];

/** For each frame: left, top, width, height and painter. */
export const PIECES = {
  ...Object.fromEntries(Object.entries(ICONS).map(([name, paint]) => [name, square(44, paint)])),
  glow: square(64, glow),
  circlet: square(156, circlet),
  arrow: square(24, arrow),
  spark: square(40, (c) => shape(c, STAR, '#fff')),
  petal: square(16, (c) => shape(c, 'M-14 0C-6-12 8-11 14-4L10 0 14 4C8 11-6 12-14 0Z', '#fff')),
  ripple: square(48, (c) => line(c, oval(0, 0, 44, 18), '#fff', 3)),
};
