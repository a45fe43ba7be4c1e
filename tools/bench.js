import { buildPackage } from './lib/package.js';
import { ensureSystem } from './lib/system.js';

ensureSystem('browser', 'arial');
await buildPackage();
await import('../tests/bench/run.js');
