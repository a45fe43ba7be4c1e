import { buildPackage } from './lib/package.js';

await buildPackage();
// The build installs what this needs.
const { buildManual } = await import('./lib/manual-site.js');
await buildManual();
