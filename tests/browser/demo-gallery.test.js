// The page around the examples: what it says of Quadrille, its list, its figures and its sources.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { serve } from '../../tools/lib/server.js';
import { root } from '../../tools/lib/shell.js';
import { withPage } from './support/harness.js';
import { isInSight, PHONE, visitTest } from './support/visitor.js';

const read = (path) => readFileSync(`${root}/${path}`, 'utf8');
const FACTS = ['#speed', '#install'];

visitTest("the figures and commands that it opens with are the README's", 'paint', async (page) => {
  for (const selector of ['#pitch', '#intro a', ...FACTS]) {
    assert.ok(await isInSight(page.locator(selector)), selector);
  }
  const readme = read('README.md');
  const table = new Map([...readme.matchAll(/^\| (.+?) +\| ([\d.]+) +\|$/gm)].map(([, ...r]) => r));
  const scenes = await page.locator('#speed span').allTextContents();
  assert.equal(scenes.length, 3);
  assert.deepEqual(
    await page.locator('#speed b').allTextContents(),
    scenes.map((scene) => `${table.get(scene)}×`),
    "Copy the README's figures into demo/index.html.",
  );
  const commands = await page.locator('#install code').allTextContents();
  assert.deepEqual(
    commands.map((command) => readme.includes(`\n${command} `)),
    [true, true],
  );
  assert.ok(commands[1].endsWith(`-${JSON.parse(read('package.json')).version}.tgz`));
});

test('in any folder and on a phone, the gallery opens on the game and leads on', async (t) => {
  const site = await serve({ '/a/dist/': `${root}/dist`, '/a/b/': `${root}/demo` });
  t.after(site.close);
  site.files.set('/a/b/manual/index.html', '<h1>The manual</h1>');
  const visit = async (page) => {
    const inSight = async (...selectors) => {
      for (const one of selectors) assert.ok(await isInSight(page.locator(one)), one);
    };
    await page.getByRole('button', { name: 'Play' }).waitFor();
    await page.getByRole('button', { name: 'Lamplighter' }).tap();
    const { examples } = await import('../../demo/examples.js');
    assert.equal(await page.getByRole('navigation').getByRole('link').count(), examples.length);
    await page.getByRole('link', { name: 'Paint' }).tap();
    await page.locator('#draw-calls', { hasText: /^1$/ }).waitFor();

    const boxOf = (selector) => page.locator(selector).boundingBox();
    const [intro, canvas, panel] = await Promise.all(['#intro', 'canvas', 'aside'].map(boxOf));
    assert.ok(intro.y + intro.height <= canvas.y + 1 && canvas.y + canvas.height <= panel.y + 1);
    assert.ok(canvas.width === 390 && canvas.height > 0.7 * 844);
    await inSight('#pitch', '#show-source', '#brush', '#color', '#erase', '#allocations');
    await page.getByRole('button', { name: 'About' }).tap();
    await inSight(...FACTS);
    await page.getByRole('link', { name: 'Manual' }).tap();
    await page.getByRole('heading', { name: 'The manual' }).waitFor();
  };
  await withPage(`${site.origin}/a/b/`, visit, PHONE);
});

test('every figure of every example has a meaning', async () => {
  const { examples, MEANINGS } = await import('../../demo/examples.js');
  const ids = new Set(examples.flatMap(({ figures }) => Object.keys(figures)));
  assert.deepEqual([...ids].sort(), Object.keys(MEANINGS).sort());
});

visitTest('a still page stops showing what its first frame took', 'scroll', async (page, shows) => {
  await shows('allocations', /^0$/);
  await page.getByRole('button', { name: 'What these figures count' }).click();
  assert.ok(await isInSight(page.getByText(/took from its heap/)));
});

visitTest('the source dialog lists imports, and shows markup as text', 'shapes', async (page) => {
  const body = "<b>bold</b> const text = '<i>&amp;</i>'; // <img>\n";
  await page.route('**/page.js', (route) => route.fulfill({ body }));
  await page.getByRole('button', { name: 'Source' }).click();
  const code = page.locator('dialog code');
  await code.getByText('EXHIBITS').waitFor();
  assert.equal(await code.textContent(), read('demo/shapes-page.js'));
  assert.deepEqual(await page.locator('dialog option').allTextContents(), [
    'shapes-page.js',
    'card-grid.js',
    'page.js',
  ]);
  await page.getByLabel('File', { exact: true }).selectOption('page.js');
  assert.equal(await code.textContent(), body);
});
