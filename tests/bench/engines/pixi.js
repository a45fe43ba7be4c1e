import {
  Application,
  BitmapText,
  Container,
  Culler,
  Graphics,
  NineSliceSprite,
  Rectangle,
  Sprite,
  Text,
  TextStyle,
  Texture,
} from 'pixi.js';
import { FONT } from '../scenes.js';
import { DAMAGE, DAMAGE_COLORS, PARAGRAPH } from '../text-scenes.js';
import { features } from './pixi-features.js';
import { pathShapes } from './path-shapes.js';

export async function createApplication(size) {
  const app = new Application();
  await app.init({
    width: size,
    height: size,
    resolution: 1,
    background: 0,
    antialias: false,
    autoStart: false,
    preference: 'webgl',
  });
  document.body.append(app.canvas);
  app.stage.eventMode = 'none';
  return app;
}

export async function start(size, canvases, Shape = Graphics) {
  const app = await createApplication(size);
  const textures = canvases.map((canvas) => Texture.from(canvas));
  const addSprite = (texture, x, y, parent = app.stage) => {
    const sprite = new Sprite(texture);
    sprite.anchor.set(0.5);
    sprite.position.set(x, y);
    return parent.addChild(sprite);
  };
  // Its manual recommends sharing a style, which also shares the font that BitmapText makes.
  const labelStyle = new TextStyle({ ...FONT, fill: 0xffffff });
  const { fill, stroke: color, strokeWidth: width } = DAMAGE_COLORS;
  const damageStyle = new TextStyle({ ...DAMAGE, fill, stroke: { color, width, join: 'round' } });
  const paragraphStyle = new TextStyle({
    fontFamily: FONT.fontFamily,
    fontSize: PARAGRAPH.fontSize,
    lineHeight: PARAGRAPH.lineHeight,
    fill: 0xffffff,
    wordWrap: true,
    wordWrapWidth: PARAGRAPH.width,
    tagStyles: { b: { fontWeight: 'bold' }, i: { fontStyle: 'italic' }, red: { fill: 'red' } },
  });
  let culls = false;
  let board = app.stage;
  return {
    ...pathShapes((x, y) => board.addChild(new Shape({ x, y })), 'poly'),
    // Its manual recommends a render group for what moves as one.
    zoomAboutOrigin(zoom) {
      if (board === app.stage) {
        const shapes = board.removeChildren().reverse();
        board = board.addChild(new Container({ isRenderGroup: true, x: size / 2, y: size / 2 }));
        for (const shape of shapes) board.addChild(shape);
      }
      board.scale.set(zoom);
    },
    gl: app.renderer.gl,
    features: features(app, textures),
    addGroup: (x, y) => app.stage.addChild(new Container({ x, y })),
    addWorld() {
      const parent = app.stage.addChild(new Container({ isRenderGroup: true }));
      return { parent, pan: (x, y) => parent.position.set(-x, -y) };
    },
    addSprite: (texture, x, y, parent) => addSprite(textures[texture], x, y, parent),
    addTexture: (canvas) => textures.push(Texture.from(canvas)) - 1,
    addSheet(canvas, corners, side) {
      const { source } = Texture.from(canvas);
      const frames = corners.map(
        ([x, y]) => new Texture({ source, frame: new Rectangle(x, y, side, side) }),
      );
      return { frames, addSprite: (x, y) => addSprite(frames[0], x, y) };
    },
    setFrame: (sprite, frame) => {
      sprite.texture = frame;
    },
    addPanel(texture, border, x, y) {
      const borders = {
        leftWidth: border,
        topHeight: border,
        rightWidth: border,
        bottomHeight: border,
      };
      return app.stage.addChild(
        new NineSliceSprite({ texture: textures[texture], ...borders, x, y }),
      );
    },
    resize: (panel, width, height) => panel.setSize(width, height),
    destroyGroup: (group) => group.destroy({ children: true }),
    // What its manual recommends for text that changes. It makes the font from the system's.
    addLabel: (text, x, y, parent) =>
      parent.addChild(new BitmapText({ text, x, y, style: labelStyle })),
    addDamage: (text, x, y) =>
      app.stage.addChild(new BitmapText({ text, x, y, style: damageStyle })),
    // Without culling it would paint a texture for each, seen or not.
    addParagraph(text, x, y, parent) {
      parent.addChild(new Text({ text, x, y, style: paragraphStyle, cullable: true }));
      culls = true;
    },
    setScale: (node, scale) => node.scale.set(scale),
    // Setting zIndex also makes the parent sort its children.
    setDepth: (sprite, depth) => {
      sprite.zIndex = depth;
    },
    setOpacity: (sprite, opacity) => {
      sprite.alpha = opacity;
    },
    render() {
      if (culls) Culler.shared.cull(app.stage, app.screen, false);
      app.render();
    },
  };
}
