import { loadAtlas, loadModel, Sprite } from 'quadrille';
import { createWorkerRenderer } from 'quadrille/worker';

createWorkerRenderer().then(async (renderer) => {
  const atlas = await loadAtlas('/atlas.plist');
  renderer.scene.addChild(new Sprite({ texture: atlas.get('blue') }));
  for (const [name, x] of Object.entries({ draco: 40, meshopt: 56 })) {
    Object.assign(renderer.scene.addChild(await loadModel(`/${name}.gltf`)), { x, scale: 6 });
  }
  const { data } = renderer.readPixels();
  postMessage([0, 40, 56].map((x) => data.slice(4 * x, 4 * x + 4).join()).join(' '));
});
