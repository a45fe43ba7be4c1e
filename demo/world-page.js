import { Camera, DrawNode, loadAtlas } from 'quadrille';
import { chartGarden, EXTENT, plantGarden } from './garden.js';
import { onDrag, runPage, showCounts } from './page.js';

// The bits of the culling masks. Each camera sees one.
const [GARDEN, CHART] = [1, 2];
const MAP = 200;

runPage(async (renderer) => {
  const { scene, camera } = renderer;
  const atlas = await loadAtlas('art/storm.json', { mipmaps: true });
  scene.addChild(plantGarden(atlas, { cullingMask: GARDEN }));
  scene.addChild(chartGarden({ cullingMask: CHART }));
  const marker = scene.addChild(new DrawNode({ cullingMask: CHART }));
  camera.cullingMask = GARDEN;
  const minimap = renderer.addCamera(
    new Camera({ cullingMask: CHART, depth: 1, zoom: MAP / (EXTENT + 600), background: '#080718' }),
  );

  const centre = { x: EXTENT / 2, y: EXTENT / 2 };
  const follow = () => {
    for (const axis of ['x', 'y'])
      marker[axis] = centre[axis] = Math.max(0, Math.min(EXTENT, centre[axis]));
    camera.centerOn(centre);
  };
  const fit = () => {
    minimap.viewport = { x: renderer.width - MAP - 22, y: 22, width: MAP, height: MAP };
    minimap.centerOn(EXTENT / 2, EXTENT / 2);
    const [width, height] = [renderer.width / camera.zoom, renderer.height / camera.zoom];
    marker
      .clear()
      .rect(-width / 2, -height / 2, width, height)
      .fill('#fff4')
      .stroke({ color: 'white', width: 2 / minimap.zoom });
    follow();
  };
  fit();
  renderer.on('resize', fit);

  let drifting = true;
  renderer.onFrame((seconds) => {
    if (!drifting) return;
    centre.x = (centre.x + 70 * seconds) % EXTENT;
    centre.y = (centre.y + 30 * seconds) % EXTENT;
    follow();
  });
  const drag = (x, y, previousX, previousY) => {
    const map = minimap.viewport;
    const [from, to] = [camera.screenToWorld(previousX, previousY), camera.screenToWorld(x, y)];
    const onMap = x > map.x && y < map.y + MAP;
    Object.assign(
      centre,
      onMap
        ? minimap.screenToWorld(x, y)
        : { x: centre.x + from.x - to.x, y: centre.y + from.y - to.y },
    );
    follow();
  };
  onDrag(renderer, drag, () => (drifting = false));
  const zoom = (event) => {
    camera.zoom = Math.max(0.1, Math.min(3, camera.zoom * Math.exp(-event.deltaY / 600)));
    fit();
  };
  renderer.canvas.addEventListener('wheel', zoom, { passive: true });
  const turn = document.querySelector('#turn');
  turn.addEventListener('input', () => (camera.rotation = marker.rotation = turn.valueAsNumber));
  showCounts(renderer);
});
