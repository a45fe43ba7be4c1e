import { loadAtlas, Sprite } from 'quadrille';
import { createWorkerRenderer } from 'quadrille/worker';

createWorkerRenderer().then(async (renderer) => {
  const atlas = await loadAtlas('/atlas.plist');
  renderer.scene.addChild(new Sprite({ texture: atlas.get('blue') }));
  postMessage(renderer.readPixels().data.slice(0, 4).join());
});
