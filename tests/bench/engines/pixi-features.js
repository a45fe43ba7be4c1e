// PixiJS's half of feature-scenes.js.
import * as pixi from 'pixi.js';
import {
  CHART,
  createLiveCanvas,
  createTip,
  FEATURE_SIZE,
  GRID,
  LIST,
  MARQUEE,
  moveMouse,
  queries,
  treeEdits,
  turnWheel,
} from '../feature-scenes.js';

export function features(app, textures) {
  const [texture] = textures;
  const cues = { count: 0 };
  const add = (node, parent = app.stage) => parent.addChild(node);
  const sprite = (x, y, rest, parent) => add(new pixi.Sprite({ texture, x, y, ...rest }), parent);
  const nested = (x, y) =>
    sprite(3, 3, {}, add(new pixi.Container({ rotation: 1 }), add(new pixi.Container({ x, y }))));
  const hovering = (make) => () => {
    app.stage.eventMode = 'passive';
    // Its manual says to turn off what is not used, and this one visits every node for each move.
    app.renderer.events.features.globalMove = false;
    return (x, y) => {
      Object.assign(make(x, y), { eventMode: 'static' }).on('pointerover', () => {});
      return () => moveMouse(app.canvas, x + 4, y + 4);
    };
  };
  const warped = () => (x, y) => {
    const { uvs, indices } = GRID;
    const mesh = add(
      new pixi.MeshSimple({ texture, vertices: new Float32Array(32), uvs, indices, x, y }),
    );
    return (frame) => GRID.warp(mesh.vertices, frame);
  };
  const animated = (x, y, rest) => {
    const node = add(
      new pixi.AnimatedSprite({ textures, animationSpeed: 0.5, autoUpdate: false, x, y, ...rest }),
    );
    const tick = { deltaTime: 0.96 };
    node.play();
    return () => node.update(tick);
  };
  const masking = (makeMask) => () => (x, y) => {
    const clip = add(new pixi.Container({ x, y }));
    const content = add(new pixi.Container(), clip);
    clip.mask = add(makeMask(), clip);
    for (let i = 0; i < 10; i++) sprite(4 * i, 4 * i, {}, content);
    return (frame) => (content.y = -(frame % 16));
  };
  const sliding = (properties) => (x, y) => {
    const node = sprite(x, y, { scale: 4, ...properties });
    return (frame) => (node.x = x + (frame % 16));
  };

  return {
    // Its manual says to parse an SVG once into a GraphicsContext, and to share that.
    async icons(urls) {
      const data = { parseAsGraphicsContext: true };
      const contexts = await Promise.all(urls.map((src) => pixi.Assets.load({ src, data })));
      return (kind) => add(new pixi.Graphics(contexts[kind]));
    },
    pivots: () => (x, y) => {
      const node = sprite(x, y, { pivot: { x: 2, y: 3 }, rotation: 1 });
      return (frame) => (node.x = x + (frame % 16));
    },
    callbacks: () => (x, y) => {
      const node = sprite(x, y);
      node.onRender = () => (node.x = (node.x + 1) % FEATURE_SIZE);
      return () => {};
    },
    tiled: () => (x, y) => {
      const node = add(new pixi.TilingSprite({ texture, x, y, width: 32, height: 24 }));
      return (frame) => (node.tilePosition.x = frame % 8);
    },
    // It has no such mode. Swapping frames that were cut beforehand is its quickest way.
    filled() {
      const { source } = texture;
      const parts = Array.from(
        { length: 8 },
        (_, i) => new pixi.Texture({ source, frame: new pixi.Rectangle(0, 0, i + 1, 8) }),
      );
      return (x, y) => {
        const node = sprite(x, y, { scale: { x: 4, y: 1 } });
        return (frame) => (node.texture = parts[frame % 8]);
      };
    },
    warped,
    assembled: warped,
    animated: () => (x, y) => animated(x, y),
    streaks: () => (x, y) => {
      const points = Array.from({ length: 20 }, () => new pixi.Point(x, y));
      add(new pixi.MeshRope({ texture, points }));
      return (frame) => {
        points.push(points.shift());
        points[19].set(x + 30 * Math.cos(frame / 5), y + 30 * Math.sin(frame / 5));
      };
    },
    clips: masking(() => new pixi.Graphics().rect(0, 0, 32, 24).fill(0xffffff)),
    rounded: masking(() => new pixi.Graphics().roundRect(0, 0, 32, 24, 6).fill(0xffffff)),
    masks: masking(() => new pixi.Sprite({ texture, scale: 4 })),
    async blends() {
      await import('pixi.js/advanced-blend-modes');
      app.renderer.backBuffer.useBackBuffer = true;
      return sliding({ blendMode: 'overlay' });
    },
    displaced() {
      const map = new pixi.Sprite(textures[1]);
      return sliding({ filters: [new pixi.DisplacementFilter({ sprite: map, scale: 4 })] });
    },
    filters: () =>
      sliding({ filters: [new pixi.BlurFilter({ strength: 4, quality: 1, kernelSize: 9 })] }),
    stillCards(isCached) {
      const board = add(new pixi.Container());
      const filters = [new pixi.BlurFilter({ strength: 2, quality: 1, kernelSize: 5 })];
      const make = (x, y) => {
        const card = add(new pixi.Container({ x, y }), board);
        sprite(0, 0, { filters }, card);
        if (isCached) card.cacheAsTexture(true);
      };
      return { make, pan: (x) => (board.x = x) };
    },
    targets: () => (x, y) => {
      const target = pixi.RenderTexture.create({ width: 64, height: 64 });
      const container = new pixi.Container();
      const content = add(new pixi.Container(), container);
      for (let i = 0; i < 20; i++) sprite(3 * i, 3 * i, {}, content);
      sprite(x, y, { texture: target });
      return (frame) => {
        content.x = frame % 16;
        app.renderer.render({ container, target });
      };
    },
    cues: () => (x, y) => animated(x, y, { onFrameChange: () => cues.count++ }),
    ...treeEdits(
      (x, y, parent) => sprite(x, y, {}, parent),
      () => add(new pixi.Container()),
    ),
    live: () => (x, y) => {
      const [canvas, paint] = createLiveCanvas();
      const node = sprite(x, y, { texture: pixi.Texture.from(canvas) });
      return (frame) => {
        paint(frame);
        node.texture.source.update();
      };
    },
    gradients() {
      const colorStops = [
        { offset: 0, color: 0x4f8ad6 },
        { offset: 1, color: 0xd65f4f },
      ];
      const gradient = new pixi.FillGradient({ end: { x: 1, y: 0 }, colorStops });
      return (x, y) => {
        const node = add(new pixi.Graphics({ x, y }));
        node.moveTo(0, 0).lineTo(40, 8).lineTo(30, 30).lineTo(18, 16).lineTo(4, 28).closePath();
        node.fill(gradient);
        return (frame) => (node.x = x + (frame % 16));
      };
    },
    ...queries(nested),
    events: hovering(sprite),
    areas: hovering((x, y) => sprite(x, y, { hitArea: new pixi.Circle(4, 4, 6) })),
    // It has no such query, so its users compare bounds.
    marquee(count, place) {
      for (let i = 0; i < count; i++) sprite(place(FEATURE_SIZE), place(FEATURE_SIZE));
      const bounds = new pixi.Bounds();
      return (frame) => {
        const rect = new pixi.Rectangle(frame % 500, MARQUEE.y, MARQUEE.width, MARQUEE.height);
        app.stage.children.filter((node) =>
          rect.intersects(node.getBounds(true, bounds).rectangle),
        );
      };
    },
    // These two only move a render group, with no picking, limits or thumb.
    viewport(count, place) {
      const world = add(new pixi.Container({ isRenderGroup: true, x: 100, y: 100, pivot: 100 }));
      for (let i = 0; i < count; i++) sprite(place(FEATURE_SIZE), place(FEATURE_SIZE), {}, world);
      const zoom = ({ deltaY }) => world.scale.set(world.scale.x * Math.exp(-deltaY / 500));
      app.canvas.addEventListener('wheel', zoom);
      return (frame) => turnWheel(app.canvas, frame);
    },
    scroll(count) {
      const list = add(new pixi.Container());
      list.mask = add(new pixi.Graphics().rect(0, 0, LIST.width, LIST.height).fill(0xffffff), list);
      const content = add(new pixi.Container({ isRenderGroup: true }), list);
      for (let i = 0; i < count; i++) sprite(LIST.indent, i * LIST.row, {}, content);
      app.canvas.addEventListener(
        'wheel',
        ({ deltaY }) => (content.y = Math.min(0, content.y - deltaY)),
      );
      return (frame) => turnWheel(app.canvas, frame);
    },
    tips: () => (x, y) => {
      const node = add(new pixi.DOMContainer({ element: createTip(), x, y }));
      return (frame) => (node.x = x + (frame % 16));
    },
    async charts(count, place) {
      const renderer = await pixi.autoDetectRenderer({
        ...CHART,
        multiView: true,
        preference: 'webgl',
      });
      const charts = Array.from({ length: count }, () => {
        const target = document.body.appendChild(
          Object.assign(document.createElement('canvas'), CHART),
        );
        const container = new pixi.Container();
        for (let x = 0; x < 50; x++) sprite(3 * x, place(80), {}, container);
        return { container, target };
      });
      return (frame) => {
        for (const { container, target } of charts) {
          container.children[frame % 50].y = frame % 80;
          renderer.render({ container, target });
        }
      };
    },
  };
}
