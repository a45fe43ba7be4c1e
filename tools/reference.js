import { writeFileSync } from 'node:fs';
import { buildPackage } from './lib/package.js';

await buildPackage();
// The build installs what this needs.
const { makeReference, REFERENCE } = await import('./lib/reference.js');
writeFileSync(REFERENCE, makeReference());
