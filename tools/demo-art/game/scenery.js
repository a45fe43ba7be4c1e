// What stands on the island, with its foot at the origin. The game's lights darken it to night.
import { at, flower, halo, line, oval, ramp, seeded, shadow, shape, TAU } from './brush.js';

const LEAF = 'M-11 0Q0-10 11 0 0 10-11 0Z';
const ROSE = ['#7d2467', '#b83a7e', '#ee639b', '#ff9dc0', '#ffd9e6'];
const JADE = ['#0d4457', '#11646a', '#1b8c7c', '#3cba94', '#93ecbb'];
const IRIS = ['#35287f', '#5140b4', '#7a68e2', '#a99bff', '#ded6ff'];
const STONE = ['#d5d0ec', '#9f98c8', '#686297'];

/** A mound of leaves, in tones from the darkest, that catches the moon from its upper left. */
function foliage(c, [x, y, radius], tones, random) {
  shape(c, oval(x, y, radius * 0.95, radius * 0.74), tones[0]);
  tones.forEach((tone, layer) => {
    const reach = radius * (1 - 0.15 * layer);
    for (let i = 0; i < (reach * reach) / (22 + 9 * layer); i++) {
      const [turn, far] = [TAU * random(), reach * Math.sqrt(random())];
      const place = {
        x: x + far * Math.cos(turn) - layer * radius * 0.05,
        y: y + 0.76 * far * Math.sin(turn) - layer * radius * 0.095,
        turn: turn + random(),
        scale: 1.1 - 0.1 * layer,
      };
      at(c, place, () => shape(c, LEAF, tone));
    }
  });
}

function tree(c, tones, seed, hangs = false) {
  const random = seeded(seed);
  shadow(c, 125);
  const bark = ramp(c, [-18, 0], [20, 0], ['#8a6080', '#5a3a66', '#38244f']);
  shape(c, 'M-32 4Q-10-10-14-50T-8-150H14Q4-100 12-56T34 4Q14 0 8 9-4 1-32 4Z', bark);
  line(c, 'M-6-72Q-30-92-62-130M6-84Q36-100 60-136', '#4d3160', 11);
  const mounds = [
    [0, -238, 62],
    [-58, -205, 56],
    [62, -200, 56],
    [-88, -150, 46],
    [92, -146, 44],
    [2, -166, 60],
  ];
  for (const mound of mounds) foliage(c, mound, tones, random);
  for (let i = 0; hangs && i < 22; i++) {
    const [x, y] = [-122 + i * 11.5, -150 + 36 * random()];
    for (let n = 0, count = 4 + 5 * random(); n < count; n++) {
      const tone = tones[Math.min(4, 1 + (n >> 1))];
      shape(c, oval(x + 3 * random(), y + n * 8, 6 - n * 0.5, 6), tone);
    }
  }
}

function bush(c, tones, bloom, seed) {
  const random = seeded(seed);
  shadow(c, 72);
  foliage(c, [-24, -24, 32], tones, random);
  foliage(c, [20, -28, 38], tones, random);
  for (let i = 0; i < 9; i++) flower(c, i * 11 - 44, -16 - 36 * random(), 6.5, bloom);
}

function blades(c, count, height, tones, random) {
  return Array.from({ length: count }, (_, i) => {
    const lean = i / (count - 1) - 0.5;
    const [foot, x, y] = [lean * 26, lean * 62 + 8 * random(), -height * (0.55 + 0.45 * random())];
    const path = `M${foot - 3} 0Q${foot - 2} ${y * 0.7} ${x} ${y}
      Q${foot + 3} ${y * 0.6} ${foot + 3} 0`;
    shape(c, path, ramp(c, [0, 0], [0, y], tones));
    return [x, y];
  });
}

function flowers(c, color, seed) {
  shadow(c, 30);
  const tips = blades(c, 9, 50, ['#14666b', '#54cf9c'], seeded(seed));
  tips.forEach(([x, y], i) => i % 2 || flower(c, x, y, 8.5, color));
}

function reeds(c) {
  const tips = blades(c, 9, 96, ['#0f4c62', '#62d6a8'], seeded(8));
  tips.forEach(([x, y], i) => i % 3 === 1 && line(c, `M${x} ${y}l${x / 14}-14`, '#e0a060', 7));
}

function mushrooms(c) {
  shadow(c, 40);
  for (const [x, y, scale] of [
    [2, -3, 1],
    [-22, 3, 0.62],
    [22, 5, 0.5],
  ]) {
    at(c, { x, y, scale, turn: x / 110 }, () => {
      shape(c, 'M-6 0Q-2-16-4-30H4Q3-16 7 0 0 4-6 0Z', '#dcfff6');
      const cap = ramp(c, [0, -52], [0, -24], ['#b8fff0', '#3fe0d0', '#1d95c8']);
      shape(c, 'M-23-27C-22-58 22-58 23-27Q0-20-23-27Z', cap);
      shape(c, oval(-10, -36, 4, 3) + oval(4, -43, 3.5, 2.5) + oval(12, -33, 3), '#fff');
    });
  }
}

function rock(c) {
  shadow(c, 62);
  shape(c, 'M-44 0-38-32-14-54 20-50 40-26 46 2 8 10Z', ramp(c, [-30, -50], [30, 10], STONE));
  shape(c, 'M8 10 4-26 20-50 40-26 46 2Z', '#3f38785c');
  shape(c, 'M-38-32-14-54 20-50 13-38Q4-42-2-33-14-40-20-29-30-34-38-32Z', '#45b58c');
  shape(c, 'M26 10 32-8 48-12 58 2 52 12Z', ramp(c, [30, -12], [54, 12], STONE));
}

function lily(c, blooms) {
  for (const [x, y, scale, turn] of [
    [-12, -4, 1, 0.5],
    [32, 12, 0.6, 3],
  ]) {
    at(c, { x, y, scale, scaleY: 0.6 * scale }, () => {
      shape(c, oval(0, 7, 33), '#0c1d6055');
      c.rotate(turn);
      shape(c, 'M0 0 30-8A31 31 0 1 0 30 8Z', halo(c, 0, 0, 32, ['#6fdca4', '#27977f']));
    });
  }
  for (const turn of blooms ? [-1.3, 1.3, -0.7, 0.7, 0] : []) {
    const fill = ramp(c, [0, 0], [0, -26], ['#ff5f9b', '#fff0f6']);
    at(c, { x: -14, y: -4, turn }, () => shape(c, 'M0 2Q-13-12 0-27 13-12 0 2Z', fill));
  }
}

function shrine(c, isLit) {
  const stone = (half) => ramp(c, [-half, 0], [half, 0], STONE);
  const drum = (y, radius, height) => {
    const side = `M${-radius} ${y}v${height}
      a${radius} ${radius * 0.4} 0 0 0 ${2 * radius} 0v${-height}`;
    shape(c, side, ramp(c, [-radius, 0], [radius, 0], ['#9089bd', '#4f4981']));
    shape(c, oval(0, y, radius, radius * 0.4), stone(radius * 1.8));
  };
  shadow(c, 96);
  drum(-10, 62, 12);
  drum(-23, 41, 12);
  shape(c, 'M-21-24Q-10-52-16-84H16Q10-52 21-24 0-14-21-24Z', stone(20));
  line(c, 'M-13-58Q0-52 13-58', '#e8467f', 5);
  shape(c, 'M-4-54-8-34 0-38 7-33 4-54Z', '#ff6f9c');
  shape(c, 'M-20-78-42-92V-100H42V-92L20-78Z', stone(42));
  shape(c, 'M-31-100V-152H31V-100Z', stone(34));
  const inside = isLit ? ['#fff', '#ffe9a0', '#ff9d3c'] : ['#3a2f7c', '#1b1440'];
  shape(c, 'M-20-104V-128C-20-150 20-150 20-128V-104Z', halo(c, 0, -118, 30, inside));
  const roof = 'M-72-166Q-34-160-9-198H9Q34-160 72-166 66-146 44-146H-44Q-66-146-72-166Z';
  shape(c, roof, ramp(c, [-50, -190], [50, -140], ['#ff8fb4', '#d63f7e', '#7d2467']));
  line(c, 'M-5-192Q-14-164-28-149M5-192Q14-164 28-149M0-192V-149', '#7d246766', 2);
  line(c, 'M-72-166Q-66-146-44-146H44Q66-146 72-166M-10-198H10', '#ffd66b', 4);
  shape(c, 'M0-226Q18-204 0-199-18-204 0-226Z', '#ffd66b');
  for (const x of [-66, 66]) {
    line(c, `M${x}-154v14`, '#ffd66b', 1.5);
    shape(c, `M${x - 5}-128q0-13 5-13t5 13Z`, '#ffc145');
  }
}

/** Rings of flagstones, some of the outermost missing. */
function plaza(c) {
  const random = seeded(2);
  c.scale(1, 0.62);
  shape(c, oval(0, 0, 174), halo(c, 0, 0, 174, ['#3d5a70', '#3d5a70', '#3d5a70', '#3d5a7000']));
  for (const [radius, count] of [
    [68, 9],
    [104, 13],
    [140, 19],
  ]) {
    const half = Math.PI / count - 8 / radius;
    const arc = (r, side) => `${r * Math.cos(half)} ${side * r * Math.sin(half)}`;
    const [inner, outer] = [radius - 10, radius + 10];
    const slab = `M${arc(inner, -1)}A${inner} ${inner} 0 0 1 ${arc(inner, 1)}
      L${arc(outer, 1)}A${outer} ${outer} 0 0 0 ${arc(outer, -1)}Z`;
    for (let i = 0; i < count; i++) {
      if (radius > 120 && random() < 0.16) continue;
      const tone = ['#9790b4', '#a59cba', '#8a86ac'][Math.floor(3 * random())];
      ['#4a4a72', tone].forEach((fill, isTop) =>
        at(c, { y: isTop ? 0 : 5, turn: radius + (i * TAU) / count }, () => {
          shape(c, slab, fill);
          line(c, slab, fill, 10);
        }),
      );
    }
  }
}

const TREE = [-156, -304, 312, 352];
const BUSH = [-76, -76, 152, 104];
const CLUMP = [-48, -64, 96, 78];
const SHRINE = [-98, -230, 196, 268];
const LILY = [-50, -36, 106, 68];

/** For each frame: left, top, width, height and painter. */
export const SCENERY = {
  cherry: [...TREE, (c) => tree(c, ROSE, 1)],
  oak: [...TREE, (c) => tree(c, JADE, 2)],
  wisteria: [...TREE, (c) => tree(c, IRIS, 3, true)],
  'shrine/dark': [...SHRINE, (c) => shrine(c, false)],
  'shrine/lit': [...SHRINE, (c) => shrine(c, true)],
  briar: [...BUSH, (c) => bush(c, JADE, '#ff9dc0', 4)],
  heather: [...BUSH, (c) => bush(c, IRIS, '#fff', 5)],
  reeds: [-48, -118, 96, 124, reeds],
  rock: [-64, -58, 128, 84, rock],
  poppies: [...CLUMP, (c) => flowers(c, '#ff7fae', 6)],
  daisies: [...CLUMP, (c) => flowers(c, '#fff6e0', 7)],
  violets: [...CLUMP, (c) => flowers(c, '#b7a8ff', 9)],
  grass: [...CLUMP, (c) => blades(c, 8, 42, ['#23857a', '#6fdca4'], seeded(3))],
  mushrooms: [-44, -60, 88, 78, mushrooms],
  pads: [...LILY, (c) => lily(c, false)],
  plaza: [-176, -112, 352, 228, plaza],
  lily: [...LILY, (c) => lily(c, true)],
};
