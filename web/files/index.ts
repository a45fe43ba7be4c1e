// All in this folder is fetched on demand, as one file.
export { readParticles } from '../kinds/particles/particle-file.js';
export { readScene } from './scene-file.js';
export { readTileMap } from '../kinds/tilemap/tile-map-file.js';
