import { Camera, DrawNode, loadAtlas, PanZoom } from 'quadrille';
import { chartGarden, EXTENT, plantGarden } from './garden.js';
import { layOut, runPage, showCounts } from './page.js';

// The bits of the culling masks. Each camera sees one.
const [GARDEN, CHART] = [1, 2];

export const started = runPage(async (renderer) => {
  const { scene, camera } = renderer;
  const atlas = await loadAtlas('art/storm.json', { mipmaps: true });
  scene.addChild(plantGarden(atlas, { cullingMask: GARDEN }));
  const whole = { x: 0, y: 0, width: EXTENT, height: EXTENT };
  const chart = scene.addChild(
    chartGarden({ cullingMask: CHART, cursor: 'pointer', hitArea: whole }),
  );
  const marker = scene.addChild(new DrawNode({ cullingMask: CHART }));
  camera.cullingMask = GARDEN;
  const minimap = renderer.addCamera(
    new Camera({ cullingMask: CHART, depth: 1, background: '#080718' }),
  );

  const panZoom = new PanZoom(renderer, { minZoom: 0.1, maxZoom: 3, bounds: whole });
  const placeMarker = () => {
    const { x, y } = camera.screenToWorld(renderer.width / 2, renderer.height / 2);
    Object.assign(marker, { x, y, rotation: camera.rotation });
  };
  const outlineView = () => {
    const [width, height] = [renderer.width / camera.zoom, renderer.height / camera.zoom];
    marker
      .clear()
      .rect(-width / 2, -height / 2, width, height)
      .fill('#fff4')
      .stroke({ color: 'white', width: 2, space: 'screen' });
    placeMarker();
  };
  camera.centerOn(EXTENT / 2, EXTENT / 2);
  layOut(renderer, ({ width, height }) => {
    const side = Math.round(Math.min(200, width / 3, height / 3));
    minimap.viewport = { x: width - side - 16, y: 16, width: side, height: side };
    minimap.fit(whole, { padding: 5 });
    outlineView();
  });

  let time = 0;
  const stopDrifting = renderer.onFrame((seconds) => {
    time += seconds;
    camera.centerOn(
      EXTENT / 2 + 3000 * Math.sin(time / 43),
      EXTENT / 2 + 3000 * Math.sin(time / 100),
    );
    placeMarker();
  });
  panZoom.on('change', stopDrifting);
  panZoom.on('change', outlineView);

  // The chart is hit through the minimap, so the event's point in the world is by that camera.
  const jump = ({ world }) => panZoom.move(() => camera.centerOn(world));
  chart.on('pointerdown', (event) => {
    chart.setPointerCapture(event.pointerId);
    jump(event);
  });
  chart.on('pointermove', (event) => chart.hasPointerCapture(event.pointerId) && jump(event));
  const turn = document.querySelector('#turn');
  turn.addEventListener('input', () => panZoom.move(() => (camera.rotation = turn.valueAsNumber)));
  showCounts(renderer);
  return renderer;
});
