import { Camera, DrawNode, loadAtlas } from 'quadrille';
import { chartGarden, EXTENT, plantGarden } from './garden.js';
import { onDrag, panAndZoom } from './gestures.js';
import { layOut, runPage, showCounts } from './page.js';

// The bits of the culling masks. Each camera sees one.
const [GARDEN, CHART] = [1, 2];

runPage(async (renderer) => {
  const { scene, camera } = renderer;
  const atlas = await loadAtlas('art/storm.json', { mipmaps: true });
  scene.addChild(plantGarden(atlas, { cullingMask: GARDEN }));
  const hitArea = { x: 0, y: 0, width: EXTENT, height: EXTENT };
  const chart = scene.addChild(chartGarden({ cullingMask: CHART, cursor: 'pointer', hitArea }));
  const marker = scene.addChild(new DrawNode({ cullingMask: CHART }));
  camera.cullingMask = GARDEN;
  const minimap = renderer.addCamera(
    new Camera({ cullingMask: CHART, depth: 1, background: '#080718' }),
  );

  const lookAt = (x, y) => {
    marker.x = Math.max(0, Math.min(EXTENT, x));
    marker.y = Math.max(0, Math.min(EXTENT, y));
    camera.centerOn(marker);
  };
  const outlineView = () => {
    const [width, height] = [renderer.width / camera.zoom, renderer.height / camera.zoom];
    marker
      .clear()
      .rect(-width / 2, -height / 2, width, height)
      .fill('#fff4')
      .stroke({ color: 'white', width: 2, space: 'screen' });
  };
  lookAt(EXTENT / 2, EXTENT / 2);
  layOut(renderer, ({ width, height }) => {
    const side = Math.round(Math.min(200, width / 3, height / 3));
    minimap.viewport = { x: width - side - 16, y: 16, width: side, height: side };
    minimap.zoom = side / (EXTENT + 600);
    minimap.centerOn(EXTENT / 2, EXTENT / 2);
    camera.centerOn(marker);
    outlineView();
  });

  const stopDrifting = renderer.onFrame((seconds) =>
    lookAt((marker.x + 70 * seconds) % EXTENT, (marker.y + 30 * seconds) % EXTENT),
  );
  const onChange = () => {
    stopDrifting();
    const { x, y } = camera.screenToWorld(renderer.width / 2, renderer.height / 2);
    lookAt(x, y);
    outlineView();
  };
  panAndZoom(renderer, { least: 0.1, most: 3, onChange });
  // The chart is hit through the minimap, so the event's point in the world is by that camera.
  const jump = (event) => {
    event.stopPropagation();
    stopDrifting();
    lookAt(event.world.x, event.world.y);
  };
  chart.on('pointerdown', jump);
  onDrag(chart, jump);
  const turn = document.querySelector('#turn');
  turn.addEventListener('input', () => (camera.rotation = marker.rotation = turn.valueAsNumber));
  showCounts(renderer);
});
