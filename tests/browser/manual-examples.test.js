// Runs the manual's code blocks against the built package. docs/contributing.md has the rules.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeBlocksOf, PAGES } from '../../tools/lib/manual.js';
import { EXAMPLE_FILES } from './support/example-files.js';
import { exampleModule, resolveImports } from './support/example-module.js';
import { pageTest, server, withPage } from './support/harness.js';
import { eventually } from './support/hosted.js';

/** Pages whose blocks are the files of one program, and what runs that. */
const RUN_ELSEWHERE = {
  'docs/game-guide.md': 'The guide suite plays this game.',
  'docs/workers.md': 'The last test here runs its two scripts.',
};

// A block in a language that is not listed would go unrun and unnoticed.
const RUN = ['js', 'ts'];
const NOT_RUN = ['html', 'css', 'json', 'sh', 'text', 'jsx', 'tsx'];

for (const [path, content] of EXAMPLE_FILES) server.files.set(path, content);

let served = 0;

/** Gives the errors that renderers reported, and rejects with what the block threw. */
async function run(page, block) {
  const { text, names } = exampleModule(block);
  const url = `/example-${served++}.js`;
  server.files.set(url, text);
  return page.evaluate(
    async (given) => (await import('/support/example-names.js')).runExample(...given),
    [url, names],
  );
}

for (const path of ['README.md', ...PAGES]) {
  const examples = codeBlocksOf(path).filter(({ language }) => !NOT_RUN.includes(language));
  if (examples.length === 0) continue;
  test(path, { skip: RUN_ELSEWHERE[path], timeout: 120_000 }, (context) =>
    withPage(`${server.origin}/test.html`, async (page) => {
      await page.evaluate(() => {
        document.body.innerHTML = '<div id="game" style="width: 400px; height: 300px"></div>';
      });
      for (const block of examples) {
        const skip = /^Not run: (.+)/s.exec(block.comment)?.[1];
        await context.test(`${path}:${block.line}`, { skip }, async () => {
          assert.ok(RUN.includes(block.language), `"${block.language}" is not a known language.`);
          assert.deepEqual(await run(page, block), []);
        });
      }
    }),
  );
}

pageTest(
  'a block fails if it throws, has an unknown name, or draws with an error',
  async (page) => {
    const runCode = (code) => run(page, { code, language: 'js' });
    await assert.rejects(runCode('hero.alpha = 1;'), /Use opacity/);
    await assert.rejects(runCode("hero.on('click', () => heor.destroy());"), /"heor"/);
    const broken = "new Effect({ fragment: 'vec4 shade(vec4 color) { return nothing; }' })";
    assert.match(String(await runCode(`hero.material = new Material(${broken});`)), /nothing/);
  },
);

pageTest('the label in docs/workers.md can be clicked', async (page) => {
  const [main, game] = codeBlocksOf('docs/workers.md').map(({ code }) => resolveImports(code));
  server.files.set('/main.js', main).set('/game.js', `${game} globalThis.label = label;`);
  const started = page.waitForEvent('worker');
  await page.evaluate(async () => {
    document.body.innerHTML = '<canvas></canvas>';
    await import('/main.js');
  });
  const worker = await started;
  await eventually(async () => {
    await page.mouse.click(30, 28);
    assert.equal(await worker.evaluate(() => globalThis.label?.text), 'Thank you');
  });
});
