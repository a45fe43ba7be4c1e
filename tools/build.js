import { buildPackage } from './lib/package.js';

await buildPackage();
