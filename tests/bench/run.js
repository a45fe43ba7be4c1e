// Runs the scenes named on the command line, or all, and prints the results as Markdown.
import { existsSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { reportDownloadSizes } from '../../tools/lib/download-size.js';
import { fail, root, step } from '../../tools/lib/shell.js';
import { startBench } from './measure.js';
import { timePicks } from './picks.js';
import { OWNERS, profileFrames } from './profile.js';
import { openReactApp, REACT_SIZES } from './react.js';
import { SCENES } from './scenes.js';
import { timeStartUp } from './start-up.js';

const ROUNDS = 6;
// Quick mode runs this share of a scene's rounds.
const QUICK_SHARE = 1 / 2;
const TIMED_FRAMES_PER_ROUND = 15;
const GROWTH = { size: 10, time: 12 };
const PICK_TARGET = 20;
const REACT_TARGET = { count: 10_000, steps: ['mount', 'update'], ratio: 3 };
// Mean difference of a channel, out of 255. A picture one frame out of step differs by over 10.
const SAME_PICTURE = 1;

const quick = process.argv.includes('--quick');
const usesGpu = process.argv.includes('--gpu');
const profiles = process.argv.includes('--profile');
const baselineFolder = process.env.QUADRILLE_BASELINE && resolve(process.env.QUADRILLE_BASELINE);

const versionOf = (name) =>
  JSON.parse(readFileSync(join(root, 'node_modules', name, 'package.json'), 'utf8')).version;
const NAMES = {
  quadrille: 'Quadrille',
  baseline: 'Baseline',
  pixi: `PixiJS ${versionOf('pixi.js')}`,
  'pixi-spine': `spine-pixi-v8 ${versionOf('@esotericsoftware/spine-pixi-v8')}`,
  'pixi-react': `@pixi/react ${versionOf('@pixi/react')}`,
  'pixi-plugins': `pixi-viewport ${versionOf('pixi-viewport')} or @pixi/ui ${versionOf('@pixi/ui')}`,
  phaser: `Phaser ${versionOf('phaser')}`,
  'pixi-smooth': 'SmoothGraphics',
  deck: `deck.gl ${versionOf('@deck.gl/core')}`,
  particles: 'ParticleContainer',
  three: `three.js ${versionOf('three')}`,
  'three-instanced': 'InstancedMesh',
  'phaser-gpu': 'TilemapGPULayer',
};

const kilobytes = (bytes) =>
  bytes < 1000 ? `${Math.round(bytes)} B` : `${Math.round(bytes / 1000)} kB`;
const verdict = (text, met) => (met ? text : `**${text}, short**`);
const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
const median = (values) => quantile(values, 0.5);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const times = (ratio) => `${ratio.toFixed(1)}×`;
const difference = (a, b) => a.reduce((sum, byte, i) => sum + Math.abs(byte - b[i]), 0) / a.length;

/** Each row maps headings to cells. A column that no row fills is left out. */
function printTable(rows) {
  if (rows.length === 0) return;
  const head = [...new Set(rows.flatMap(Object.keys))].filter((key) =>
    rows.some((row) => row[key] !== undefined),
  );
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const body = rows.map((row) => line(head.map((key) => row[key])));
  console.log(['', line(head), line(head.map(() => '---')), ...body].join('\n'));
}

/** The samples of each page. They take turns, so that a busy spell slows all alike. */
async function inTurns(pages, measure, rounds = ROUNDS) {
  const samples = pages.map(() => []);
  for (let round = 0; round < rounds * (quick ? QUICK_SHARE : 1); round++) {
    for (const [i, page] of pages.entries()) samples[i].push(...(await measure(page)));
  }
  return samples;
}

async function runScene(bench, name) {
  step(`Scene: ${name}`);
  const { count, beaten, reported, rounds, within, averages, growth = GROWTH } = SCENES[name];
  // A baseline may lack what a scene that `isNew` needs. One that `isSlow` takes turns of one frame.
  const { peers = ['pixi', 'phaser'], isNew, isSlow } = SCENES[name];
  const extra = beaten ?? reported;
  const others = quick ? [] : [...peers, extra];
  const engines = ['quadrille', baselineFolder && !isNew && 'baseline', ...others].filter(Boolean);
  const pages = [];
  for (const engine of engines) pages.push(await bench.open(engine, name, count));
  const large = quick ? undefined : await bench.open('quadrille', name, count * growth.size);
  const yardstick = within && (await bench.open('quadrille', within.scene, count));

  const timed = [...pages, yardstick, large].filter(Boolean);
  const samples = await inTurns(
    timed,
    (page) => page.cpuTimes(isSlow ? 1 : TIMED_FRAMES_PER_ROUND),
    rounds,
  );
  const cpuOf = (page) => (averages ? mean : median)(samples[timed.indexOf(page)]);
  for (const { page } of timed.slice(pages.length)) await page.close();
  const wholeFrames = usesGpu && !isSlow ? TIMED_FRAMES_PER_ROUND : 1;
  const whole = (await inTurns(pages, (page) => page.wholeTimes(wholeFrames))).map(median);
  const results = [];
  for (const [i, opened] of pages.entries()) {
    results.push({
      engine: engines[i],
      cpu: cpuOf(opened),
      samples: samples[i],
      whole: whole[i],
      memory: opened.memory,
      ...(await opened.counts()),
      garbage: quick ? undefined : await opened.garbage(),
      picture: await opened.picture(),
      shares: profiles && i === 0 && (await profileFrames(opened, isSlow)),
    });
    await opened.page.close();
  }
  return {
    name,
    results,
    ours: results[0],
    baseline: results.find(({ engine }) => engine === 'baseline'),
    peers: results.filter(({ engine }) => peers.includes(engine)),
    extra: results.find(({ engine }) => engine === extra),
    larger: large && { cpu: cpuOf(large), memory: large.memory },
    yardstick: yardstick && cpuOf(yardstick),
  };
}

function detailRows({ name, results, ours }) {
  const { comparesMeans, samePicture = SAME_PICTURE } = SCENES[name];
  return results.map((result) => {
    const { samples, picture, garbage } = result;
    const distance = comparesMeans
      ? Math.abs(mean(picture) - mean(ours.picture))
      : difference(picture, ours.picture);
    return {
      Scene: name,
      Engine: NAMES[result.engine],
      'Median CPU ms': median(samples).toFixed(3),
      Mean: mean(samples).toFixed(3),
      '95th percentile': quantile(samples, 0.95).toFixed(3),
      Slowest: Math.max(...samples).toFixed(3),
      'Whole frame ms': result.whole.toFixed(usesGpu ? 2 : 1),
      Draws: result.draws,
      Uploaded: kilobytes(result.uploaded),
      Garbage: quick ? undefined : kilobytes(garbage),
      'Picture difference':
        result === ours ? undefined : verdict(distance.toFixed(2), distance < samePicture),
    };
  });
}

function againstPeers({ name, ours, peers, extra }) {
  const { target = 1, wholeTarget = 1, beaten } = SCENES[name];
  const ratio = (key) => Math.min(...peers.map((peer) => peer[key])) / ours[key];
  const againstExtra =
    extra && verdict(times(extra.cpu / ours.cpu), !beaten || extra.cpu > ours.cpu);
  return {
    'CPU time against the faster peer':
      verdict(times(ratio('cpu')), ratio('cpu') >= target) +
      (extra ? ` (${againstExtra} ${NAMES[extra.engine]})` : ''),
    Target: `${target}×`,
    'Whole frame': verdict(times(ratio('whole')), ratio('whole') >= wholeTarget),
  };
}

function againstBaseline({ name, ours, baseline }) {
  const cell = (key, target) => {
    const ratio = baseline[key] / ours[key];
    return verdict(`${ratio.toFixed(2)}×${target > 1 ? ` of ${target}×` : ''}`, ratio >= target);
  };
  return {
    'CPU time against the baseline': cell('cpu', SCENES[name].overBaseline ?? 1),
    'Whole frame against the baseline': cell('whole', 1),
  };
}

function againstLarger({ name, ours, larger }) {
  const { count, maxBytes = Infinity, growth: limits = GROWTH } = SCENES[name];
  const growth = (key, limit) =>
    verdict(times(larger[key] / ours[key]), larger[key] / ours[key] <= limit) +
    (limits === GROWTH ? '' : ` at ${limits.size}×`);
  const bytes = Math.round((larger.memory - ours.memory) / (count * (limits.size - 1)));
  return {
    'Time at 10× size': growth('cpu', limits.time),
    'Memory at 10× size': growth('memory', 1.2 * limits.size),
    'Bytes an item': verdict(bytes, bytes <= maxBytes),
  };
}

function summaryRow(run) {
  const { name, ours, baseline, yardstick } = run;
  const { allocates, within, maxDraws } = SCENES[name];
  const cost = ours.cpu / yardstick;
  return {
    Scene: name,
    ...(!quick && againstPeers(run)),
    ...(baseline && againstBaseline(run)),
    'Time against another scene':
      within &&
      verdict(`${cost.toFixed(2)}× ${within.scene} (limit ${within.ratio}×)`, cost <= within.ratio),
    Draws: maxDraws && verdict(`${ours.draws} (limit ${maxDraws})`, ours.draws <= maxDraws),
    ...(!quick && againstLarger(run)),
    'C++ allocations': verdict(ours.allocations, allocates || ours.allocations === 0),
  };
}

function profileRow({ name, ours, peers }) {
  const { shares } = ours;
  const unavoidable = (shares[0] + shares[1]) * ours.cpu;
  return {
    Scene: name,
    ...Object.fromEntries(OWNERS.map((owner, i) => [owner, `${Math.round(100 * shares[i])}%`])),
    'Ratio if ours took no time': quick
      ? undefined
      : times(Math.min(...peers.map(({ cpu }) => cpu)) / unavoidable),
  };
}

/** A row for each step of the React app, at one size. */
async function runReact(bench, { count, cycles }) {
  step(`React: ${count} elements`);
  const apps = [];
  for (const engine of ['quadrille', 'pixi-react']) {
    apps.push(await openReactApp(bench, engine, count, cycles));
  }
  const samples = await inTurns(apps, (app) => app.measure());
  const distance = difference(await apps[0].picture(), await apps[1].picture());
  for (const { page } of apps) await page.close();
  return [...new Set(samples[0].map(({ name }) => name))].map((name) => {
    const isAim = count === REACT_TARGET.count && REACT_TARGET.steps.includes(name);
    const target = isAim ? REACT_TARGET.ratio : 1;
    const cells = (key, title) => {
      const [ours, theirs] = samples.map((all) =>
        median(all.filter((sample) => sample.name === name).map((sample) => sample[key])),
      );
      return {
        [`${title}: ms`]: ours.toFixed(2),
        [`${title}: ${NAMES['pixi-react']} ms`]: theirs.toFixed(2),
        [`${title}: times faster`]: verdict(times(theirs / ours), theirs / ours >= target),
      };
    };
    return {
      Elements: count,
      Step: name,
      ...cells('commit', 'To the commit'),
      ...cells('whole', 'With the frame'),
      Target: `${target}×`,
      'Picture difference': verdict(distance.toFixed(2), distance < SAME_PICTURE),
    };
  });
}

function pickRow({ name, pick, scans }) {
  const cell = (scan) =>
    `${scan.toFixed(0)} µs, ${verdict(times(scan / pick), scan / pick >= PICK_TARGET)}`;
  return {
    Sprites: name,
    'Pick µs': pick.toFixed(1),
    'Scan of the sprites': cell(scans[0]),
    'Scan of a typed array of their boxes': cell(scans[1]),
  };
}

function startRow({ name, ours, peer, theirs }) {
  return {
    'Once for a page': name,
    'Quadrille ms': ours.toFixed(0),
    Peer: NAMES[peer],
    'Its ms': theirs.toFixed(0),
    'Times faster': verdict(times(theirs / ours), theirs > ours),
  };
}

const canRun = (name) => !SCENES[name].needsCorpus || process.env.QUADRILLE_CORPUS;
const all = [...Object.keys(SCENES).filter(canRun), 'react', 'pick', 'start', 'size'];
const named = process.argv
  .slice(2)
  .filter((word) => !['--quick', '--gpu', '--profile'].includes(word));
const chosen = named.length > 0 ? named : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) fail(`There is no scene "${unknown}". Choose from ${all.join(', ')}.`);
if (baselineFolder && !existsSync(join(baselineFolder, 'index.js'))) {
  fail(`QUADRILLE_BASELINE must name a built dist folder, but ${baselineFolder} has no index.js.`);
}

const bench = await startBench(baselineFolder, usesGpu);
const driver = await bench.inPage(() => {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  return gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
});
if (usesGpu && /SwiftShader|llvmpipe|Software|Basic Render|^undefined$/i.test(driver)) {
  await bench.close();
  fail(`Chromium finds no GPU here, and would draw with ${driver ?? 'nothing'}. Leave out --gpu.`);
}
const runs = [];
for (const name of chosen.filter((each) => each in SCENES)) runs.push(await runScene(bench, name));
const reactRows = [];
for (const size of chosen.includes('react') ? REACT_SIZES : []) {
  reactRows.push(...(await runReact(bench, size)));
}
const picks = chosen.includes('pick') ? await bench.inPage(timePicks) : [];
const starts = chosen.includes('start') ? await timeStartUp(bench) : [];
await bench.close();

console.log(
  `\nChromium ${bench.browser.version()} on ${usesGpu ? driver : 'SwiftShader'}; ${cpus().length} × ${cpus()[0].model}.`,
);
if (!usesGpu) console.log("On software GL, the whole frame shows shader cost, not a GPU's speed.");
printTable(runs.map(summaryRow));
printTable(runs.flatMap(detailRows));
if (profiles) printTable(runs.map(profileRow));
printTable(reactRows);
printTable(picks.map(pickRow));
printTable(starts.map(startRow));
if (chosen.includes('size')) await reportDownloadSizes();
