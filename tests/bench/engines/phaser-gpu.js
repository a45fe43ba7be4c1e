// Phaser with the tile layer that looks its tiles up in the fragment shader.
import { start as startPhaser } from './phaser.js';

export const start = (size, canvases) => startPhaser(size, canvases, { gpuTiles: true });
