// The scenes of text. Each returns its per-frame update, as in scenes.js.

const SIZE = 1024;
export const DAMAGE = { fontFamily: 'Arial', fontSize: 24, fontWeight: 'bold' };
export const DAMAGE_COLORS = { fill: '#ffd700', stroke: '#802000', strokeWidth: 4 };
export const PARAGRAPH = { fontSize: 14, lineHeight: 18, width: 180, height: 200 };

function randomWord(random) {
  let word = '';
  for (let left = 4 + Math.floor(random() * 5); left > 0; left--)
    word += String.fromCharCode(97 + Math.floor(random() * 26));
  return word;
}

function damage(engine, { count, random }) {
  const spawn = () =>
    engine.addDamage(
      String(1 + Math.floor(random() * 9999)),
      Math.floor(random() * (SIZE - 60)),
      60 + Math.floor(random() * (SIZE - 90)),
    );
  const numbers = Array.from({ length: count }, spawn);
  let oldest = 0;
  return () => {
    for (let i = 0; i < count / 30; i++, oldest = (oldest + 1) % count) {
      numbers[oldest].destroy();
      numbers[oldest] = spawn();
    }
    for (let i = 0; i < count; i++) numbers[i].y -= 2;
  };
}

// Ten times the labels lie ten deep, so that all are in view.
function words(engine, { count, random }) {
  const phrase = () => `${randomWord(random)} ${randomWord(random)}`;
  const parent = engine.addGroup(0, 0);
  const labels = Array.from({ length: count }, (_, i) =>
    engine.addLabel(phrase(), 4 + 102 * (i % 10), 4 + 25 * (Math.floor(i / 10) % 40), parent),
  );
  let frame = 0;
  return () => {
    for (let i = frame++ % 10; i < count; i += 10) labels[i].text = phrase();
  };
}

/** Each has 30 of 2,000 words. Some are bold, some red and some italic. */
function paragraphMaker(engine, { count, random }) {
  const vocabulary = Array.from({ length: 2000 }, () => randomWord(random));
  const word = () => {
    const tag = ['b', 'red', 'i'][Math.floor(random() * 20)];
    const text = vocabulary[Math.floor(random() * vocabulary.length)];
    return tag ? `<${tag}>${text}</${tag}>` : text;
  };
  const side = Math.ceil(Math.sqrt(count));
  const place = (i, step) => (i - (side >> 1)) * step;
  return (board) => {
    for (let i = 0; i < count; i++) {
      const markup = Array.from({ length: 30 }, word).join(' ');
      const x = place(i % side, PARAGRAPH.width + 20);
      engine.addParagraph(markup, x, place(Math.floor(i / side), PARAGRAPH.height), board);
    }
  };
}

function paragraphs(engine, data) {
  const fill = paragraphMaker(engine, data);
  let board;
  return () => {
    if (board) engine.destroyGroup(board);
    fill((board = engine.addGroup(SIZE / 2, SIZE / 2)));
  };
}

// From 1× out to where all are in view, and back.
function reading(engine, data) {
  const board = engine.addGroup(SIZE / 2, SIZE / 2);
  paragraphMaker(engine, data)(board);
  let frame = 0;
  return () => engine.setScale(board, 0.05 ** (1 - Math.abs((frame++ % 90) / 45 - 1)));
}

// Each engine draws letters in its own way, so the pictures agree only in their mean levels.
const TEXT = { comparesMeans: true, samePicture: 5, warmUp: 100, rounds: 12 };
const RICH = {
  ...TEXT,
  count: 5000,
  peers: ['pixi'],
  allocates: true,
  growth: { size: 4, time: 4.8 },
};

export const TEXT_SCENES = {
  damage: { ...TEXT, build: damage, count: 300, target: 3, allocates: true },
  words: { ...TEXT, build: words, count: 400, target: 2 },
  paragraphs: {
    ...RICH,
    build: paragraphs,
    target: 3,
    warmUp: 1,
    rounds: 5,
    isSlow: true,
    isNew: true,
  },
  reading: { ...RICH, build: reading, warmUp: 90, rounds: 6, averages: true, isNew: true },
};
