// The browser's half of the React benchmark: the steps, timed alike for both libraries.
import { createElement, useEffect, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { readMiddle, skippingDraws } from './page.js';
import { drawTextures, prepare, SIZE } from './scenes.js';

/** Each step's name, and the items that it renders. With null, there is no group either. */
function* stepsFor({ count, random }) {
  const place = (id) => ({ id, x: random() * SIZE, y: random() * SIZE, rotation: random() });
  let items = Array.from({ length: count }, (_, id) => place(id));
  yield ['mount', items];
  for (let i = 0; i < 3; i++) yield ['update', (items = items.map(({ id }) => place(id)))];
  yield ['reverse', items.toReversed()];
  const ranked = items.map((item) => [random(), item]).sort(([a], [b]) => a - b);
  yield ['shuffle', ranked.map(([, item]) => item)];
  yield ['unmount', null];
}

export function install({ Root, Group, item, useEngine, textureFrom }) {
  let items = null;
  let data, engine, texture, changed, committed;
  // Both reconcilers render a store's change at once, and run its effects in the same task.
  const subscribe = (listener) => ((changed = listener), () => {});

  function Scene() {
    const shown = useSyncExternalStore(subscribe, () => items);
    engine = useEngine();
    // It runs after React has freed what it removed.
    useEffect(() => committed());
    return (
      shown &&
      createElement(
        Group,
        null,
        shown.map((each) => item(each, texture)),
      )
    );
  }

  const commit = (action) => new Promise((resolve) => ((committed = resolve), action()));
  const show = (next) => commit(() => ((items = next), changed()));
  const context = () => engine.canvas.getContext('webgl2');

  async function cycle(samples) {
    for (const [name, next] of stepsFor(data)) {
      const start = performance.now();
      await show(next);
      const commit = performance.now() - start;
      engine.render();
      samples.push({ name, commit, whole: performance.now() - start });
      readMiddle(context());
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  globalThis.bench = {
    async start(count) {
      data = prepare(count);
      const root = createRoot(document.body.appendChild(document.createElement('div')));
      await commit(() => root.render(createElement(Root, null, createElement(Scene))));
      texture = textureFrom(drawTextures()[0]);
    },

    async measure(cycles) {
      const samples = [];
      for (let i = 0; i < cycles; i++)
        await skippingDraws(
          context(),
          () => {},
          () => cycle(samples),
        );
      return samples;
    },

    /** After all the steps but the last. */
    async picture() {
      for (const [, next] of [...stepsFor(data)].slice(0, -1)) await show(next);
      engine.render();
      return readMiddle(context());
    },
  };
}
