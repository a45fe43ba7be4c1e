// An app with Spine figures, for the page and for a worker. It reports what it drew.
import { createRenderer, loadScene, saveScene } from 'quadrille';
import { BakedSpine, loadSpine, Spine } from 'quadrille/spine';

async function draw() {
  const canvas = new OffscreenCanvas(64, 32);
  const renderer = await createRenderer({ canvas, autoStart: false });
  const fox = { data: await loadSpine('/fox.json'), skin: 'jade', y: 32, scale: 0.15 };
  const hero = renderer.scene.addChild(new Spine({ ...fox, x: 16, animation: 'idle' }));
  const baked = new BakedSpine({ ...fox, x: 48, animation: 'idle' });
  const copy = renderer.scene.addChild(await loadScene(saveScene(baked)));
  renderer.advance(0.1);
  const { data } = renderer.readPixels();
  const isDrawn = (x) => data[4 * (17 * 64 + x) + 3] === 255;
  return [renderer.pick(16, 17) === hero, renderer.pick(48, 17) === copy, isDrawn(16), isDrawn(48)];
}

draw()
  .catch(String)
  .then((result) => {
    if (globalThis.document) document.title = result;
    else postMessage(result);
  });
