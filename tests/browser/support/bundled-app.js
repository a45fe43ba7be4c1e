// The script of the bundlers suite's apps. It draws with all the wasm files and with parts that are
// fetched on demand, and reports in the page's title.
import { createRenderer, loadAtlas, loadModel, loadParticles } from 'quadrille';
import { ParticleSystem, Sprite } from 'quadrille';
import { inspect } from 'quadrille/inspector';

async function draw() {
  const [renderer, atlas, config, ...models] = await Promise.all([
    createRenderer({ width: 64, height: 16, autoStart: false }),
    loadAtlas('atlas.plist'),
    loadParticles('emitter.plist'),
    loadModel('draco.gltf'),
    loadModel('meshopt.gltf'),
  ]);
  const { scene } = renderer;
  scene.addChild(new Sprite({ texture: atlas.get('blue'), scale: 12 }));
  scene.addChild(new ParticleSystem({ config, x: 24, y: 8 })).burst(1);
  models.forEach((model, i) =>
    Object.assign(scene.addChild(model), { x: 40 + 16 * i, y: 8, scale: 6 }),
  );
  // It fails if it was given a copy of the library to itself.
  inspect(renderer).destroy();
  const { data } = renderer.readPixels();
  const pixel = (x) => data.slice((8 * 64 + x) * 4, (8 * 64 + x + 1) * 4).join();
  return [8, 15, 24, 40, 56].map(pixel).join(' ');
}

draw()
  .catch(String)
  .then((result) => (document.title = result));
