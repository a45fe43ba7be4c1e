import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { png } from './support/fixtures.js';
import { pageTest, server } from './support/harness.js';

function codeOf(page) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8');
  return [...text.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]).join('');
}

server.files.set(
  '/hero.png',
  png(40, 40, () => [0, 0, 254, 255]),
);
server.files.set(
  '/guide.js',
  `${codeOf('effects-guide.md').replace("'quadrille'", "'/dist/index.js'")} export { renderer, ribbon };`,
);

pageTest('the guide’s code draws what the guide says', async (page) => {
  const seen = await page.evaluate(async () => {
    const { renderer, ribbon } = await import('/guide.js');
    await t.frames(3);
    renderer.stop();
    const moves = ribbon.phase > 0;
    ribbon.phase = 0;
    const image = renderer.readPixels();
    const at = (x, y) => t.pixel(image, x, y);
    const dissolved = Array.from({ length: 1600 }, (_, i) =>
      at(130 + (i % 40), 30 + Math.floor(i / 40)),
    );
    const left = dissolved.filter((color) => color === '0,0,254,255').length / 1600;
    return {
      flash: at(50, 50)
        .replace(/12[78]/g, 'half')
        .replace(/25[45],255/, 'full'),
      dissolve: left > 0.35 && left < 0.65,
      outline: [at(227, 50), at(228, 50), at(230, 50)],
      wind: [at(335, 32), at(385, 32), at(335, 68)],
      ribbon: [moves, at(72, 170), at(72, 160), at(355, 130)],
      drawCalls: renderer.stats.drawCalls,
    };
  });
  const [back, hero] = ['17,34,51,255', '0,0,254,255'];
  assert.deepEqual(seen, {
    flash: 'half,half,full',
    dissolve: true,
    outline: [back, '255,215,0,255', hero],
    wind: [back, hero, hero],
    ribbon: [true, '255,99,71,255', back, '0,255,255,255'],
    drawCalls: 5,
  });
});
