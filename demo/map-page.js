import { loadAll, ParticleSystem } from 'quadrille';
import { fire, smoke } from './emitters.js';
import { panAndZoom, runPage, show, showCounts } from './page.js';

runPage(async (renderer) => {
  const { scene, camera, canvas } = renderer;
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
  panAndZoom(renderer, stopDrifting);

  const cellAt = (event) => map.worldToTile(camera.screenToWorld(event.offsetX, event.offsetY));
  canvas.addEventListener('pointermove', (event) =>
    show('cell', Object.values(cellAt(event)).join(', ')),
  );
  canvas.addEventListener('dblclick', (event) => {
    const { column, row } = cellAt(event);
    const things = map.getLayer('Things');
    if (!map.getLayer('Grass').getTile(column, row)) return;
    things.setTile(column, row, things.getTile(column, row) ? 0 : map.tilesets[1].firstGid + 1);
  });
  showCounts(renderer);
});
