// Quadrille's half of feature-scenes.js.
import * as q from 'quadrille';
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

export function features(renderer, textures, addBlankMap) {
  const [texture] = textures;
  const cues = { count: 0 };
  const add = (node, parent = renderer.scene) => parent.addChild(node);
  const sprite = (x, y, rest, parent) => add(new q.Sprite({ texture, x, y, ...rest }), parent);
  const nested = (x, y) =>
    sprite(3, 3, {}, add(new q.Node({ rotation: 1 }), add(new q.Node({ x, y }))));
  const hovering = (make) => () => (x, y) => {
    make(x, y).on('pointerover', () => {});
    return () => moveMouse(renderer.canvas, x + 4, y + 4);
  };
  const scrolling = (content) => {
    for (let i = 0; i < 10; i++) sprite(4 * i, 4 * i, {}, content);
    return (frame) => (content.y = -(frame % 16));
  };
  const clipping = (radius) => () => (x, y) => {
    const clip = add(new q.ClippingNode({ rect: { width: 32, height: 24, radius }, x, y }));
    return scrolling(add(new q.Node(), clip));
  };
  const sliding = (properties) => (x, y) => {
    const node = sprite(x, y, { scale: 4, ...properties });
    return (frame) => (node.x = x + (frame % 16));
  };

  class Warp extends q.Assembler {
    updateRenderData(node, data) {
      data.resize(16, 18);
      for (let i = 0; i < 16; i++) {
        data.set('position', i, node.points[2 * i], node.points[2 * i + 1]);
        data.set('uv', i, GRID.uvs[2 * i], GRID.uvs[2 * i + 1]);
      }
      const { indices } = GRID;
      for (let i = 0; i < 18; i++)
        data.setTriangle(i, indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]);
    }
  }

  return {
    async icons(urls) {
      const files = await Promise.all(urls.map((url) => q.loadSvg(url)));
      return (kind) => add(files[kind].clone());
    },
    pivots: () => (x, y) => {
      const node = sprite(x, y, { pivotX: 2, pivotY: 3, rotation: 1 });
      return (frame) => (node.x = x + (frame % 16));
    },
    callbacks: () => (x, y) => {
      const node = sprite(x, y);
      node.onFrame(() => (node.x = (node.x + 1) % FEATURE_SIZE));
      return () => {};
    },
    tiled: () => (x, y) => {
      const node = sprite(x, y, { mode: 'tiled', width: 32, height: 24 });
      return (frame) => (node.tileOffsetX = frame % 8);
    },
    filled: () => (x, y) => {
      const node = sprite(x, y, { mode: 'filled', width: 32, height: 8 });
      return (frame) => (node.fillAmount = (1 + (frame % 8)) / 8);
    },
    warped: () => (x, y) => {
      const node = sprite(x, y, { mode: 'mesh' });
      const geometry = { positions: new Float32Array(32), uvs: GRID.uvs, indices: GRID.indices };
      return (frame) => {
        GRID.warp(geometry.positions, frame);
        node.geometry = geometry;
      };
    },
    animated: () => (x, y) => {
      add(new q.AnimatedSprite({ frames: textures, fps: 30, playing: true, x, y }));
      return () => {};
    },
    assembled() {
      const assembler = new Warp();
      return (x, y) => {
        const node = add(new q.RenderNode({ assembler, texture, x, y }));
        node.points = new Float32Array(32);
        return (frame) => {
          GRID.warp(node.points, frame);
          node.markDirty();
        };
      };
    },
    streaks: () => (x, y) => {
      const node = add(new q.MotionStreak({ texture, width: 8, fadeTime: 0.32, x, y }));
      return (frame) => {
        node.x = x + 30 * Math.cos(frame / 5);
        node.y = y + 30 * Math.sin(frame / 5);
      };
    },
    clips: clipping(0),
    rounded: clipping(6),
    masks: () => (x, y) => {
      const mask = new q.Sprite({ texture, scale: 4 });
      const content = add(new q.Node(), add(new q.Node({ x, y, mask })));
      return scrolling(content);
    },
    blends: () => sliding({ blendMode: 'overlay' }),
    displaced: () =>
      sliding({
        filters: [new q.DisplacementFilter({ texture: textures[1], scaleX: 4, scaleY: 4 })],
      }),
    filters: () => (x, y) => sliding({ filters: [new q.BlurFilter({ blur: 4 })] })(x, y),
    stillCards() {
      const board = add(new q.Node());
      const filters = [new q.BlurFilter({ blur: 2 })];
      const make = (x, y) => sprite(0, 0, { filters }, add(new q.Node({ x, y }), board));
      return { make, pan: (x) => (board.x = x) };
    },
    targets: () => (x, y) => {
      const target = add(new q.RenderTexture({ width: 64, height: 64 }));
      const content = add(new q.Node(), target);
      for (let i = 0; i < 20; i++) sprite(3 * i, 3 * i, {}, content);
      sprite(x, y, { texture: target.texture });
      return (frame) => (content.x = frame % 16);
    },
    cameras() {
      const half = FEATURE_SIZE / 2;
      renderer.removeCamera(renderer.camera);
      for (let i = 0; i < 4; i++) {
        const viewport = { x: half * (i % 2), y: half * (i >> 1), width: half, height: half };
        renderer.addCamera(new q.Camera({ viewport, zoom: 0.5 })).centerOn(half, half);
      }
      return (x, y) => {
        const node = sprite(x, y, { anchor: 0.5 });
        return (frame) => (node.x = x + (frame % 16));
      };
    },
    cues: () => (x, y) => {
      const node = add(new q.AnimatedSprite({ frames: textures, fps: 30, playing: true, x, y }));
      node.on('frame', () => cues.count++);
      return () => {};
    },
    ...treeEdits(
      (x, y, parent) => sprite(x, y, {}, parent),
      () => add(new q.Node()),
    ),
    live: () => (x, y) => {
      const [canvas, paint] = createLiveCanvas();
      const node = sprite(x, y, { texture: q.Texture.from(canvas) });
      return (frame) => {
        paint(frame);
        node.texture.update();
      };
    },
    gradients() {
      const stops = [0x4f8ad6, 0xd65f4f];
      const gradient = { type: 'linear', x0: 0, y0: 0, x1: 40, y1: 0, stops };
      return (x, y) => {
        const node = add(new q.DrawNode({ x, y }));
        node.moveTo(0, 0).lineTo(40, 8).lineTo(30, 30).lineTo(18, 16).lineTo(4, 28).closePath();
        node.fill(gradient);
        return (frame) => (node.x = x + (frame % 16));
      };
    },
    ...queries(nested),
    events: hovering(sprite),
    areas: hovering((x, y) => sprite(x, y, { hitArea: { x: 4, y: 4, radius: 6 } })),
    marquee(count, place) {
      for (let i = 0; i < count; i++) sprite(place(FEATURE_SIZE), place(FEATURE_SIZE));
      return (frame) => renderer.pickAll({ x: frame % 500, ...MARQUEE });
    },
    viewport(count, place) {
      for (let i = 0; i < count; i++) sprite(place(FEATURE_SIZE), place(FEATURE_SIZE));
      new q.PanZoom(renderer);
      return (frame) => turnWheel(renderer.canvas, frame);
    },
    scroll(count) {
      const list = add(new q.ScrollView({ width: LIST.width, height: LIST.height }));
      for (let i = 0; i < count; i++) sprite(LIST.indent, i * LIST.row, {}, list);
      return (frame) => turnWheel(renderer.canvas, frame);
    },
    tips: () => (x, y) => {
      const node = add(new q.DomNode({ element: createTip(), x, y }));
      return (frame) => (node.x = x + (frame % 16));
    },
    async charts(count, place) {
      const options = { ...CHART, resolution: 1, autoStart: false };
      const charts = [];
      for (let i = 0; i < count; i++) {
        const chart = await q.createRenderer(options);
        const dots = Array.from({ length: 50 }, (_, x) =>
          sprite(3 * x, place(80), {}, chart.scene),
        );
        charts.push({ chart, dots });
      }
      return (frame) => {
        for (const { chart, dots } of charts) {
          dots[frame % 50].y = frame % 80;
          chart.render();
        }
      };
    },
    async painting() {
      const [layer] = (await addBlankMap()).layers;
      return (x, y) => (frame) => layer.setTile(x >> 3, y >> 3, 1 + (frame % 64));
    },
  };
}
