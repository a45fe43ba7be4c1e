// The script of the bundlers suite's app of quadrille/lite. It reports in the page's title.
import {
  ClippingNode,
  createRenderer,
  loadAll,
  loadScene,
  saveScene,
  Sprite,
} from 'quadrille/lite';

const refusal = (loading) => loading.catch(({ code, message }) => `${code}: ${message}`);

async function draw() {
  const renderer = await createRenderer({ width: 16, height: 1, autoStart: false });
  const { atlas } = await loadAll({ atlas: 'atlas.plist' });
  const clip = new ClippingNode({ rect: { width: 8, height: 1 } });
  clip.addChild(new Sprite({ name: 'kept', texture: atlas.get('blue'), width: 16, height: 8 }));
  const saved = saveScene(clip);
  renderer.scene.addChild(await loadScene(saved));
  const { data } = renderer.readPixels();
  return {
    pixels: [4, 12].map((x) => data.slice(4 * x, 4 * x + 4).join()),
    picked: [4, 12].map((x) => renderer.pick(x, 0.5)?.name ?? null),
    refusals: [
      await refusal(loadScene({ ...saved, nodes: [...saved.nodes, { type: 'Label', parent: 0 }] })),
      await refusal(loadAll({ level: 'level.tmx' })),
    ],
  };
}

draw()
  .catch(String)
  .then((result) => (document.title = JSON.stringify(result)));
