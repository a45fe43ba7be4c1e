import { loadAtlas } from 'quadrille';
import { createMeter } from './meter.js';
import { layOut, runPage, showCounts } from './page.js';
import { Storm } from './storm.js';

runPage(async (renderer) => {
  const atlas = await loadAtlas('art/storm.json', { mipmaps: true });
  const storm = renderer.scene.addChild(new Storm(atlas));
  layOut(renderer, ({ width, height }) => {
    Object.assign(storm, {
      x: width / 2,
      y: height / 2,
      scale: Math.min(width / 1000, height / 900),
    });
  });

  // The slider holds a power of ten.
  const slider = document.querySelector('#count');
  const requested = Number(new URLSearchParams(location.search).get('sprites'));
  if (requested > 0) slider.value = Math.log10(requested);
  const count = () => Number((10 ** slider.valueAsNumber).toPrecision(2));
  const label = () => (document.querySelector('#count-label').value = count().toLocaleString('en'));
  slider.addEventListener('input', () => {
    label();
    storm.setCount(count());
  });
  slider.dispatchEvent(new Event('input'));

  const turn = document.querySelector('#turn');
  const meter = createMeter(renderer);
  renderer.onFrame((seconds) => {
    const start = performance.now();
    storm.update(seconds, turn.checked);
    // The loop would draw by itself. Drawing here puts that inside the measurement.
    renderer.render();
    meter(performance.now() - start);
  });
  showCounts(renderer);
});
