// The script of the bundlers suite's React app. In development, StrictMode runs each effect, undoes
// it and runs it again, all on one canvas. The page's query names the effect.
import { createRenderer, Sprite, Texture } from 'quadrille';
import { createElement, StrictMode, useEffect, useRef } from 'react';
import { createRoot } from 'react-dom/client';

const starts = [];

function start(options) {
  const started = createRenderer(options).then((renderer) => {
    const texture = Texture.from(new ImageData(Uint8ClampedArray.of(0, 0, 255, 255), 1));
    renderer.scene.addChild(new Sprite({ texture, scale: 8 }));
    return renderer;
  });
  starts.push(started);
  return started;
}

const EFFECTS = {
  signal(canvas) {
    const controller = new AbortController();
    start({ canvas, signal: controller.signal }).catch(() => {});
    return () => controller.abort();
  },
  promise(canvas) {
    const started = start({ canvas });
    return () => started.then((renderer) => renderer.destroy());
  },
};

function Game() {
  const canvas = useRef(null);
  useEffect(() => EFFECTS[location.search.slice(1)](canvas.current), []);
  return createElement('canvas', { ref: canvas, width: 16, height: 16 });
}

const root = createRoot(document.querySelector('main'));
root.render(createElement(StrictMode, null, createElement(Game)));

/** For each run of the effect: its renderer's first pixel, or why there is none. */
function outcomes() {
  const pixel = (renderer) => renderer.readPixels().data.slice(0, 4).join();
  const reason = (error) => (error.name === 'AbortError' ? error.name : (error.code ?? `${error}`));
  return Promise.all(starts.map((started) => started.then(pixel).catch(reason)));
}

globalThis.app = { starts, outcomes, unmount: () => root.unmount() };
