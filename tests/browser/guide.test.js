import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { codeBlocksOf } from '../../tools/lib/manual.js';
import { png } from './support/fixtures.js';
import { pageTest, server } from './support/harness.js';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

const blocksOf = (page) =>
  codeBlocksOf(`docs/${page}`)
    .filter(({ language }) => language === 'js')
    .map(({ code }) => code.replaceAll("'quadrille'", "'/dist/index.js'"));

server.files.set(
  '/hero.png',
  png(40, 40, () => [0, 0, 254, 255]),
);
server.files.set(
  '/guide.js',
  `${blocksOf('effects-guide.md').join('')} export { renderer, ribbon };`,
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

const [setUp, ...main] = blocksOf('game-guide.md');
server.files.set('/sheet.png', read('docs/sheet.png')).set('/setup.js', setUp);
for (const name of ['index.js', 'gsap-core.js', 'CSSPlugin.js'])
  server.files.set(`/gsap/${name}`, read(`node_modules/gsap/${name}`));
server.files.set(
  '/main.js',
  `import.meta.hot = globalThis.hot;
  ${main.join('').replace("'gsap'", "'/gsap/index.js'")} export { world, hero, score, sign };`,
);

pageTest('the first game runs, jumps, gathers, pauses and reloads', async (page) => {
  const game = await page.evaluateHandle(async () => {
    document.body.innerHTML = '<div id="game" style="width: 330px; height: 200px"></div>';
    const game = { dispose: null };
    globalThis.hot = { accept() {}, dispose: (undo) => (game.dispose = undo) };
    const { renderer } = await import('/setup.js');
    renderer.stop();
    game.pass = (seconds) => {
      for (let i = 0; i < 60 * seconds; i++) renderer.advance(1 / 60);
      const { hero, score, world, sign } = game;
      return [Math.round(hero.x), hero.y < 88, score.text, world.children.length, sign.visible];
    };
    return Object.assign(game, await import('/main.js'), { renderer });
  });
  const pass = (seconds) => game.evaluate((game, seconds) => game.pass(seconds), seconds);
  assert.deepEqual(await pass(1.75), [90, false, 'Coins: 1', 16, false]);
  await page.mouse.click(310, 20);
  assert.deepEqual(await pass(2), [90, false, 'Coins: 1', 16, true]);
  await page.mouse.click(310, 20);
  assert.deepEqual(await pass(0.5), [110, false, 'Coins: 1', 15, false]);
  await page.mouse.click(100, 100);
  assert.deepEqual(await pass(0.45), [128, true, 'Coins: 2', 15, false]);
  assert.deepEqual((await pass(2)).slice(2), ['Coins: 3', 13, false]);

  const counts = await game.evaluate(async ({ renderer, dispose }) => {
    dispose();
    const between = renderer.stats.liveNodes;
    await import('/main.js?again');
    renderer.render();
    return [between, renderer.stats.drawCalls];
  });
  assert.deepEqual(counts, [2, 3]);
});
