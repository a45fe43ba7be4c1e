// SVG files as vectors in each engine. The files keep to what PixiJS's parser reads.
import { FEATURE_SIZE } from './feature-scenes.js';

const file = (side, content) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}" viewBox="0 0 ${side} ${side}">${content}</svg>`;
const line = (color) =>
  `fill="none" stroke="${color}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"`;

// A heart, a bell, a magnifier and a shield: two as fills and two as strokes, as icon sets have them.
const ICONS = [
  '<path fill="#ff6f9c" d="M12 21C5 16 2 12.5 2 8.5C2 5.5 4.5 3 7.5 3C9.5 3 11 4 12 5.5C13 4 14.5 3 16.5 3C19.5 3 22 5.5 22 8.5C22 12.5 19 16 12 21Z"/>',
  `<path ${line('#ffc145')} d="M4 17C6 15 6 13 6 9C6 5 9 3 12 3C15 3 18 5 18 9C18 13 18 15 20 17Z"/><path ${line('#ffc145')} d="M10 20C11 21.5 13 21.5 14 20"/>`,
  `<circle ${line('#3fe0b0')} cx="10" cy="10" r="7"/><path ${line('#3fe0b0')} d="M15 15L21 21"/>`,
  '<path fill="#8f8cff" d="M12 2C15 4 18 5 21 5C21 14 18 19 12 22C6 19 3 14 3 5C6 5 9 4 12 2Z"/><path fill="#ffffff" d="M7 12L11 16L17 9L15.5 7.5L11 13L8.5 10.5Z"/>',
].map((content) => `data:image/svg+xml,${encodeURIComponent(file(24, content))}`);

async function icons(engine, { count, random }) {
  const add = await engine.features.icons(ICONS);
  const nodes = Array.from({ length: count }, (_, i) => add(i % ICONS.length));
  const room = FEATURE_SIZE - 24;
  const starts = Int32Array.from({ length: 2 * count }, () => random() * room);
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < count; i++) {
      nodes[i].x = (starts[2 * i] + frame) % room;
      nodes[i].y = (starts[2 * i + 1] + 2 * frame) % room;
    }
  };
}

export const SVG_SCENES = {
  icons: {
    build: icons,
    count: 2000,
    target: 4,
    maxDraws: 1,
    peers: ['pixi'],
    comparesMeans: true,
    isNew: true,
    growth: { size: 4, time: 4.8 },
  },
};

/** Blots of 40 curves each, as in a traced picture, until the file has so many bytes. */
export function largeSvg(bytes) {
  let seed = 1;
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  let content = '';
  while (content.length < bytes) {
    const [x, y, radius] = [56 + 400 * random(), 56 + 400 * random(), 10 + 35 * random()];
    const points = Array.from({ length: 120 }, (_, i) => {
      const [angle, away] = [(Math.PI * i) / 60, radius * (1 + 0.2 * random())];
      return `${(x + away * Math.cos(angle)).toFixed(2)},${(y + away * Math.sin(angle)).toFixed(2)}`;
    });
    const color = Math.floor(0x100000 + 0xefffff * random()).toString(16);
    content += `<path fill="#${color}" d="M${points.at(-1)}C${points.join(' ')}Z"/>\n`;
  }
  return file(512, content);
}
