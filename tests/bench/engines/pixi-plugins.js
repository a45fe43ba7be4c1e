// PixiJS with the plug-ins that its users take for a viewport and a scrolling list.
import { ScrollBox } from '@pixi/ui';
import { Viewport } from 'pixi-viewport';
import { Sprite, Texture, Ticker } from 'pixi.js';
import { FEATURE_SIZE, LIST, turnWheel } from '../feature-scenes.js';
import { createApplication } from './pixi.js';

export async function start(size, [canvas]) {
  const app = await createApplication(size);
  const texture = Texture.from(canvas);
  app.stage.eventMode = 'passive';
  // The plug-ins' work on the ticker is done in the frames that are timed.
  Ticker.shared.autoStart = false;
  const turning = (frame) => {
    turnWheel(app.canvas, frame);
    Ticker.shared.update();
  };
  const features = {
    viewport(count, place) {
      const { events } = app.renderer;
      const world = new Viewport({ screenWidth: size, screenHeight: size, events });
      // This makes a step of the wheel zoom as far as PanZoom's does.
      world.drag({ wheel: false }).wheel({ percent: Math.LOG2E - 1 });
      world.isRenderGroup = true;
      world.interactiveChildren = false;
      for (let i = 0; i < count; i++)
        world.addChild(new Sprite({ texture, x: place(FEATURE_SIZE), y: place(FEATURE_SIZE) }));
      app.stage.addChild(world);
      return turning;
    },
    scroll(count) {
      const { width, height, row, indent } = LIST;
      const box = new ScrollBox({
        ...{ width, height, type: 'vertical', disableEasing: true, disableProximityCheck: true },
        ...{ elementsMargin: row - texture.height, leftPadding: indent },
        items: Array.from({ length: count }, () => new Sprite(texture)),
      });
      app.stage.addChild(box);
      return turning;
    },
  };
  return { gl: app.renderer.gl, features, render: () => app.render() };
}
