import { createRenderer, loadAtlas } from 'quadrille';
import { createMeter, showProblem } from './meter.js';
import { Storm } from './storm.js';

async function main() {
  const [renderer, atlas] = await Promise.all([
    createRenderer({ parent: '#stage' }),
    loadAtlas('art/storm.json', { mipmaps: true }),
  ]);
  renderer.on('error', showProblem);
  const storm = renderer.scene.addChild(new Storm(atlas));

  const fit = ({ width, height }) => {
    storm.x = width > 900 ? width / 2 + 90 : width / 2;
    storm.y = height / 2;
    storm.scale = Math.min(width / 1100, height / 900);
  };
  fit(renderer);
  renderer.on('resize', fit);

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
}

main().catch(showProblem);
