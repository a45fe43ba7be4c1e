import {
  createRenderer,
  Effect,
  Label,
  Material,
  Node,
  Sprite,
  SpriteBatchNode,
  Texture,
} from 'quadrille';
import { FONT } from '../scenes.js';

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
  return {
    gl: renderer.canvas.getContext('webgl2'),
    addGroup: (x, y) => renderer.scene.addChild(new Node({ x, y })),
    addWorld: () => ({
      parent: renderer.scene.addChild(new SpriteBatchNode()),
      pan(x, y) {
        renderer.camera.x = x;
        renderer.camera.y = y;
      },
    }),
    addSprite: (texture, x, y, parent = renderer.scene) =>
      parent.addChild(new Sprite({ texture: textures[texture], x, y, anchor: 0.5 })),
    addTexture: (canvas) => textures.push(Texture.from(canvas)) - 1,
    addLabel: (text, x, y, parent) => parent.addChild(new Label({ text, x, y, ...FONT })),
    setDepth: (sprite, depth) => {
      sprite.localZOrder = depth;
    },
    useAttribute: (sprite) => (sprite.material = material),
    setAmount: (sprite, amount) => sprite.setAttribute('amount', amount),
    render: () => renderer.render(),
    allocations: () => renderer.stats.allocations,
  };
}
