// What the game's painters share. They take paths in SVG's syntax.
import { gradient } from '../paint.js';

export const TAU = 2 * Math.PI;
export const INK = '#1b1440';

export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function shape(c, path, fill) {
  c.fillStyle = fill;
  c.fill(new Path2D(path));
}

export function line(c, path, strokeStyle, lineWidth) {
  Object.assign(c, { strokeStyle, lineWidth, lineCap: 'round', lineJoin: 'round' });
  c.stroke(new Path2D(path));
}

export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0`;

export const ramp = (c, from, to, colors) =>
  gradient(c.createLinearGradient(...from, ...to), colors);

export const halo = (c, x, y, radius, colors) =>
  gradient(c.createRadialGradient(x, y, 0, x, y, radius), colors);

/** Calls `paint` with the origin moved, turned and scaled. */
export function at(c, { x = 0, y = 0, turn = 0, scale = 1, scaleY = scale }, paint) {
  c.save();
  c.translate(x, y);
  c.rotate(turn);
  c.scale(scale, scaleY);
  paint();
  c.restore();
}

export function shadow(c, radius) {
  const fill = halo(c, 0, 0, radius, ['#0a123880', '#0a123870', '#0a123850', '#0a123800']);
  at(c, { scaleY: 0.36 }, () => shape(c, oval(0, 0, radius), fill));
}

export function flower(c, x, y, radius, color, heart = '#ffe28a') {
  for (let i = 0; i < 5; i++) {
    const [dx, dy] = [Math.sin, Math.cos].map((wave) => 0.6 * radius * wave((i * TAU) / 5));
    shape(c, oval(x + dx, y - dy, 0.46 * radius), color);
  }
  shape(c, oval(x, y, 0.27 * radius), heart);
}
