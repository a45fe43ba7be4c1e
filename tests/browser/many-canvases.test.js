// Renderers past the first few share a context, and must not be told apart from the rest.
/* global first, shown, sharedGl */
import { testsAfter } from './support/harness.js';

const test = testsAfter(async () => {
  // These take the contexts of their own.
  globalThis.first = await Promise.all([0, 1, 2, 3].map(() => t.renderer()));
  /** What the page shows, as opposed to what a new frame would draw. */
  globalThis.shown = ({ canvas }) =>
    canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  globalThis.sharedGl = (view) => {
    let found;
    const probe = view.scene.addChild(new q.CustomNode({ draw: (gl) => (found = gl) }));
    view.render();
    probe.destroy();
    return found;
  };
});

test(
  'fifty renderers of different sizes all draw and are picked, and none loses its context',
  async () => {
    const sizes = Array.from({ length: 46 }, (_, i) => ({
      width: 20 + (i % 7),
      height: 40 - i / 2,
    }));
    const rest = await Promise.all(sizes.map((size) => t.renderer({ ...size, resolution: 2 })));
    const all = [...first, ...rest];
    const lost = [];
    const boxes = all.map((view, i) => {
      view.on('contextlost', () => lost.push(i));
      view.background = i << 8;
      const size = { anchor: 0, width: 8, height: 4 };
      return view.scene.addChild(new q.Sprite({ texture: q.Texture.white, tint: i, ...size }));
    });
    for (const view of all) view.render();
    await t.frames(3);
    const wrong = all.flatMap((view, i) => {
      const image = i < 4 ? view.readPixels() : shown(view);
      const corners = [t.pixel(image, 0, 0), t.pixel(image, image.width - 1, image.height - 1)];
      return corners.join(' ') === `0,0,${i},255 0,${i},0,255` && view.pick(1, 1) === boxes[i]
        ? []
        : i;
    });
    return { wrong, lost };
  },
  { wrong: [], lost: [] },
);

test(
  'a shared context draws what one of its own does, whatever its neighbours do between frames',
  async () => {
    const fill = ({ scene }) => {
      const clip = scene.addChild(
        new q.ClippingNode({ stencil: new q.DrawNode().circle(16, 16, 14).fill() }),
      );
      t.box(clip, 'red', { scale: 6, rotation: 0.2, filters: [new q.BlurFilter({ blur: 1 })] });
      t.box(scene, 'teal', { x: 8, y: 12, scale: 4, blendMode: 'difference' });
      const target = scene.addChild(new q.RenderTexture({ width: 8, height: 8 }));
      target.addChild(new q.Label({ text: 'a', fontSize: 8, color: 'lime' }));
      return scene.addChild(new q.Sprite({ texture: target.texture, x: 20, y: 2 }));
    };
    const [view, small, large] = [
      await t.renderer(),
      await t.renderer({ width: 9, height: 70 }),
      await t.renderer({ width: 900, height: 700 }),
    ];
    const sprites = [first[0], view, small, large].map(fill);
    return [small, large, small].map((neighbour) => {
      for (const sprite of sprites) sprite.x -= 3;
      neighbour.render();
      view.render();
      neighbour.render();
      const [expected, copied] = [first[0].readPixels(), shown(view)];
      return [t.difference(copied, expected) <= 1, t.difference(view.readPixels(), expected)];
    });
  },
  Array(3).fill([true, 0]),
);

test(
  'a still scene is not copied again, and prepare() copies nothing',
  async () => {
    const [view, other] = [await t.renderer({ autoStart: true }), await t.renderer()];
    const box = t.box(view.scene, 'red');
    t.box(other.scene, 'blue');
    await t.frames(3);
    const context = view.canvas.getContext('2d');
    let copies = 0;
    context.drawImage = function (...args) {
      copies++;
      CanvasRenderingContext2D.prototype.drawImage.apply(this, args);
    };
    other.render();
    await t.frames(3);
    view.stop();
    await view.prepare();
    const atRest = [copies, t.row(shown(view), 0, 6)];
    box.x = 2;
    view.render();
    return [atRest, [copies, t.row(shown(view), 0, 6)]];
  },
  [
    [0, 'rrrr..'],
    [1, '..rrrr'],
  ],
);

test(
  'all who share a lost context hear of it, and are painted again',
  async () => {
    const views = [await t.renderer(), await t.renderer()];
    const boxes = views.map((view, i) => t.box(view.scene, ['red', 'blue'][i]));
    const [gl] = views.map(sharedGl);
    const extension = gl.getExtension('WEBGL_lose_context');
    const all = (type) => Promise.all(views.map((view) => t.event(view, type)));
    extension.loseContext();
    await all('contextlost');
    for (const box of boxes) box.x = 1;
    extension.restoreContext();
    await all('contextrestored');
    return views.map((view) => t.row(shown(view), 0, 6));
  },
  ['.rrrr.', '.bbbb.'],
);

test(
  'the shared context goes with its last user, and a canvas can be mounted again',
  async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    const [one, two] = [await t.renderer({ canvas }), await t.renderer()];
    const smooth = await t.renderer({ antialias: true });
    const gl = sharedGl(one);
    const kept = [sharedGl(two) === gl, sharedGl(smooth) === gl];
    one.destroy();
    kept.push(gl.isContextLost());
    two.destroy();
    kept.push(gl.isContextLost());

    first[0].destroy();
    const again = await t.renderer({ canvas });
    t.box(again.scene, 'red');
    again.render();
    again.resize(5, 3);
    const fresh = await t.renderer();
    return [kept, t.row(shown(again), 2, 5), sharedGl(fresh).canvas === fresh.canvas];
  },
  [[true, false, false, true], 'rrrr.', true],
);
