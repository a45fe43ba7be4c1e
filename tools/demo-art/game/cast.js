// The figures, facing right with their feet at the origin. A phase is an angle through a cycle.
import { at, halo, INK, line, oval, ramp, shadow, shape, TAU } from './brush.js';

function lantern(c) {
  line(c, 'M0 0V8', '#5b3550', 2);
  shape(c, oval(0, 23, 13, 15), halo(c, 0, 24, 16, ['#fff', '#fff3bd', '#ffb238']));
  line(c, `${oval(0, 23, 6.5, 15)}M0 41V49`, '#f08a3088', 1.4);
  line(c, 'M-6 9H6M-5 38H5', '#b3225f', 4);
}

function head(c, flutter, blinks) {
  const tip = -86 + 5 * flutter;
  const hood = `M28-74C30-98 12-110-8-106-24-103-32 ${tip - 12}-48 ${tip}
    C-36 ${tip + 4}-28-82-25-72-22-48 26-46 28-74Z`;
  shape(c, hood, ramp(c, [16, -108], [-16, -52], ['#ffa3bf', '#ff5f93', '#c72a6c']));
  shape(c, oval(-49, tip + 3, 5), '#ffd66b');
  shape(c, oval(8, -74, 20, 19), '#fff1f0');
  shape(c, oval(9, -73, 17, 16), '#ffd9c0');
  shape(c, 'M-9-72C-10-95 27-95 26-75 20-77 16-80 13-84 8-78 0-76-4-77L-6-66Z', '#3b2a7a');
  for (const x of [5, 19]) {
    shape(c, oval(x, -71, 2.5, blinks ? 0.8 : 3.6), INK);
    if (!blinks) shape(c, oval(x + 0.8, -72.4, 0.9), '#fff');
  }
  shape(c, oval(0, -65, 3.6, 2.2) + oval(22, -65, 2.4, 2), '#ff7d9688');
  line(c, 'M10-64q2.5 2 5 0', '#a8405e', 1.2);
}

/** `stride` is 1 for a run and 0 at rest. */
function bearer(c, phase, stride, blinks) {
  const flutter = Math.sin(phase * (1 + stride));
  shadow(c, 36);
  for (const side of [1, -1]) {
    const x = side * (7 - 7 * stride + 14 * stride * Math.sin(phase));
    const y = -3 - 9 * stride * Math.max(0, side * Math.cos(phase));
    line(c, `M${side * 4}-24L${x} ${y}h5`, side > 0 ? '#3b2a7a' : '#2a1c5c', 8);
  }
  const bob = stride ? -4 * Math.abs(Math.sin(phase)) : 1.2 * flutter;
  at(c, { y: bob, turn: 0.07 * stride }, () => {
    const [back, lift] = [-28 - 12 * stride, -18 - stride * (7 + 4 * flutter)];
    const hem = `Q-6 ${-6 + 2 * stride * flutter} 24-17`;
    const scarf = `M-10-54Q-26 ${-54 - 6 * flutter} ${back - 4} ${-42 - 12 * stride + 4 * flutter}`;
    line(c, scarf, '#22b89c', 7);
    const cloth = ramp(c, [20, -56], [-22, -10], ['#ff86ad', '#f04d88', '#a81f5e']);
    shape(c, `M-12-58Q-20-36 ${back} ${lift}${hem}Q22-42 13-58Z`, cloth);
    line(c, `M${back} ${lift}${hem}`, '#ffd66b', 3.5);
    line(c, 'M-5-44Q-8-30-14-19M8-40Q9-28 8-17', '#a81f5e55', 2);
    line(c, 'M-12-54Q2-46 15-53', '#4be8bd', 8);
    line(c, 'M17-20 36-84Q42-102 56-94', '#7a4a44', 3.5);
    head(c, flutter, blinks);
    line(c, 'M6-42Q12-35 19-38', '#ff9dbb', 9);
    shape(c, oval(23, -39, 4.6), '#ffd9c0');
    at(c, { x: 56, y: -94, turn: (0.06 + 0.14 * stride) * Math.sin(phase) }, () => lantern(c));
  });
}

function shade(c, phase) {
  shadow(c, 34);
  const wave = (i) => 6 * Math.sin(phase + 1.7 * i);
  const body = `M36-78C37-92 34-100 ${31 + wave(1) / 2}-128Q20-118 14-108Q2-112-10-107
    Q-18-118 ${-31 + wave(2) / 2}-126C-31-104-36-94-36-76C-36-56-42-44 ${-58 + wave(0)}-30
    Q-38-26-28-38Q-28-22 ${-34 + wave(1)}-8Q-12-12-6-32Q0-20 ${-2 + wave(2)}-6Q16-16 18-34
    Q24-28 ${25 + wave(3)}-18C38-36 35-56 36-78Z`;
  c.shadowColor = '#a07bff';
  c.shadowBlur = 12;
  shape(c, body, ramp(c, [0, -120], [0, -6], ['#2a1566', '#150a3c', '#2c1670', '#7a4be0bb']));
  c.shadowBlur = 0;
  line(c, body, ramp(c, [0, -128], [0, -10], ['#c9adff', '#8f6cff88', '#8f6cff00']), 2.2);
}

function eyes(c) {
  c.shadowColor = '#ff4fd0';
  c.shadowBlur = 10;
  shape(c, 'M-16-88 2-79C-2-68-18-72-16-88ZM29-88 13-79C16-68 31-72 29-88Z', '#ffe6fb');
}

function firefly(c, phase) {
  for (const side of [1, -1]) {
    at(c, { y: -5, turn: side * (1.1 + 0.5 * Math.cos(phase)) }, () =>
      shape(c, oval(0, -9, 4, 9), '#e8fff5aa'),
    );
  }
  shape(c, oval(0, 2, 6.5, 7.5), halo(c, 0, 2, 8, ['#fff', '#fffbd0', '#ffd95a']));
  shape(c, oval(0, -7, 3.6), '#c98a3c');
}

const cycle = (name, count, box, paint) =>
  Array.from({ length: count }, (_, i) => [
    `${name}/${i}`,
    [...box, (c) => paint(c, (i * TAU) / count, i)],
  ]);

const BEARER = [-64, -120, 148, 136];

/** For each frame: left, top, width, height and painter. */
export const CAST = Object.fromEntries([
  ...cycle('run', 8, BEARER, (c, phase) => bearer(c, phase, 1, false)),
  ...cycle('rest', 10, BEARER, (c, phase, i) => bearer(c, phase, 0, i === 7)),
  ...cycle('shade', 8, [-76, -144, 132, 160], shade),
  ...cycle('firefly', 4, [-22, -24, 44, 38], firefly),
  ['eyes', [-32, -104, 78, 48, eyes]],
]);
