import { createRenderer, Node, Sprite, SpriteBatchNode, Texture } from 'quadrille';

export async function start(size, canvases) {
  const renderer = await createRenderer({
    width: size,
    height: size,
    resolution: 1,
    background: 0,
    autoStart: false,
  });
  const textures = canvases.map((canvas) => Texture.from(canvas));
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
    setDepth: (sprite, depth) => {
      sprite.localZOrder = depth;
    },
    render: () => renderer.render(),
    allocations: () => renderer.stats.allocations,
  };
}
