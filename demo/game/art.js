// Importing this loads the art, so every other file can use it at once.
import { loadAll, loadAtlas, loadTileMap } from 'quadrille';

const address = (name) => new URL(`../art/game/${name}`, import.meta.url);

export const { atlas, map } = await loadAll({
  atlas: (options) => loadAtlas(address('sprites.json'), { ...options, mipmaps: true }),
  map: (options) => loadTileMap(address('isle.tmj'), { ...options, filter: 'linear' }),
});
