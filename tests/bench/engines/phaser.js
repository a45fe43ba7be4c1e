import * as Phaser from 'phaser';
import { FONT } from '../scenes.js';

export async function start(size, canvases) {
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: size,
      height: size,
      backgroundColor: 0,
      banner: false,
      audio: { noAudio: true },
      render: { antialiasGL: false },
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  const { game } = scene;
  await new Promise(requestAnimationFrame);
  game.loop.stop();
  canvases.forEach((canvas, i) => scene.textures.addCanvas(`t${i}`, canvas));
  const keys = canvases.map((_, i) => `t${i}`);

  let time = 0;
  return {
    gl: game.renderer.gl,
    addGroup: (x, y) => scene.add.container(x, y),
    addWorld: () => ({ pan: (x, y) => scene.cameras.main.setScroll(x, y) }),
    // Image is Phaser's sprite without the cost of animation.
    addSprite: (texture, x, y, parent) => {
      if (!parent) return scene.add.image(x, y, keys[texture]);
      const image = new Phaser.GameObjects.Image(scene, x, y, keys[texture]);
      parent.add(image);
      return image;
    },
    addTexture(canvas) {
      scene.textures.addCanvas(`added${keys.length}`, canvas);
      return keys.push(`added${keys.length}`) - 1;
    },
    // Its BitmapText needs a font file, and Text is what takes a system font. Its baseline is a
    // pixel lower than the others'.
    addLabel(text, x, y, parent) {
      const label = new Phaser.GameObjects.Text(scene, x, y - 1, text, FONT);
      parent.add(label);
      return label;
    },
    setDepth: (sprite, depth) => {
      sprite.depth = depth;
    },
    setAmount: (sprite, amount) => {
      sprite.alpha = amount;
    },
    render: () => game.step((time += 16), 16),
  };
}
