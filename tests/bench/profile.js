// Whose code a scene's frames run, by Chromium's sampling profiler.
const FRAMES = 150;
const SLOW_FRAMES = 5;
const MICROSECONDS_BETWEEN_SAMPLES = 100;

export const OWNERS = ["The scene's code", "The browser's calls", 'Our JavaScript', 'Our wasm'];

/** V8 inlines small accessors, such as `x`, into the scene's code, so they count as that. */
function ownerOf({ url }) {
  if (url === '') return OWNERS[1];
  if (url.startsWith('wasm:')) return OWNERS[3];
  return url.includes('/dist/') ? OWNERS[2] : OWNERS[0];
}

/** The share of the frames' time that each of OWNERS takes. */
export async function profileFrames({ page, cpuTimes }, isSlow) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Profiler.enable');
  await devtools.send('Profiler.setSamplingInterval', { interval: MICROSECONDS_BETWEEN_SAMPLES });
  await devtools.send('Profiler.start');
  await cpuTimes(isSlow ? SLOW_FRAMES : FRAMES);
  const { nodes } = (await devtools.send('Profiler.stop')).profile;
  await devtools.detach();

  const byId = new Map(nodes.map((node) => [node.id, node]));
  const hits = new Map(OWNERS.map((owner) => [owner, 0]));
  const inFrames = nodes.filter(({ callFrame }) => callFrame.functionName === 'frame');
  for (const { callFrame, hitCount, children = [] } of inFrames) {
    hits.set(ownerOf(callFrame), hits.get(ownerOf(callFrame)) + hitCount);
    inFrames.push(...children.map((id) => byId.get(id)));
  }
  const total = inFrames.reduce((sum, { hitCount }) => sum + hitCount, 0);
  return OWNERS.map((owner) => hits.get(owner) / total);
}
