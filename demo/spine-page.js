import { loadAtlas, Node, Sprite } from 'quadrille';
import { BakedSpine, loadSpine, Spine } from 'quadrille/spine';
import { layOut, runPage, seeded, show, showCounts } from './page.js';

const COATS = ['jade', 'rose', 'iris'];
const [WIDTH, HEIGHT] = [900, 560];
const PACE = 150;

/** Rows that go from small at the back to large at the front. */
function fillCrowd(crowd, data, count) {
  const random = seeded(3);
  const size = 2.2 / Math.sqrt(count);
  for (const walker of crowd.children) walker.destroy();
  for (let i = 0; i < count; i++) {
    const depth = i / count;
    const walker = new BakedSpine({
      data,
      skin: COATS[i % COATS.length],
      animation: random() < 0.7 ? 'walk' : 'run',
      time: random(),
      x: ((i * 0.618) % 1) * WIDTH,
      y: 110 + 210 * depth,
      scale: size * (0.8 + 0.5 * depth),
      tint: 0xb8b4d8,
    });
    crowd.addChild(walker);
  }
}

function addHero(stage, data, flower) {
  const hero = stage.addChild(new Spine({ data, skin: COATS[0], x: 120, y: 520, scale: 1.2 }));
  hero.fade = 0.25;
  hero.attach('near-hand', new Sprite({ texture: flower, anchor: 0.5, scale: 0.55, x: 8 }));
  let steps = 0;
  hero.on('event', ({ name }) => name === 'step' && show('steps', ++steps));
  hero.on('complete', ({ track }) => hero.clearTrack(track));
  return hero;
}

runPage(
  async (renderer) => {
    const [data, atlas] = await Promise.all([
      loadSpine('art/fox.json'),
      loadAtlas('art/storm.json'),
    ]);
    const hitArea = { x: -WIDTH, y: -HEIGHT, width: 3 * WIDTH, height: 3 * HEIGHT };
    const stage = renderer.scene.addChild(new Node({ hitArea }));
    const crowd = stage.addChild(new Node());
    fillCrowd(crowd, data, 30);
    const hero = addHero(stage, data, atlas.get('rose/blossom'));

    let goal = WIDTH / 2;
    stage.on('pointerdown', (event) => (goal = stage.toLocal(event).x));
    renderer.onFrame((seconds) => {
      const way = goal - hero.x;
      hero.animation = Math.abs(way) > 1 ? 'walk' : 'idle';
      if (Math.abs(way) > 1) hero.scaleX = Math.sign(way) * hero.scaleY;
      hero.x += Math.sign(way) * Math.min(Math.abs(way), PACE * seconds);
      for (const walker of crowd.children) {
        const pace = walker.animation === 'run' ? 220 : 90;
        walker.x = (walker.x + pace * walker.scale * seconds) % WIDTH;
      }
    });

    const on = (id, type, listener) => document.getElementById(id).addEventListener(type, listener);
    on('wave', 'click', () => hero.play('wave', { track: 1, loop: false }));
    on('coat', 'click', () => (hero.skin = COATS[(COATS.indexOf(hero.skin) + 1) % COATS.length]));
    on('crowd', 'change', ({ target }) => fillCrowd(crowd, data, target.checked ? 2000 : 30));
    layOut(renderer, ({ width, height }) => {
      const scale = Math.min(width / (WIDTH - 120), height / HEIGHT);
      const [x, y] = [(width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2];
      Object.assign(stage, { x, y, scale });
    });
    showCounts(renderer);
  },
  // On an opaque canvas, the lanterns' additive glow needs no draw call of its own.
  { background: '#36416f' },
);
