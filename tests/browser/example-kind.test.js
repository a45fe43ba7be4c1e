// Adds tests/example-kind to a copy of the project, as docs/architecture.md says to, and builds it.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../tools/lib/shell.js';
import { png } from './support/fixtures.js';
import { BLUE, LIME, RED } from './support/harness.js';
import { exec, scratch, visit } from './support/projects.js';

const example = join(root, 'tests', 'example-kind');
const project = join(scratch, 'project');

function edit(file, change) {
  const before = readFileSync(join(project, file), 'utf8');
  assert.notEqual(change(before), before);
  writeFileSync(join(project, file), change(before));
}

function buildWithBars() {
  const files = exec(root, 'git', ['ls-files', '--cached', '--others', '--exclude-standard']);
  for (const file of files.trim().split('\n')) {
    if (existsSync(join(root, file))) cpSync(join(root, file), join(project, file));
  }
  symlinkSync(join(root, 'node_modules'), join(project, 'node_modules'));

  // It replaces no file, and edits only the lists of kinds.
  for (const folder of ['src', 'bindings', 'web']) {
    const onlyNew = { recursive: true, force: false, errorOnExist: true };
    cpSync(join(example, folder), join(project, folder), onlyNew);
  }
  edit('cmake/kinds.cmake', (text) => text.replace('  batch\n', '  bar\n  batch\n'));
  edit('web/index.ts', (text) => `${text}export * from './kinds/bar/index.js';\n`);
  edit('docs/scene.schema.json', (text) => {
    const schema = JSON.parse(text);
    schema.$defs.node.oneOf.push(JSON.parse(readFileSync(join(example, 'saved-type.json'))));
    return JSON.stringify(schema);
  });
  exec(project, process.execPath, ['tools/build.js']);
}

async function useBars() {
  const q = await import('/index.js');
  const options = { width: 32, height: 8, autoStart: false };
  const [renderer, other] = [await q.createRenderer(options), await q.createRenderer(options)];
  const [red, lime, blue] = await Promise.all(
    ['red', 'lime', 'blue'].map((name) => q.loadTexture(`${name}.png`)),
  );
  const level = renderer.scene.addChild(new q.Node());
  level.addChild(new q.Sprite({ texture: blue, width: 32, height: 4 }));
  const bar = level.addChild(new q.Bar({ texture: red, length: 10, growth: 5 }));
  level.addChild(new q.Sprite({ texture: lime, width: 2, height: 4 }));
  renderer.advance(2);

  const row = (view) => {
    const { data } = view.readPixels();
    return [1, 19, 20].map((x) => data.slice(4 * x, 4 * x + 4).join());
  };
  const loaded = other.scene.addChild(await q.loadScene(q.saveScene(level)));
  const { length, growth } = loaded.children[1];
  return {
    drawn: row(renderer),
    draws: renderer.stats.drawCalls,
    picked: [15, 1, 25].map((x) => renderer.pick(x, 1) === bar),
    loaded: [loaded.children[1] instanceof q.Bar, length, growth, ...row(other)],
  };
}

test('a new kind draws with sprites, is picked and is saved, with no edit to the core', async () => {
  buildWithBars();
  const solid = (color) => png(1, 1, () => color.split(',').map(Number));
  const files = {
    'index.html': '<link rel="icon" href="data:,">',
    'red.png': solid(RED),
    'lime.png': solid(LIME),
    'blue.png': solid(BLUE),
  };
  await visit(join(project, 'dist'), files, async (page) => {
    assert.deepEqual(await page.evaluate(useBars), {
      drawn: [LIME, RED, BLUE],
      draws: 1,
      picked: [true, false, false],
      loaded: [true, 20, 5, LIME, RED, BLUE],
    });
  });
});
