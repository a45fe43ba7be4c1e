// All in this folder is fetched on demand, as one file.
export { readParticles } from './particle-file.js';
export { readScene } from './scene-file.js';
export { readTileMap } from './tile-map-file.js';
