import { DrawNode, Geometry, Light, loadAll, Mesh, Node, Sprite } from 'quadrille';
import { Card } from './card.js';
import { layOut, PALETTES, runPage, seeded, showCounts } from './page.js';

const DRAG_PER_RADIAN = 150;

function paintBackdrop(atlas) {
  const backdrop = new DrawNode({ globalZOrder: -1 });
  const stops = ['#ffd9a0', '#ff6f9c', '#4b3bbd'];
  backdrop.circle(0, -40, 270).fill({ type: 'radial', x: 0, y: 60, radius: 380, stops });
  const random = seeded(4);
  for (let i = 0; i < 44; i++) {
    const angle = (i / 44) * 2 * Math.PI;
    const texture = atlas.get(`${Object.keys(PALETTES)[i % 4]}/${i % 3 ? 'leaf' : 'blossom'}`);
    const place = { x: 272 * Math.cos(angle), y: 272 * Math.sin(angle) - 40 };
    backdrop.addChild(
      new Sprite({ texture, ...place, rotation: angle + random(), scale: 0.6 + 0.4 * random() }),
    );
  }
  return backdrop;
}

export const started = runPage(
  async (renderer) => {
    const { scene, camera } = renderer;
    const [dancer, atlas] = await loadAll(['art/dancer.glb', 'art/storm.json']);
    const show = scene.addChild(new Node());
    show.addChild(paintBackdrop(atlas));

    const stage = show.addChild(new Node({ y: 125, rotationX: 0.12 }));
    const floor = {
      geometry: Geometry.cylinder(230, 22),
      material: { color: '#b9a6e0', roughness: 0.9 },
    };
    stage.addChild(new Mesh({ ...floor, y: 11, castShadow: false }));
    const ball = Geometry.sphere(13);
    for (let i = 0; i < 14; i++) {
      const [x, z] = [Math.sin, Math.cos].map((wave) => 208 * wave(((i + 0.5) / 14) * 2 * Math.PI));
      const tint = Object.values(PALETTES)[i % 4];
      stage.addChild(
        new Mesh({ geometry: ball, material: { roughness: 0.3 }, tint, x, y: -13, z }),
      );
    }
    stage.addChild(Object.assign(dancer, { scale: 200 }));
    show.addChild(new Light({ type: 'ambient', color: '#c9b8ff', intensity: 0.55 }));
    show.addChild(
      new Light({ direction: [1, 1.9, 0.7], color: '#fff1d6', intensity: 1.1, shadows: true }),
    );
    show.addChild(
      new Light({
        type: 'point',
        x: 260,
        y: -160,
        z: -60,
        color: '#3fe0b0',
        intensity: 0.5,
        range: 700,
      }),
    );

    const cards = dancer.animations.map((text, i) => {
      const [palette, color] = Object.entries(PALETTES)[i];
      const texture = atlas.get(`${palette}/${['leaf', 'blossom', 'moth'][i]}`);
      return show.addChild(
        new Card({ text, texture, color, x: 135 * (i - 1), y: 245, angle: 5 * (i - 1) }),
      );
    });
    let [chosen, left] = [-1, 0];
    const choose = (index) => {
      [chosen, left] = [index, 4];
      dancer.play(dancer.animations[index], { fade: 0.5 });
      cards.forEach((card, i) => card.turnTo(i === index));
    };
    renderer.onFrame((seconds) => {
      if ((left -= seconds) < 0) choose((chosen + 1) % cards.length);
      for (const card of cards) card.step(seconds, camera);
    });

    cards.forEach((card, i) => {
      Object.assign(card, { cursor: 'pointer', accessibleLabel: dancer.animations[i] });
      card.on('pointerdown', (event) => event.stopPropagation());
      card.on('click', () => choose(i));
    });
    let grip = 0;
    scene.on('pointerdown', ({ pointerId, isPrimary, x }) => {
      if (!isPrimary) return;
      scene.setPointerCapture(pointerId);
      grip = stage.rotationY + x / DRAG_PER_RADIAN;
    });
    scene.on('pointermove', ({ pointerId, x }) => {
      if (scene.hasPointerCapture(pointerId)) stage.rotationY = grip - x / DRAG_PER_RADIAN;
    });
    layOut(renderer, ({ width, height }) => {
      Object.assign(show, {
        x: width / 2,
        y: height / 2 + 8,
        scale: Math.min(width / 640, height / 720),
      });
    });
    showCounts(renderer);
    return stage;
  },
  { antialias: true },
);
