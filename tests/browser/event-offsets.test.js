// Browsers measure an event's offset differently. The page makes these events, so any can run it.
import { resultTest } from './support/harness.js';

resultTest(
  'a point is right under borders, zoom and a transform',
  async () => {
    const { canvas, scene } = await t.renderer({ width: 200, height: 100 });
    const heard = [];
    scene.on('pointerdown', ({ x, y }) => heard.push([x, y].map(Math.round)));
    const press = (style, clientX, clientY) => {
      Object.assign(canvas.style, style);
      canvas.dispatchEvent(new PointerEvent('pointerdown', { clientX, clientY }));
    };
    press({ height: '160px', objectFit: 'fill' }, 40, 32);
    press({ height: '100px', padding: '4px', border: 'solid', borderWidth: '8px 6px' }, 50, 32);
    press({ zoom: 2 }, 100, 64);
    document.body.style.zoom = 1.5;
    press({}, 150, 96);
    press({ transform: 'scaleX(-1)' }, 660 - 150, 96);
    return heard;
  },
  Array(5).fill([40, 20]),
);
