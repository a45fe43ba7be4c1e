import { loadAtlas, loadParticles, ParticleSystem } from 'quadrille';
import * as emitters from './emitters.js';
import { createCardGrid } from './card-grid.js';
import { runPage } from './page.js';

runPage(async (renderer) => {
  const art = await loadAtlas('art/motes.json');
  const addCard = createCardGrid(renderer);
  const exhibit = (name, config, y = 0) => {
    const system = addCard(name).addChild(new ParticleSystem({ config, y }));
    system.advance(4);
    return system;
  };
  const repeat = (period, action) => {
    let left = 0;
    renderer.onFrame((seconds) => {
      if ((left -= seconds) > 0) return;
      left = period;
      action();
    });
  };

  exhibit('Fire', emitters.fire(art), 55);
  exhibit('Smoke', emitters.smoke(art), 65);
  exhibit('Fountain', emitters.fountain(art), 62);
  const galaxy = exhibit('Radius mode', emitters.galaxy(art));
  galaxy.parent
    .addChild(new ParticleSystem({ config: emitters.galaxy(art), angle: 180 }))
    .advance(4);
  exhibit('Snow', emitters.snow(art), -72);
  const confetti = exhibit('Bursts', emitters.confetti(), 55);
  repeat(0.8, () => confetti.burst(90));
  const firework = exhibit('Turned along their path', emitters.firework(art));
  repeat(0.7, () => firework.burst(110));
  exhibit('Tangential acceleration', emitters.vortex(art));
  const free = exhibit('Free: left behind', emitters.sparkles(art));
  const grouped = exhibit('Grouped: carried', {
    ...emitters.sparkles(art),
    positionType: 'grouped',
  });
  exhibit('Bubbles', emitters.bubbles(art), 62);
  exhibit('From a .plist', await loadParticles('art/comet.plist'), 30);

  let time = 0;
  renderer.onFrame((seconds) => {
    time += seconds;
    free.x = grouped.x = 60 * Math.sin(2 * time);
    free.y = grouped.y = 45 * Math.sin(4 * time);
  });
});
