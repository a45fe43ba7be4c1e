// PixiJS with Spine's own plug-in, which has no way to share poses.
import { Spine } from '@esotericsoftware/spine-pixi-v8';
import { Assets } from 'pixi.js';
import { createApplication } from './pixi.js';

export async function start(size) {
  const app = await createApplication(size);
  const figures = [];
  return {
    gl: app.renderer.gl,
    // Spine.from() reads each skeleton once. The benchmark steps the figures, in place of the ticker.
    async loadSpine({ skeleton, atlas }) {
      await Assets.load([skeleton, atlas]);
      return ({ x, y, scale, skin, animation, time }) => {
        const figure = app.stage.addChild(Spine.from({ skeleton, atlas, autoUpdate: false }));
        figure.position.set(x, y);
        figure.scale.set(scale);
        if (skin) figure.skeleton.setSkin(skin);
        figure.state.setAnimation(0, animation, true).trackTime = time;
        figures.push(figure);
      };
    },
    render() {
      for (let i = 0; i < figures.length; i++) figures[i].update(0.016);
      app.render();
    },
  };
}
