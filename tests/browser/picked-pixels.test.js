// What `pick` names is what is drawn. It needs no pointer, so every browser runs it.
import { resultTest } from './support/harness.js';

resultTest(
  'pick names the node whose colour each pixel has, before and after a change',
  async () => {
    const renderer = await t.renderer({ width: 12, height: 2 });
    const { scene } = renderer;
    const red = t.box(scene, 'red', { x: 1, name: 'r' });
    t.box(scene, 'lime', { x: 3, name: 'g' });
    scene
      .addChild(new q.DrawNode({ name: 'b' }))
      .rect(8, 0, 3, 2)
      .fill('blue');
    const nameAt = (_, x) => renderer.pick(x + 0.5, 0.5)?.name ?? '.';
    const rows = () => [Array.from({ length: 12 }, nameAt).join(''), t.row(renderer, 0, 12)];
    const before = rows();
    Object.assign(red, { x: 5, globalZOrder: 1 });
    return [before, rows()];
  },
  [Array(2).fill('.rrgggg.bbb.'), Array(2).fill('...ggrrrrbb.')],
);
