// Headless Chromium on software GL, which gives the same pixels on every machine.
import { chromium } from 'playwright-core';
import { findBrowser } from './system.js';

const SOFTWARE_GL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
const OWN_GPU = ['--enable-gpu', '--ignore-gpu-blocklist'];

/** With `usesGpu`, it draws with the machine's own GPU instead, if it can. */
export function launchBrowser(extraArguments = [], usesGpu = false) {
  return chromium.launch({
    executablePath: findBrowser(),
    args: [
      ...(usesGpu ? OWN_GPU : SOFTWARE_GL),
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--js-flags=--expose-gc',
      ...extraArguments,
    ],
  });
}

/**
 * The bytes that JavaScript allocates during `action`, inside page functions for which
 * `counts(callFrame)` is true and in whatever those call, short of those that it `skips`.
 * It samples every `interval` bytes.
 */
export async function measureGarbage(page, action, counts, interval = 16, skips = () => false) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.startSampling', {
    samplingInterval: interval,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await action();
  const { profile } = await devtools.send('HeapProfiler.stopSampling');
  await devtools.detach();

  const total = (node, inside) => {
    if (skips(node.callFrame)) return 0;
    const counted = inside || counts(node.callFrame);
    const below = node.children.reduce((sum, child) => sum + total(child, counted), 0);
    return below + (counted ? node.selfSize : 0);
  };
  return total(profile.head, false);
}

/** The bytes of a page's live JavaScript values. Compiled code, which keeps growing, is left out. */
export async function measureObjects(page) {
  const devtools = await page.context().newCDPSession(page);
  let text = '';
  devtools.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => (text += chunk));
  await devtools.send('HeapProfiler.takeHeapSnapshot');
  await devtools.detach();
  const { snapshot, nodes } = JSON.parse(text);
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  let bytes = 0;
  for (let i = 0; i < nodes.length; i += fields.length) {
    if (!['code', 'native'].includes(types[nodes[i]]))
      bytes += nodes[i + fields.indexOf('self_size')];
  }
  return bytes;
}
