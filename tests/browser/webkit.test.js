import { testCoreSet } from './support/core-set.js';

await testCoreSet('webkit');
