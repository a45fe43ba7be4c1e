import {
  createRenderer,
  DrawNode,
  Effect,
  Geometry,
  Label,
  Light,
  loadModel,
  Mesh,
  loadTileMap,
  Material,
  Node,
  ParticleSystem,
  Sprite,
  SpriteBatchNode,
  Texture,
} from 'quadrille';
import { BOX, FONT, SPRITE, SUN, tileSheet } from '../scenes.js';
import { blankMap } from '../feature-scenes.js';
import { PALETTE } from '../shape-scenes.js';
import { DAMAGE, DAMAGE_COLORS, PARAGRAPH } from '../text-scenes.js';
import { features } from './quadrille-features.js';
import { pathShapes } from './path-shapes.js';

const TAGS = { red: { color: 'red' } };

async function tiledFile({ side, tileSize, layers, sheet }) {
  const pack = async (gids) => {
    const stream = new Blob([gids]).stream().pipeThrough(new CompressionStream('gzip'));
    const data = (await new Response(stream).bytes()).toBase64();
    return { type: 'tilelayer', encoding: 'base64', compression: 'gzip', data };
  };
  const tile = { tilewidth: tileSize, tileheight: tileSize };
  const map = {
    ...{ width: side, height: side, ...tile },
    tilesets: [{ firstgid: 1, image: sheet.toDataURL(), ...tile }],
    layers: await Promise.all(layers.map(pack)),
  };
  return URL.createObjectURL(new Blob([JSON.stringify(map)]));
}

export async function start(size, canvases) {
  const renderer = await createRenderer({
    width: size,
    height: size,
    resolution: 1,
    background: 0,
    autoStart: false,
  });
  const textures = canvases.map((canvas) => Texture.from(canvas));
  const material = new Material(
    new Effect({
      attributes: { amount: 'float' },
      fragment: 'vec4 shade(vec4 color) { return color * amount; }',
    }),
  );
  let geometry;
  const lightUp = () => renderer.scene.addChild(new Light({ direction: SUN }));
  const pan = (x, y) => {
    renderer.camera.x = x;
    renderer.camera.y = y;
  };
  const addMap = async (description) =>
    renderer.scene.addChild(await loadTileMap(await tiledFile(description)));
  // An older build that is timed beside this one may lack some classes, so they are looked up late.
  const library = await import('quadrille');
  const series = (name, properties) => () => {
    const node = renderer.scene.addChild(new library[name](properties));
    return (positions) => void (node.positions = positions);
  };
  return {
    ...pathShapes((x, y) => renderer.scene.addChild(new DrawNode({ x, y })), 'polygon'),
    zoomAboutOrigin(zoom) {
      pan(-size / 2, -size / 2);
      renderer.camera.zoom = zoom;
    },
    addPoints: series('Points', { sizes: 2, colors: PALETTE[0], space: 'screen' }),
    addPolyline: series('Polyline', { width: 1.5, color: PALETTE[0], space: 'screen' }),
    gl: renderer.canvas.getContext('webgl2'),
    features: features(renderer, textures, () => addMap(blankMap(tileSheet(8)))),
    addGroup: (x, y) => renderer.scene.addChild(new Node({ x, y })),
    addWorld: () => ({ parent: renderer.scene.addChild(new SpriteBatchNode()), pan }),
    addSprite: (texture, x, y, parent = renderer.scene) =>
      parent.addChild(new Sprite({ texture: textures[texture], x, y, anchor: 0.5 })),
    addBareSprite(texture, x, y, parent = renderer.scene) {
      const sprite = new Sprite();
      sprite.texture = textures[texture];
      sprite.anchor = 0.5;
      sprite.x = x;
      sprite.y = y;
      return parent.addChild(sprite);
    },
    addArray: (nodes) => new library.NodeArray(nodes),
    addTexture: (canvas) => textures.push(Texture.from(canvas)) - 1,
    addSheet(canvas, corners, side) {
      const sheet = Texture.from(canvas);
      const frames = corners.map(([x, y]) => sheet.crop(x, y, side, side));
      const addSprite = (x, y) =>
        renderer.scene.addChild(new Sprite({ texture: frames[0], x, y, anchor: 0.5 }));
      return { frames, addSprite };
    },
    setFrame: (sprite, frame) => {
      sprite.texture = frame;
    },
    addPanel: (texture, borders, x, y) =>
      renderer.scene.addChild(
        new Sprite({ texture: textures[texture], mode: 'sliced', borders, x, y }),
      ),
    resize(panel, width, height) {
      panel.width = width;
      panel.height = height;
    },
    destroyGroup: (group) => group.destroy(),
    addLabel: (text, x, y, parent) => parent.addChild(new Label({ text, x, y, ...FONT })),
    addDamage(text, x, y) {
      const { fill: color, stroke, strokeWidth: width } = DAMAGE_COLORS;
      const { fontFamily, fontSize, fontWeight } = DAMAGE;
      return renderer.scene.addChild(
        new Label({
          text,
          x,
          y,
          fontFamily,
          fontSize,
          fontWeight,
          color,
          stroke: { color: stroke, width },
        }),
      );
    },
    addParagraph(markup, x, y, parent) {
      const { fontSize, lineHeight, width: maxWidth } = PARAGRAPH;
      const { fontFamily } = FONT;
      parent.addChild(
        new Label({ markup, styles: TAGS, x, y, fontFamily, fontSize, lineHeight, maxWidth }),
      );
    },
    setScale: (node, scale) => void (node.scale = scale),
    addEmitter({ count, spread, speed, gravity }) {
      const config = {
        texture: textures[0],
        maxParticles: count,
        lifespan: 1,
        xVariance: spread,
        yVariance: spread,
        directionVariance: Math.PI,
        speed: speed / 2,
        speedVariance: speed / 2,
        gravityY: gravity,
        startSize: SPRITE,
        endSize: SPRITE / 4,
        endColor: [1, 1, 1, 0],
      };
      const system = new ParticleSystem({ config, seed: 1, x: size / 2, y: size / 2 });
      renderer.scene.addChild(system);
      return () => system.particleCount;
    },
    async addTileMap(description) {
      await addMap(description);
      return pan;
    },
    addBox(z) {
      if (!geometry) lightUp();
      geometry ??= Geometry.box(BOX);
      return renderer.scene.addChild(new Mesh({ geometry, material: { color: 'tomato' }, z }));
    },
    place(mesh, x, y, turn) {
      mesh.x = x;
      mesh.y = y;
      mesh.rotationY = turn;
    },
    async loadFigure(url) {
      const model = await loadModel(url);
      lightUp();
      return ({ clip, time, ...properties }) => {
        const figure = renderer.scene.addChild(model.clone(properties));
        figure.play(figure.animations[clip]);
        figure.time = time;
      };
    },
    async loadSpine({ skeleton, atlas }, sharesPoses) {
      const { BakedSpine, loadSpine, Spine } = await import('quadrille/spine');
      const data = await loadSpine(skeleton, { atlas });
      const Figure = sharesPoses ? BakedSpine : Spine;
      return (properties) => renderer.scene.addChild(new Figure({ data, ...properties }));
    },
    setDepth: (sprite, depth) => {
      sprite.localZOrder = depth;
    },
    setOpacity: (sprite, opacity) => {
      sprite.opacity = opacity;
    },
    useAttribute: (sprite) => (sprite.material = material),
    setAmount: (sprite, amount) => sprite.setAttribute('amount', amount),
    render() {
      renderer.advance(0.016);
      renderer.render();
    },
    allocations: () => renderer.stats.allocations,
  };
}
