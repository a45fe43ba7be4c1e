import { loadAll, PanZoom, ParticleSystem } from 'quadrille';
import { fire, smoke } from './emitters.js';
import { createForester } from './forester.js';
import { runPage, show, showCounts } from './page.js';

export const started = runPage(async (renderer) => {
  const { scene, camera } = renderer;
  const [map, art] = await loadAll(['art/island.tmj', 'art/motes.json']);
  scene.addChild(map);
  renderer.background = map.backgroundColor;
  const { x, y, layer } = map.getObject('camp');
  for (const config of [smoke(art), fire(art)]) {
    layer.addChild(new ParticleSystem({ config, x, y, scale: 0.25 })).advance(3);
  }

  camera.zoom = 2;
  camera.centerOn(x, y);
  let time = 0;
  const stopDrifting = renderer.onFrame((seconds) => {
    time += seconds;
    camera.centerOn(x + 900 * Math.sin(time / 40), y + 500 * Math.sin(time / 25));
  });
  new PanZoom(renderer, { minZoom: 0.1, maxZoom: 32, bounds: map }).on('change', stopDrifting);

  map.on('pointermove', ({ world }) =>
    show('cell', Object.values(map.worldToTile(world)).join(', ')),
  );
  const tend = await createForester(map);
  map.on('click', ({ world }) => tend(world));
  showCounts(renderer);
  return { renderer, map };
});
