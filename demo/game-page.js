// The folder game/ needs only a renderer and art/game/, and none of the rest of the demo.
import { Game } from './game/game.js';
import { runPage, showCounts } from './page.js';

export const started = runPage((renderer) => {
  showCounts(renderer);
  return new Game(renderer);
});
