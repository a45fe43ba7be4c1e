// quadrille/react: the element of each class, and mistakes.
import { server } from './support/harness.js';
import { gltf, square } from './support/models.js';
import { reactTest } from './support/react-tests.js';

const svg = (color) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2">
    <path d="M0 0h2v2H0z" fill="${color}"/></svg>`;
server.files.set('/red.svg', svg('red'));
server.files.set('/blue.svg', svg('blue'));
server.files.set(
  '/square.gltf',
  JSON.stringify(gltf((accessor) => ({ meshes: [{ primitives: [square(accessor)] }] }))),
);

reactTest(
  'every class has an element, and each of its props can be added and removed',
  async () => {
    const { show, errors, renderer } = await r.stage();
    const needs = {
      AnimatedSprite: { frames: [t.solid('red')] },
      RenderTexture: { width: 4, height: 4 },
      TileMap: { tileset: t.solid('red'), tileWidth: 2, tileHeight: 2, columns: 1, rows: 1 },
      Svg: { source: await q.loadSvg('/red.svg') },
      Model3D: { source: await q.loadModel('/square.gltf') },
    };
    const empty = renderer.stats.liveNodes;
    const isNode = (name) => q[name] === q.Node || q[name].prototype instanceof q.Node;
    const classes = Object.keys(q).filter(isNode);
    const ref = r.createRef();
    const textOf = (value) => JSON.stringify(value, (key, each) => (key[0] === '$' ? 0 : each));
    const failures = [];
    let count = 0;
    for (const name of classes.filter((each) => r[each])) {
      const { source, ...needed } = needs[name] ?? {};
      const make = (more) => source?.clone(more) ?? new q[name]({ ...needed, ...more });
      const keys = /It takes (.*)\./.exec(await t.failure(() => make({ odd: 1 })))[1].split(', ');
      const fresh = make();
      const mount = (props) => show(r.h(r[name], { ...needs[name], ...props, ref }));
      for (const key of keys.filter((each) => !(each in needed) && fresh[each] != null)) {
        [{}, { [key]: fresh[key] }, {}].forEach(mount);
        const isDefault = textOf(ref.current?.[key]) === textOf(fresh[key]);
        if (!(ref.current instanceof q[name] && isDefault)) failures.push(`${name}.${key}`);
        count++;
      }
      show(null);
      fresh.destroy();
    }
    const lacking = classes.filter((name) => !r[name]);
    return [lacking, errors, failures.slice(0, 5), count > 600, renderer.stats.liveNodes - empty];
  },
  // Their owners make those.
  [['SvgElement', 'TileMapLayer'], [], [], true, 0],
);

reactTest(
  'props that depend on each other can change together, in any order',
  async () => {
    const { h } = r;
    const { show, errors, scene } = await r.stage();
    const after = (type, ...steps) => {
      for (const props of steps) show(h(type, props));
      return scene.children[0];
    };
    const line = (count) => ({
      widths: new Float32Array(count),
      positions: new Float32Array(2 * count),
    });
    return [
      after(r.Polyline, line(2), line(3)).count,
      after(r.Polyline, { positions: [0, 0, 1, 1] }).widths,
      after(r.Light, { shadows: true, type: 'spot' }, { type: 'point', shadows: false }).type,
      after(r.Light, { shadows: true, type: 'directional' }).shadows,
      errors,
    ];
  },
  [3, null, 'point', true, []],
);

reactTest(
  'an animation plays on through renders, and reports its own events',
  async () => {
    const { show, renderer } = await r.stage();
    const [red, lime, blue] = ['red', 'lime', 'blue'].map((color) => t.solid(color));
    let loops = 0;
    const step = (props, seconds = 0) => {
      show(r.h(r.AnimatedSprite, { fps: 1, playing: true, onLoop: () => loops++, ...props }));
      renderer.advance(seconds);
      return t.row(renderer, 0, 1);
    };
    const lists = () => ({ a: [red, lime], b: [blue, red] });
    const seen = [
      step({ frames: [red, lime] }, 1.1),
      step({ frames: [red, lime] }),
      step({ frames: [red, lime] }, 1),
      step({ animation: 'b', animations: lists() }),
      step({ animation: 'b', animations: lists() }, 1.1),
      step({ animation: 'b', animations: lists(), playing: false }, 1),
      step({ animations: { c: [lime], ...lists() } }),
    ];
    return [seen.join(''), loops];
  },
  ['ggrbrrg', 1],
);

reactTest(
  'an Svg is a clone of its source, and a TileMap has its layers',
  async () => {
    const { h } = r;
    const { show, renderer } = await r.stage();
    const [red, blue] = await q.loadAll(['/red.svg', '/blue.svg']);
    const sizes = { tileWidth: 1, tileHeight: 1, columns: 3, rows: 1 };
    const map = { tileset: t.art('rgb'), ...sizes };
    const ref = r.createRef();
    const nodes = new Set();
    const rows = [
      h(r.Svg, { ref, source: red, fill: 'lime' }),
      h(r.Svg, { ref, source: red }),
      h(r.Svg, { ref, source: blue, x: 1 }),
      h(r.TileMap, { ref, ...map, layers: [{ tiles: [3, 2, 1] }] }),
      h(r.TileMap, { ref, ...map, layers: [{ tiles: [3, 2, 1] }], x: 1 }),
      h(r.TileMap, { ref, ...map, layers: [{ tiles: [1, 0, 1] }] }),
    ].map((tree) => {
      show(tree);
      return `${t.row(renderer, 0, 3)}${nodes.add(ref.current).size}`;
    });
    return [rows, red.destroyed];
  },
  [['gg.1', 'rr.1', '.bb2', 'bgr3', '.bg3', 'r.r4'], false],
);

reactTest(
  "a Spine figure follows its props, and its handlers are given Spine's events",
  async () => {
    const { show, renderer, errors } = await r.stage();
    const ref = r.createRef();
    const data = await r.preloadAsset('/art/fox.json', r.loadSpine);
    const heard = new Set();
    const onEvent = ({ animation }) => heard.add(animation);
    const played = [r.Spine, r.BakedSpine].flatMap((type) =>
      [{ animation: 'walk', onEvent }, {}].map((props) => {
        show(r.h(type, { ref, data, ...props }));
        for (let i = 0; i < 8; i++) renderer.advance(0.2);
        return ref.current.animation;
      }),
    );
    return [played, [...heard], errors];
  },
  [['walk', null, 'walk', null], ['walk'], []],
);

reactTest(
  "a mistake reaches the page's boundary, with its cause and its remedy",
  async () => {
    const { h, Sprite, Node, failure } = r;
    const outside = async (tree) => {
      const { render, errors } = r.app();
      render(tree);
      await r.until(() => errors.length > 0);
      return errors.join();
    };
    const { stats } = await t.renderer();
    const before = stats.liveNodes;
    return [
      await failure(h(Sprite, { alpha: 0.5 })),
      await failure(h(Sprite), h(Sprite, { alpha: 0.5 })),
      await failure(h(Sprite), h(Sprite, { x: '1' })),
      await failure(h(Node, { onTap() {} })),
      await failure(h(Node, { onClick: 'go()' })),
      await failure(h(Node, { mask: h(Sprite) })),
      await failure(h(Node, null, h(Sprite, { attach: 'stencil' }))),
      await failure(h(Node, null, h(Sprite), 'Hello')),
      await failure(h('div')),
      await failure(h(r.Svg, { source: 'a.svg' })),
      await failure(h(r.DrawNode, { draw: (shape) => shape.circle(0, 0, 'big') })),
      await failure(h(() => r.useAsset(() => {}))),
      await outside(h(() => r.useRenderer())),
      await outside(h(r.Stage, { backgroundColor: 'red' })),
      await outside(h(r.Stage, { resolution: -1 })),
      await t.failure(() => r.defineElement(Sprite)),
      stats.liveNodes - before,
    ];
  },
  [
    /^INVALID_VALUE: <Sprite>: .* no option "alpha"\. Use opacity/,
    /^INVALID_VALUE: <Sprite>: .* no option "alpha"\. Use opacity/,
    /^INVALID_VALUE: <Sprite>: x must be a finite number, not "1"/,
    /^INVALID_VALUE: <Node> has no event for onTap\. It has onPointerDown, .*onDoubleClick.*onLostPointerCapture/,
    /^INVALID_VALUE: <Node>: onClick must be a function/,
    /^INVALID_VALUE: <Node> takes no element as mask\. Make it a child, with attach="mask"/,
    /^INVALID_STENCIL: <Node> has no stencil\. Use a <ClippingNode>/,
    /^INVALID_VALUE: The text "Hello" cannot be drawn here\. Put it in a <Label>/,
    /^INVALID_VALUE: <div> cannot be in a <Stage>/,
    /^INVALID_VALUE: <Svg>: source must be an Svg, as from useAsset/,
    /^INVALID_VALUE: <DrawNode>: .*"big"/,
    /^INVALID_VALUE: The asset must be an address, .* or an address and a loader/,
    /^NOT_INITIALIZED: useRenderer\(\) was used outside a <Stage>/,
    /^INVALID_VALUE: <Stage> has no option "backgroundColor"\. Use background/,
    /^INVALID_VALUE: resolution must be/,
    /^INVALID_VALUE: The class must be Node or a subclass of it, from 'quadrille'/,
    0,
  ],
);

reactTest(
  'an element outside a stage is refused by name',
  async () => {
    const { render, errors } = r.app();
    render(r.h(r.Sprite));
    r.warnings.length = 0;
    return errors;
  },
  [/Sprite \(an element for a Stage, not HTML or a class\)/],
);

reactTest(
  "a new config leaves nothing of the last, and a new animation keeps the element's time",
  async () => {
    const { show } = await r.stage();
    const ref = r.createRef();
    const config = { texture: t.solid('red'), blendMode: 'add' };
    for (const each of [config, { speed: 4 }]) show(r.h(r.ParticleSystem, { config: each, ref }));
    const { texture, blendMode } = ref.current;
    const source = await q.loadModel('/art/dancer.glb');
    for (const animation of source.animations)
      show(r.h(r.Model3D, { source, animation, time: 0.25, ref }));
    return [texture, blendMode, source.animations.length > 1, ref.current.time];
  },
  [null, 'normal', true, 0.25],
);
