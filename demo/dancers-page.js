import { DrawNode, loadAtlas, MotionStreak, Node, Sprite } from 'quadrille';
import { Dancer } from './dancer.js';
import { layOut, PALETTES, runPage, showCounts } from './page.js';

const SKINS = Object.keys(PALETTES);

runPage(async (renderer) => {
  const atlas = await loadAtlas('art/stage.json', { mipmaps: true });
  const stage = renderer.scene.addChild(new Node());
  stage.addChild(
    new Sprite({
      texture: atlas.get('gold/panel'),
      mode: 'sliced',
      width: 440,
      height: 250,
      y: -8,
    }),
  );
  const light = { type: 'radial', x: 0, y: 0, radius: 205, stops: ['#8f8cffaa', '#8f8cff00'] };
  stage.addChild(new DrawNode({ y: 68, scaleY: 0.22 }).circle(0, 0, 205).fill(light));

  const floor = stage.addChild(new Node());
  const dancers = SKINS.map(() => floor.addChild(new Dancer()));
  const streaks = dancers.map(({ grip }) =>
    grip.addChild(new MotionStreak({ y: 17, width: 5, fadeTime: 0.8, space: stage })),
  );
  let turn = 0;
  const dress = () => {
    dancers.forEach((dancer, i) => {
      const skin = SKINS[(i + turn) % SKINS.length];
      dancer.wear(atlas, skin);
      streaks[i].tint = PALETTES[skin];
    });
    turn++;
  };
  dress();
  document.querySelector('#change').addEventListener('click', dress);

  let time = 1;
  renderer.onFrame((seconds) => {
    time += seconds;
    dancers.forEach((dancer, i) => {
      const angle = time * 0.35 + (i * Math.PI) / 2;
      dancer.x = 140 * Math.cos(angle);
      dancer.localZOrder = dancer.y = 68 + 22 * Math.sin(angle);
      dancer.scale = 1 + 0.14 * Math.sin(angle);
      dancer.pose(time * 3.2 + i * Math.PI);
    });
  });
  layOut(renderer, ({ width, height }) => {
    Object.assign(stage, {
      x: width / 2,
      y: height / 2,
      scale: Math.min(width / 470, height / 290),
    });
  });
  showCounts(renderer);
});
