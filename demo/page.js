// What every page of the demo has: the links, a renderer that fills the window, and a place for
// errors.
import { createRenderer } from 'quadrille';

const PAGES = {
  './': 'Sprite storm',
  'scroll.html': 'Scroll view',
  'paint.html': 'Paint',
  'shapes.html': 'Shapes',
  'world.html': 'World',
  'effects.html': 'Effects',
  'dancers.html': 'Dancers',
  'inventory.html': 'Inventory',
  'particles.html': 'Particles',
  'map.html': 'Tile map',
  'stage.html': '3D',
  'viewer.html': 'Your files',
};

export const show = (id, text) => (document.getElementById(id).textContent = text);

/** Calls `main(renderer)`, and shows any error in the panel. `options` are the renderer's. */
export async function runPage(main, options) {
  for (const [href, textContent] of Object.entries(PAGES)) {
    const link = Object.assign(document.createElement('a'), { href, textContent });
    if (link.pathname === location.pathname) link.ariaCurrent = 'page';
    document.querySelector('nav').append(link);
  }
  const showProblem = (error) => show('problem', error.message);
  try {
    const renderer = await createRenderer({ parent: '#stage', ...options });
    renderer.on('error', showProblem);
    await main(renderer);
  } catch (error) {
    showProblem(error);
  }
}

/** Calls `place({ x, y, width, height })` with the part of the window beside the panel. */
export function layOut(renderer, place) {
  const fit = ({ width, height }) => {
    const x = width > 800 ? 300 : 0;
    place({ x, y: 0, width: width - x, height });
  };
  fit(renderer);
  renderer.on('resize', fit);
}

/** Keeps the panel's figures up to date. */
export function showCounts({ stats }) {
  setInterval(() => {
    show('draw-calls', stats.drawCalls);
    show('quads', stats.quads.toLocaleString('en'));
    show('allocations', stats.allocations);
  }, 250);
}

/** Calls `move(x, y, previousX, previousY)` from a press on the canvas until its release. */
export function onDrag({ canvas }, move, start) {
  let last = null;
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = [event.offsetX, event.offsetY];
    start?.();
    move(...last, ...last);
  });
  canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
    if (!last) return;
    move(offsetX, offsetY, ...last);
    last = [offsetX, offsetY];
  });
  canvas.addEventListener('lostpointercapture', () => (last = null));
}

/** Dragging pans the camera, and the wheel zooms it. */
export function panAndZoom(renderer, onStart) {
  const { camera, canvas } = renderer;
  const pan = (x, y, previousX, previousY) => {
    camera.x -= (x - previousX) / camera.zoom;
    camera.y -= (y - previousY) / camera.zoom;
  };
  onDrag(renderer, pan, onStart);
  const zoom = ({ deltaY }) => {
    camera.zoom = Math.max(0.05, Math.min(32, camera.zoom * Math.exp(-deltaY / 600)));
  };
  canvas.addEventListener('wheel', zoom, { passive: true });
}

export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export const PALETTES = { rose: '#ff6f9c', gold: '#ffc145', jade: '#3fe0b0', iris: '#8f8cff' };
