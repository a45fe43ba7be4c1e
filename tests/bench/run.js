// Runs the scenes named on the command line, or all, and prints the results as Markdown.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { fail, root, step } from '../../tools/lib/shell.js';
import { startBench } from './measure.js';
import { timePicks } from './picks.js';
import { SCENES } from './scenes.js';

const ROUNDS = 6;
const TIMED_FRAMES_PER_ROUND = 15;
const GROWTH = { size: 10, time: 12 };
const PICK_TARGET = 20;
// For the scenes of plain sprites.
const MAX_BYTES_PER_SPRITE = 400;
// Mean difference of a channel, out of 255. A picture one frame out of step differs by over 10.
const SAME_PICTURE = 1;

const versionOf = (name) =>
  JSON.parse(readFileSync(join(root, 'node_modules', name, 'package.json'), 'utf8')).version;
const NAMES = {
  quadrille: 'Quadrille',
  pixi: `PixiJS ${versionOf('pixi.js')}`,
  phaser: `Phaser ${versionOf('phaser')}`,
  particles: 'ParticleContainer',
  three: `three.js ${versionOf('three')}`,
  'three-instanced': 'InstancedMesh',
  'phaser-gpu': 'TilemapGPULayer',
};

const kilobytes = (bytes) =>
  bytes < 1000 ? `${Math.round(bytes)} B` : `${Math.round(bytes / 1000)} kB`;
const verdict = (text, met) => (met ? text : `**${text}, short**`);
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const times = (ratio) => `${ratio.toFixed(1)}×`;
const difference = (a, b) => a.reduce((sum, byte, i) => sum + Math.abs(byte - b[i]), 0) / a.length;

function printTable(head, rows) {
  if (rows.length === 0) return;
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log(['', line(head), line(head.map(() => '---')), ...rows.map(line)].join('\n'));
}

/** The samples of each page. They take turns, so that a busy spell slows all alike. */
async function inTurns(pages, measure, rounds = ROUNDS) {
  const samples = pages.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, page] of pages.entries()) samples[i].push(...(await measure(page)));
  }
  return samples;
}

async function runScene(bench, name) {
  step(`Scene: ${name}`);
  const { count, beaten, reported, rounds, within, averages, growth = GROWTH } = SCENES[name];
  const { peers = ['pixi', 'phaser'] } = SCENES[name];
  const engines = ['quadrille', ...peers, beaten ?? reported].filter(Boolean);
  const pages = [];
  for (const engine of engines) pages.push(await bench.open(engine, name, count));
  const large = await bench.open('quadrille', name, count * growth.size);
  const yardstick = within ? [await bench.open('quadrille', within.scene, count)] : [];

  const samples = await inTurns(
    [...pages, ...yardstick, large],
    (page) => page.cpuTimes(TIMED_FRAMES_PER_ROUND),
    rounds,
  );
  const cpu = samples.map(averages ? mean : median);
  for (const { page } of [large, ...yardstick]) await page.close();
  const whole = (await inTurns(pages, (page) => page.wholeTimes(1))).map(median);
  const results = [];
  for (const [i, opened] of pages.entries()) {
    results.push({
      engine: engines[i],
      cpu: cpu[i],
      whole: whole[i],
      memory: opened.memory,
      ...(await opened.counts()),
      garbage: await opened.garbage(),
      picture: await opened.picture(),
    });
    await opened.page.close();
  }
  return {
    name,
    ours: results[0],
    larger: { cpu: cpu.at(-1), memory: large.memory },
    peers: results.slice(1, 1 + peers.length),
    extra: results[1 + peers.length],
    yardstick: cpu[pages.length],
  };
}

function detailRows({ name, ours, peers, extra }) {
  return [ours, ...peers, extra].filter(Boolean).map((result) => {
    const distance = SCENES[name].isRandom
      ? Math.abs(mean(result.picture) - mean(ours.picture))
      : difference(result.picture, ours.picture);
    return [
      name,
      NAMES[result.engine],
      result.cpu.toFixed(2),
      result.whole.toFixed(0),
      result.draws,
      kilobytes(result.uploaded),
      kilobytes(result.garbage),
      result === ours
        ? ''
        : verdict(distance.toFixed(2), distance < (SCENES[name].samePicture ?? SAME_PICTURE)),
    ];
  });
}

function summaryRow({ name, ours, larger, peers, extra, yardstick }) {
  const { count, target = 1, wholeTarget = 1, allocates, within, maxDraws } = SCENES[name];
  const ratio = (key) => Math.min(...peers.map((peer) => peer[key])) / ours[key];
  const { beaten, peers: ownPeers, growth: limits = GROWTH } = SCENES[name];
  const growth = (key, limit) =>
    verdict(times(larger[key] / ours[key]), larger[key] / ours[key] <= limit) +
    (limits === GROWTH ? '' : ` at ${limits.size}×`);
  const againstExtra =
    extra && verdict(times(extra.cpu / ours.cpu), !beaten || extra.cpu > ours.cpu);
  const cost = ours.cpu / yardstick;
  const againstOwn =
    within && verdict(`${cost.toFixed(2)}× the time of ${within.scene}`, cost <= within.ratio);
  const bytes = Math.round((larger.memory - ours.memory) / (count * (limits.size - 1)));
  return [
    name,
    verdict(times(ratio('cpu')), ratio('cpu') >= target) +
      (extra ? ` (${againstExtra} ${NAMES[extra.engine]})` : '') +
      (within ? ` (${againstOwn})` : '') +
      (maxDraws ? ` (${verdict(`draws: ${ours.draws}`, ours.draws <= maxDraws)})` : ''),
    within
      ? `at most ${within.ratio}× ${within.scene}`
      : `${target}×${maxDraws ? `, in at most ${maxDraws} draws` : ''}`,
    verdict(times(ratio('whole')), ratio('whole') >= wholeTarget),
    growth('cpu', limits.time),
    growth('memory', 1.2 * limits.size),
    verdict(bytes, Boolean(within || maxDraws || ownPeers) || bytes <= MAX_BYTES_PER_SPRITE),
    verdict(ours.allocations, allocates || ours.allocations === 0),
  ];
}

const all = [...Object.keys(SCENES), 'pick'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) fail(`There is no scene "${unknown}". Choose from ${all.join(', ')}.`);

const bench = await startBench();
const results = [];
for (const name of chosen.filter((each) => each !== 'pick'))
  results.push(await runScene(bench, name));
const picks = chosen.includes('pick') ? await bench.inPage(timePicks) : [];
await bench.close();

console.log(
  `\nChromium ${bench.browserVersion} on SwiftShader; ${cpus().length} × ${cpus()[0].model}.`,
);
console.log("On software GL, the whole frame shows shader cost, not a GPU's speed.");
printTable(
  [
    'Scene',
    'CPU time against the faster peer',
    'Target',
    'Whole frame',
    'Time at 10× size',
    'Memory at 10× size',
    'Bytes an item',
    'C++ allocations',
  ],
  results.map(summaryRow),
);
printTable(
  [
    'Scene',
    'Engine',
    'CPU ms',
    'Whole frame ms',
    'Draws',
    'Uploaded',
    'Garbage',
    'Picture difference',
  ],
  results.flatMap(detailRows),
);
printTable(
  ['Sprites', 'Pick µs', 'Scan of the sprites', 'Scan of a typed array of their boxes'],
  picks.map(({ name, pick, scans }) => [
    name,
    pick.toFixed(1),
    ...scans.map(
      (scan) => `${scan.toFixed(0)} µs, ${verdict(times(scan / pick), scan / pick >= PICK_TARGET)}`,
    ),
  ]),
);
