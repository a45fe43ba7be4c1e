import { join } from 'node:path';
import { buildPackage } from './lib/package.js';
import { serve, SPINE_RUNTIME } from './lib/server.js';
import { root, step } from './lib/shell.js';

await buildPackage();
// The build installs what these need.
const { buildManual, MANUAL } = await import('./lib/manual-site.js');
const { buildWhiteboard } = await import('./lib/whiteboard.js');
await buildManual();
await buildWhiteboard();
const folders = {
  '/dist/': join(root, 'dist'),
  '/manual/': MANUAL,
  ...SPINE_RUNTIME,
  '/': join(root, 'demo'),
};
const { origin } = await serve(folders, { port: Number(process.env.PORT ?? 8080) }).catch(() => {
  step('That port is taken, so the demo gets another.');
  return serve(folders);
});
step(`The demo is at ${origin}/ and the manual at ${origin}/manual/  (Ctrl+C stops it)`);
