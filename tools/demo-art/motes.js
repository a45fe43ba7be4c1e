// White shapes for particles to tint. Each painter draws around the origin, within 30 pixels.
import { gradient } from './paint.js';

function glow(c, x = 0, y = 0, radius = 30, colors = ['#fff', '#fff8', '#fff2', '#fff0']) {
  c.fillStyle = gradient(c.createRadialGradient(x, y, 0, x, y, radius), colors);
  c.fillRect(-32, -32, 64, 64);
}

const PAINTERS = {
  glow,
  puff(c) {
    for (let i = 0; i < 7; i++) {
      glow(c, 13 * Math.cos(i * 0.9), 12 * Math.sin(i * 0.9), 13 + (i % 3) * 2, [
        '#fffa',
        '#fff7',
        '#fff0',
      ]);
    }
  },
  star(c) {
    glow(c, 0, 0, 16);
    c.fillStyle = '#fff';
    c.fill(new Path2D('M0-30Q4-4 30 0 4 4 0 30-4 4-30 0-4-4 0-30Z'));
  },
  streak(c) {
    c.fillStyle = gradient(c.createLinearGradient(-30, 0, 30, 0), ['#fff0', '#fff']);
    c.fill(new Path2D('M-30 0 24-5A5 5 0 0 1 24 5Z'));
  },
  ring(c) {
    glow(c, 0, 0, 30, ['#fff0', '#fff0', '#fff1', '#fff1', '#fff2', '#fff4', '#fffd', '#fff0']);
    glow(c, -9, -10, 8);
  },
};

export function paintAtlas() {
  const painters = Object.entries(PAINTERS);
  const canvas = Object.assign(document.createElement('canvas'), {
    width: 64 * painters.length,
    height: 64,
  });
  const context = canvas.getContext('2d');
  const frames = painters.map(([filename, paint], i) => {
    context.setTransform(1, 0, 0, 1, 64 * i + 32, 32);
    paint(context);
    return { filename, frame: { x: 64 * i, y: 0, w: 64, h: 64 } };
  });
  return { image: canvas.toDataURL(), atlas: { frames, meta: { image: 'motes.png' } } };
}
