// The package's entries, as package.json lists them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.js';

const { name, exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** Each has the `name` that a program imports, and the paths of its `types` and its `script`. */
export const ENTRIES = Object.entries(exports)
  .filter(([, files]) => files.types)
  .map(([path, files]) => ({
    name: name + path.slice(1),
    types: join(root, files.types),
    script: join(root, files.default),
  }));
