// The folder game/ needs only a renderer and art/game/, and none of the rest of the demo.
import { Game } from './game/game.js';
import { runPage, showCounts } from './page.js';

export const started = runPage(async (renderer) => {
  showCounts(renderer);
  const game = new Game(renderer);
  // After a moment the bearer has a ribbon, and its shader is readied with the rest.
  renderer.advance(0.25);
  await renderer.prepare();
  return game;
});
