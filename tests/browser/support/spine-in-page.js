// Helpers for the Spine suites. They run in the page.
export * from '/dist/spine.js';
import { BakedSpine, loadSpine, Spine } from '/dist/spine.js';

const SIDE = 512;
const BACKGROUND = 0x406080;
const STEP = 1 / 30;
// How far through an animation each picture is taken.
const MOMENTS = [0.4, 0.15, 0.3, 0.65, 0.85];

/** A renderer of 32 × 32, with a figure of one of the skeletons of spine-fixtures.js at its bottom left. */
export async function stage(name, properties, { Class = Spine, ...options } = {}) {
  const view = await t.renderer(options);
  view.on('error', reportError);
  const data = await loadSpine(`/art/${name}-${t.version}.json`, { atlas: '/art/blocks.atlas' });
  return [view, view.scene.addChild(new Class({ data, y: 32, ...properties })), data];
}

/** The letters of t.row for the squares of 4 × 4 along the bottom. */
export const squares = (view) => t.row(view, 30, 32).replace(/.(.)../g, '$1');

/** Over the pixels that either has drawn on: the mean difference, and the share that are far off. */
function compare(ours, theirs) {
  const [r, g, b] = [16, 8, 0].map((shift) => (BACKGROUND >> shift) & 255);
  const isDrawn = (data, i) => data[i] !== r || data[i + 1] !== g || data[i + 2] !== b;
  let [drawn, sum, far] = [0, 0, 0];
  for (let i = 0; i < ours.length; i += 4) {
    if (!isDrawn(ours, i) && !isDrawn(theirs, i)) continue;
    const most = Math.max(...[0, 1, 2].map((k) => Math.abs(ours[i + k] - theirs[i + k])));
    drawn++;
    sum += most;
    far += most > 16 ? 1 : 0;
  }
  return { drawn, mean: sum / drawn, far: far / drawn };
}

/** Has a renderer sample what it reduces at one point, as PixiJS does. */
function stopAveraging(view) {
  const gl = view.canvas.getContext('webgl2');
  const { shaderSource } = gl;
  gl.shaderSource = (shader, source) =>
    shaderSource.call(gl, shader, source.replace('#define Q_AREAS 2', '#define Q_AREAS 0'));
}

async function startPlugIn(skeleton, atlas) {
  const { Application, Assets, Skin, Spine: Theirs } = await import('plug-in');
  const app = new Application();
  const size = { width: SIDE, height: SIDE, resolution: 1 };
  await app.init({ ...size, background: BACKGROUND, preference: 'webgl', autoStart: false });
  await Assets.load([skeleton, atlas]);
  const add = (skins) => {
    app.stage.removeChildren();
    const figure = app.stage.addChild(Theirs.from({ skeleton, atlas, autoUpdate: false }));
    const skin = new Skin('mixed');
    for (const name of skins) skin.addSkin(figure.skeleton.data.findSkin(name));
    figure.skeleton.setSkin(skin);
    return figure;
  };
  const pixels = () => {
    app.render();
    const copy = t.canvas(SIDE, SIDE, (context) => context.drawImage(app.canvas, 0, 0));
    return copy.getContext('2d').getImageData(0, 0, SIDE, SIDE).data;
  };
  return { add, pixels };
}

/**
 * Compares the setup pose; the fullest animations, part of the way through; and a fade
 * between two. The figure is drawn larger than its atlas, since PixiJS does not average what it
 * reduces, so each picture is taken in as many parts as that needs.
 */
export async function compareWithPlugIn({ skeleton, atlas, skins = [], scale, averages }) {
  const view = await t.renderer({ width: SIDE, height: SIDE, background: BACKGROUND });
  view.on('error', reportError);
  if (!averages) stopAveraging(view);
  const [data, plugIn] = await Promise.all([
    loadSpine(skeleton, { atlas }),
    startPlugIn(skeleton, atlas),
  ]);
  const results = [];
  const check = (pose, ours, theirs) => {
    const { x, y, width, height } = ours.getBounds();
    const total = { pose, drawn: 0, mean: 0, far: 0 };
    for (let top = Math.floor(y); top < y + height; top += SIDE) {
      for (let left = Math.floor(x); left < x + width; left += SIDE) {
        theirs.position.set((ours.x = -left), (ours.y = -top));
        const { drawn, mean, far } = compare(view.readPixels().data, plugIn.pixels());
        total.drawn += drawn;
        total.mean += drawn && mean * drawn;
        total.far += drawn && far * drawn;
      }
    }
    ours.x = ours.y = 0;
    results.push({ ...total, mean: total.mean / total.drawn, far: total.far / total.drawn });
  };
  const play = (pose, names, steps) => {
    const ours = view.scene.addChild(new Spine({ data, skin: skins, scale, inheritMotion: false }));
    const theirs = plugIn.add(skins);
    theirs.scale.set(scale);
    ours.update();
    theirs.update(0);
    for (const [i, name] of names.entries()) {
      const fade = i > 0 ? 2 * steps * STEP : 0;
      ours.play(name, { fade });
      theirs.state.setAnimation(0, name, true).mixDuration = fade;
      for (let step = 0; step < steps; step++) {
        view.advance(STEP);
        theirs.update(STEP);
      }
    }
    check(pose, ours, theirs);
    ours.destroy();
    return theirs;
  };

  play('the setup pose', [], 0);
  const { animations, physicsConstraints = [], constraints = [] } = data.skeletonData;
  const hasPhysics = [...physicsConstraints, ...constraints].some((each) => 'step' in each);
  const chosen = animations.toSorted((a, b) => b.timelines.length - a.timelines.length);
  for (let i = 0; i < MOMENTS.length; i++) {
    const { name, duration } = chosen[i % chosen.length];
    const steps = Math.floor((MOMENTS[i] * duration) / STEP);
    const theirs = play(name, [name], Math.max(steps, 1));
    if (hasPhysics || steps === 0) continue;
    const properties = { data, skin: skins, scale, animation: name, time: steps * STEP };
    const baked = view.scene.addChild(new BakedSpine({ ...properties, frameRate: 1 / STEP }));
    check(`${name}, baked`, baked, theirs);
    baked.destroy();
  }
  if (chosen.length > 1) play('a fade', [chosen[0].name, chosen[1].name], 5);
  return results;
}
