import * as Phaser from 'phaser';
import { blankMap } from '../feature-scenes.js';
import { FONT, tileSheet } from '../scenes.js';
import { DAMAGE, DAMAGE_COLORS } from '../text-scenes.js';
import { phaserShapes } from './phaser-shapes.js';

export async function start(size, canvases, { gpuTiles = false } = {}) {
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

  function addLayers({ side, tileSize, layers, sheet }) {
    scene.textures.addCanvas('sheet', sheet).setFilter(Phaser.Textures.FilterMode.NEAREST);
    return layers.map((gids) => {
      const data = Array.from({ length: side }, (_, row) =>
        Array.from(gids.subarray(row * side, (row + 1) * side), (gid) => gid - 1),
      );
      const map = scene.make.tilemap({ data, tileWidth: tileSize, tileHeight: tileSize });
      return map.createLayer(0, map.addTilesetImage('sheet'), 0, 0, gpuTiles);
    });
  }

  let time = 0;
  let metrics;
  return {
    ...phaserShapes(scene),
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
    addSheet(canvas, corners, side) {
      const sheet = scene.textures.addCanvas('frames', canvas);
      const frames = corners.map(([x, y], i) => sheet.add(i, 0, x, y, side, side));
      return { frames, addSprite: (x, y) => scene.add.image(x, y, 'frames', 0) };
    },
    // The frames are all of one size, so it need not update the size or the origin.
    setFrame: (sprite, frame) => sprite.setFrame(frame, false, false),
    addPanel: (texture, border, x, y) =>
      scene.add
        .nineslice(x, y, keys[texture], null, 0, 0, border, border, border, border)
        .setOrigin(0),
    resize: (panel, width, height) => panel.setSize(width, height),
    destroyGroup: (group) => group.destroy(),
    // Its BitmapText needs a font file, and Text is what takes a system font. Its baseline is a
    // pixel lower than the others'.
    addLabel(text, x, y, parent) {
      const label = new Phaser.GameObjects.Text(scene, x, y - 1, text, FONT);
      parent.add(label);
      return label;
    },
    addDamage(text, x, y) {
      const { fontFamily, fontSize, fontWeight: fontStyle } = DAMAGE;
      const { fill: color, stroke, strokeWidth: strokeThickness } = DAMAGE_COLORS;
      const style = { fontFamily, fontSize, fontStyle, color, stroke, strokeThickness, metrics };
      const label = scene.add.text(x, y, text, style);
      // Its manual recommends passing these on, so that each Text need not measure the font.
      metrics ??= label.getTextMetrics();
      return label;
    },
    addEmitter({ count, spread, speed, gravity }) {
      const emitter = scene.add.particles(size / 2, size / 2, keys[0], {
        lifespan: 1000,
        quantity: count / 62.5,
        x: { min: -spread, max: spread },
        y: { min: -spread, max: spread },
        speed: { min: 0, max: speed },
        gravityY: gravity,
        scale: { start: 1, end: 0.25 },
        alpha: { start: 1, end: 0 },
      });
      return () => emitter.getAliveParticleCount();
    },
    addTileMap(description) {
      addLayers(description);
      return (x, y) => scene.cameras.main.setScroll(x, y);
    },
    features: {
      cameras() {
        const half = size / 2;
        const { main } = scene.cameras;
        for (let i = 0; i < 4; i++)
          scene.cameras
            .add(half * (i % 2), half * (i >> 1), half, half)
            .setZoom(0.5)
            .centerOn(half, half);
        scene.cameras.remove(main);
        return (x, y) => {
          const image = scene.add.image(x, y, keys[0]);
          return (frame) => (image.x = x + (frame % 16));
        };
      },
      painting() {
        const [layer] = addLayers(blankMap(tileSheet(8)));
        return (x, y) => (frame) => layer.putTileAt(frame % 64, x >> 3, y >> 3, false);
      },
    },
    setDepth: (sprite, depth) => {
      sprite.depth = depth;
    },
    setOpacity: (sprite, opacity) => {
      sprite.alpha = opacity;
    },
    render: () => game.step((time += 16), 16),
  };
}
