// PixiJS's special-purpose container, with only positions marked as changing.
import { Particle, ParticleContainer, Texture } from 'pixi.js';
import { createApplication } from './pixi.js';

export async function start(size, canvases) {
  const app = await createApplication(size);
  const texture = Texture.from(canvases[0]);
  const container = app.stage.addChild(
    new ParticleContainer({ texture, dynamicProperties: { position: true } }),
  );
  return {
    gl: app.renderer.gl,
    addSprite: (_, x, y) =>
      container.addParticle(new Particle({ texture, x, y, anchorX: 0.5, anchorY: 0.5 })),
    render: () => app.render(),
  };
}
