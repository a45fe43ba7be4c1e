// Importing this loads the art, so every other file can use it at once.
import { Assets } from 'quadrille';

const assets = new Assets(
  { game: { atlas: 'sprites.json', map: { src: 'isle.tmj', filter: 'linear' } } },
  { base: new URL('../art/game/', import.meta.url) },
);
await assets.load('game');

export const [atlas, map] = [assets.get('atlas'), assets.get('map')];
