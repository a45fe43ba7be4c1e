// quadrille/react: elements, their props and their order, and the life of a stage.
import { png } from './support/fixtures.js';
import { RED, server } from './support/harness.js';
import { reactTest } from './support/react-tests.js';

server.files.set(
  '/red.png',
  png(2, 1, () => [255, 0, 0, 255]),
);
server.files.set(
  '/blue.png',
  png(2, 1, () => [0, 0, 255, 255]),
);

reactTest(
  'elements are drawn, updated and freed, and a ref is the node',
  async () => {
    const { h, dot, Node } = r;
    const { show, renderer } = await r.stage();
    const empty = renderer.stats.liveNodes;
    const ref = r.createRef();
    show(h(Node, { x: 1 }, dot('red', { ref }), dot('blue', { x: 2 })));
    const [node, first] = [ref.current, t.row(renderer, 0, 5)];
    node.width = 2;
    show(h(Node, { x: 2 }, dot('lime', { ref })));
    const second = [t.row(renderer, 0, 5), ref.current === node, node instanceof q.Sprite];
    show(null);
    return [first, second, ref.current, node.destroyed, renderer.stats.liveNodes - empty];
  },
  ['.r.b.', ['..gg.', true, true], null, true, 0],
);

reactTest(
  'a prop that is removed returns to its default, and related props agree with a new node',
  async () => {
    const { show, scene } = await r.stage();
    const after = (...steps) => {
      show(null);
      for (const props of steps) show(r.h(r.Sprite, props));
      return scene.children[0];
    };
    const scales = ({ scaleX, scaleY }) => [scaleX, scaleY];
    const [small, large] = [t.solid('red', 2), t.solid('red', 6)];
    const plain = after({ x: 4, opacity: 0.5, tint: 'red', cursor: 'move' }, { x: undefined });
    return [
      [plain.x, plain.opacity, plain.tint, plain.cursor],
      after({ texture: small, width: 9 }, { texture: small }, { texture: large }).width,
      scales(after({ scale: 2, scaleY: 5 }, { scale: 3, scaleY: 5 })),
      scales(after({ scale: 2, scaleY: 5 }, { scale: 2 })),
      scales(after({ scale: 2, scaleY: 5 }, { scaleY: 5 })),
      after({ angle: 90 }, { rotation: 1 }).rotation,
    ];
  },
  [[0, 1, 0xffffff, null], 6, [3, 5], [2, 2], [1, 5], 1],
);

reactTest(
  'keyed children keep their nodes and take any order, among nodes added by hand',
  async () => {
    const { h, Node } = r;
    const { show, scene } = await r.stage();
    const { whole } = t.seeded(7);
    const own = scene.addChild(new q.Node({ name: 'own' }));
    // Components of no, one and two nodes, in which keyed children move too.
    const namesOf = (id, round) =>
      [`${id}a`, `${id}b`].slice(0, id % 3)[round % 2 ? 'reverse' : 'slice']();
    const Item = ({ id, round }) => namesOf(id, round).map((name) => h(Node, { key: name, name }));
    const failures = [];
    let known = new Map();
    for (let round = 0; round < 60; round++) {
      const ids = Array.from({ length: 30 }, (_, id) => id).filter(() => whole(5) > 0);
      for (let swaps = whole(20); swaps > 0; swaps--) ids.push(...ids.splice(whole(ids.length), 1));
      if (round % 4 === 0) ids.reverse();
      const inner = round >> 1;
      show([
        ids.map((id) => h(Item, { key: id, id, round: inner })),
        h(Node, { key: 'z', name: 'z' }),
      ]);
      const nodes = scene.children.filter((node) => node !== own);
      const wanted = [...ids.flatMap((id) => namesOf(id, inner)), 'z'];
      if (nodes.map(({ name }) => name).join() !== wanted.join()) failures.push(`order ${round}`);
      if (nodes.some((node) => (known.get(node.name) ?? node) !== node))
        failures.push(`new ${round}`);
      known = new Map(nodes.map((node) => [node.name, node]));
    }
    return [failures, scene.children[0] === own];
  },
  [[], true],
);

reactTest(
  'a reorder changes the picture, and reversing a long list adds each child about once',
  async () => {
    const { show, renderer, scene } = await r.stage();
    const colors = (...names) => show(names.map((name) => r.dot(name, { key: name })));
    const tops = [
      ['red', 'blue'],
      ['blue', 'red'],
      ['blue', 'lime', 'red'],
      ['red', 'blue', 'lime'],
    ].map((names) => {
      colors(...names);
      return t.row(renderer, 0, 1);
    });
    const items = Array.from({ length: 2000 }, (_, x) => r.h(r.Node, { key: x, x }));
    show(items);
    let calls = 0;
    for (const name of ['addChild', 'addChildAt']) {
      scene[name] = (...args) => {
        calls += name === 'addChild' ? 1 : items.length;
        return q.Node.prototype[name].apply(scene, args);
      };
    }
    show(items.toReversed());
    return [tops.join(''), scene.children.every(({ x }, i) => x === 1999 - i), calls <= 2000];
  },
  ['brrg', true, true],
);

reactTest(
  'a DrawNode is painted again only for another function, and a Label takes text children',
  async () => {
    const { h, DrawNode, Label } = r;
    const { show, renderer, scene } = await r.stage();
    let calls = 0;
    const bar = (width, color) => (shape) => {
      calls++;
      shape.rect(0, 0, width, 4).fill(color);
    };
    const wide = bar(3, 'red');
    const rows = [{ draw: wide }, { draw: wide, x: 1 }, { draw: bar(1, 'blue') }, {}].map(
      (props) => {
        show(h(DrawNode, props));
        return t.row(renderer, 1, 4);
      },
    );
    const texts = [
      h(Label, null, 'Score: ', 3, false, ' <b>'),
      h(Label, null, 0),
      h(Label, { markup: '<a1>x</a1>', styles: { a1: { color: 'red' } } }),
      h(Label, { markup: '<b2>y</b2>', styles: { b2: { color: 'red' } } }),
      h(Label, { text: 'group' }, r.dot('red')),
      h(Label),
    ].map((label) => {
      show(label);
      return scene.children[0].text;
    });
    return [rows, calls, texts];
  },
  [['rrr.', '.rrr', 'b...', '....'], 2, ['Score: 3 <b>', '0', 'x', 'y', 'group', '']],
);

reactTest(
  'a child can be a mask or a stencil, and is freed with its owner',
  async () => {
    const { h, dot } = r;
    const { show, renderer } = await r.stage();
    const empty = renderer.stats.liveNodes;
    const bar = dot('red', { width: 4 });
    const rows = [
      h(r.Node, null, bar, dot('blue', { attach: 'mask', x: 1 })),
      h(r.Node, null, bar, dot('blue', { x: 1 })),
      h(r.Node, null, bar, dot('blue', { attach: 'mask', x: 2 })),
      h(r.Node, null, bar, dot('blue', { attach: 'mask', x: 3, key: 'new' })),
      h(r.Node, null, bar),
      h(r.ClippingNode, null, bar, dot('blue', { attach: 'stencil', width: 2 })),
      null,
    ].map((tree) => {
      show(tree);
      return t.row(renderer, 0, 4);
    });
    return [rows, renderer.stats.liveNodes - empty];
  },
  [['.r..', 'rbrr', '..r.', '...r', 'rrrr', 'rr..', '....'], 0],
);

reactTest(
  'Overlay and Portal draw elsewhere, and Existing leaves its node alive',
  async () => {
    const { h, dot } = r;
    const { show, renderer, unmount } = await r.stage();
    const mine = t.box(new q.Node(), 'lime', { width: 1 });
    renderer.camera.x += 1;
    show(
      h(
        r.Node,
        { x: 3 },
        h(r.Overlay, null, dot('red')),
        h(r.Existing, { node: mine, x: 1 }),
        h(r.Portal, { to: mine }, dot('blue', { x: 1 })),
      ),
    );
    const [row, inOverlay] = [t.row(renderer, 0, 5), renderer.overlay.children[0]];
    unmount();
    return [row, inOverlay.destroyed, mine.destroyed, mine.parent, mine.children.length];
  },
  ['r..gb', true, false, null, 0],
);

reactTest(
  "a subclass's element has its setters, fields, defaults and fixed props",
  async () => {
    class Bar extends q.Sprite {
      #level = 1;
      constructor({ level = 1, team = 'none', length = 4, ...rest } = {}) {
        super({ texture: q.Texture.white, tint: 'red', ...rest });
        Object.defineProperty(this, 'length', { value: length });
        Object.assign(this, { level, team });
      }
      get level() {
        return this.#level;
      }
      set level(value) {
        this.width = this.length * (this.#level = value);
      }
    }
    const { h } = r;
    const { show, renderer, scene } = await r.stage();
    const [Loose, Fixed] = [r.defineElement(Bar), r.defineElement(Bar, { fixed: ['length'] })];
    const ref = r.createRef();
    const nodes = new Set();
    const seen = [{ level: 0.5, team: 'a', tint: 'blue' }, {}, { length: 2 }].map((props) => {
      show(h(Fixed, { ...props, ref }));
      nodes.add(scene.children[0]);
      return [t.row(renderer, 0, 4), ref.current.team, nodes.size];
    });
    return [seen, await r.failure(h(Loose, { length: 1 }), h(Loose, { length: 2 }))];
  },
  [
    [
      ['bb..', 'a', 1],
      ['rrrr', 'none', 1],
      ['rr..', 'none', 2],
    ],
    /^INVALID_VALUE: <Bar>: "length" has changed.*defineElement\(Bar, \{ fixed: \['length'\] \}\)/,
  ],
);

reactTest(
  'useFrame runs the latest callback while mounted, and the hooks follow the renderer',
  async () => {
    const { show, renderer } = await r.stage({ autoStart: true });
    const calls = [];
    const seen = [];
    function Spinner({ name }) {
      const size = r.useStageSize();
      seen.push(r.useRenderer() === renderer && size.width);
      r.useFrame((seconds) => calls.push(seconds >= 0 && name));
    }
    for (const name of ['a', 'b']) {
      show(r.h(Spinner, { name }));
      await r.until(() => calls.includes(name));
    }
    renderer.resize(40, 32);
    await r.until(() => seen.includes(40));
    show(null);
    const count = calls.length;
    await t.frames(3);
    return [[...new Set(calls)], seen, calls.length - count];
  },
  [['a', 'b'], [32, 32, 40], 0],
);

reactTest(
  "the page's contexts reach the scene, through a memo too",
  async () => {
    const { h } = r;
    const Theme = r.createContext('black');
    const Themed = r.memo(() => r.dot(r.use(Theme)));
    const ref = r.createRef();
    const stage = h(r.Stage, { ref, width: 4, height: 4 }, h(Themed));
    const { render } = r.app();
    render(h(Theme, { value: 'red' }, stage));
    await r.until(() => ref.current);
    const [first, node] = [t.row(ref.current, 0, 1), ref.current.scene.children[0]];
    render(h(Theme, { value: 'blue' }, stage));
    return [first, t.row(ref.current, 0, 1), node.destroyed];
  },
  ['r', 'b', false],
);

reactTest(
  'useAsset suspends, and what is hidden meanwhile gets its own visible back',
  async () => {
    const { h, dot } = r;
    const { show, renderer, scene } = await r.stage();
    const Picture = ({ url }) => h(r.Sprite, { texture: r.useAsset(url) });
    let setShown;
    const Toggled = () => {
      const [visible, set] = r.useState(true);
      setShown = set;
      return dot('white', { x: 3, visible });
    };
    const row = () => t.row(renderer, 0, 5);
    const tree = (url) =>
      h(
        r.Suspense,
        { fallback: dot('lime') },
        h(Picture, { url }),
        dot('white', { x: 2, visible: false }),
        h(Toggled),
        dot('white', { x: 4, name: 'by hand' }),
      );
    const rows = [];
    show(tree('/red.png'));
    rows.push(row());
    await r.until(() => row()[0] === 'r');
    rows.push(row());
    scene.getChildByName('by hand').visible = false;
    show(tree('/blue.png'));
    setShown(false);
    rows.push(row());
    await r.until(() => row()[0] === 'b');
    rows.push(row());
    show(tree('/red.png'));
    return [...rows, row()];
  },
  ['g....', 'rr.ww', 'g....', 'bb...', 'rr...'],
);

reactTest(
  'useAsset takes lists, loaders and bundles, and what is preloaded or released is as it says',
  async () => {
    const { h } = r;
    const { show, element } = await r.stage({ fallback: h('p', null, 'Loading') });
    const assets = new q.Assets({ level: { hero: '/red.png' } });
    let got = null;
    let loads = 0;
    function User() {
      const pair = r.useAsset(['/red.png', { src: '/blue.png', filter: 'nearest' }]);
      const own = r.useAsset('own', async (url) => `${url} ${++loads}`);
      got = [...pair, r.useAsset(assets, 'level').hero, own];
    }
    show(h(User));
    const waiting = element.textContent;
    await r.until(() => got && element.textContent === '');
    const [red, blue, hero, own] = got;
    const shared = (await r.preloadAsset('/red.png')) === red && hero === assets.get('hero');
    r.releaseAsset('/red.png');
    assets.unload('level');
    got = null;
    show(h(User));
    await r.until(() => got);
    const kept = [got[0].destroyed, got[1] === blue, got[2].destroyed];
    return [waiting, own, shared, red.destroyed, kept, loads];
  },
  ['Loading', 'own 1', true, true, [false, true, false], 1],
);

reactTest(
  'a load that fails reaches a boundary in the scene or around it, and can be tried again',
  async () => {
    const { h } = r;
    const { show, renderer } = await r.stage();
    const errors = [];
    let tries = 0;
    const load = () => q.loadTexture(tries++ === 0 ? '/missing.png' : '/red.png');
    const Picture = () => h(r.Sprite, { texture: r.useAsset('flaky', load) });
    const tree = (key) => h(r.Boundary, { key, errors, fallback: r.dot('blue') }, h(Picture));
    show(tree(1));
    await r.until(() => errors.length > 0);
    const failed = [t.row(renderer, 0, 2), tries];
    show(tree(2));
    await r.until(() => t.row(renderer, 0, 2) === 'rr');
    const Missing = () => h(r.Sprite, { texture: r.useAsset('/missing.png') });
    tries = 0;
    const preload = () => t.failure(() => r.preloadAsset('early', load));
    const preloads = [await preload(), await preload()];
    return [errors, failed, preloads, await r.failure(h(Missing))];
  },
  [
    [/^LOAD_FAILED: .*missing\.png/],
    ['b.', 1],
    [/^LOAD_FAILED/, 'no error'],
    /^LOAD_FAILED: .*missing\.png/,
  ],
);

reactTest(
  'a transition keeps the old picture until its asset has loaded',
  async () => {
    const { show, renderer } = await r.stage();
    let setUrl;
    function Picture() {
      const [url, set] = r.useState('/red.png');
      setUrl = (next) => r.startTransition(() => set(next));
      return r.h(r.Sprite, { texture: r.useAsset(url) });
    }
    await r.preloadAsset('/red.png');
    show(r.h(Picture));
    const rows = new Set([t.row(renderer, 0, 2)]);
    setUrl('/blue.png');
    await r.until(() => rows.add(t.row(renderer, 0, 2)).has('bb'));
    return [...rows];
  },
  ['rr', 'bb'],
);

reactTest(
  'strict mode runs effects twice, and leaves one renderer and no node behind',
  async () => {
    const { h, dot } = r;
    const { stats } = await t.renderer();
    const before = stats.liveNodes;
    const made = await r.stage({}, (tree) => h(r.StrictMode, null, tree));
    const log = [];
    function Item() {
      const ref = r.useRef(null);
      r.useEffect(() => {
        const node = ref.current;
        log.push('on');
        return () => log.push(node.destroyed ? 'gone' : 'off');
      }, []);
      return dot('red', { ref });
    }
    made.show(h(r.Node, null, h(Item), h(r.Overlay, null, dot('blue', { x: 1 }))));
    const shown = [t.row(made.renderer, 0, 2), made.element.querySelectorAll('canvas').length];
    made.unmount();
    return [shown, log, made.renderer.destroyed, stats.liveNodes - before];
  },
  [['rb', 1], ['on', 'off', 'on', 'off'], true, 0],
);

reactTest(
  'the nodes of renders that React throws away are freed without waiting for the collector',
  async () => {
    const { h, dot } = r;
    const { show, renderer, unmount } = await r.stage();
    const { stats } = await t.renderer();
    const before = stats.liveNodes;
    const never = new Promise(() => {});
    let renders = 0;
    const Waits = () => (renders++, r.use(never));
    const Throws = () => {
      throw new Error('on purpose');
    };
    const masked = h(r.Node, null, dot('red'), dot('red', { attach: 'mask' }));
    show(h(r.Boundary, { errors: [] }, masked, h(Throws)));
    const counts = [stats.liveNodes - before];
    let go;
    function Switch() {
      const [isOn, setOn] = r.useState(false);
      go = () => r.startTransition(() => setOn(true));
      return isOn ? h(r.Fragment, null, masked, h(Waits)) : null;
    }
    show(h(Switch));
    go();
    await r.until(() => renders > 0);
    counts.push(stats.liveNodes > before);
    unmount();
    // The scene's root has gone too.
    return [...counts, stats.liveNodes - before, renderer.destroyed];
  },
  [0, true, -1, true],
);

reactTest(
  'a stage follows its options and its element, and starts again for those that are fixed',
  async () => {
    const { h, dot } = r;
    const { show, renderer, ref } = await r.stage();
    show(dot('blue'), { background: 'red', width: 8, autoStart: true });
    const live = [t.pixel(renderer, 3, 3), renderer.width, renderer.running];
    show(dot('blue'), { resolution: 2 });
    await r.until(() => ref.current && ref.current !== renderer);
    const again = [renderer.destroyed, t.row(ref.current, 0, 3)];
    const filling = r.createRef();
    const box = h(
      'div',
      { style: { width: 90, height: 70 } },
      h(r.Stage, { ref: filling, fallback: 'Wait' }),
    );
    r.app().render(box);
    await r.until(() => filling.current);
    return [live, again, filling.current.width, filling.current.height];
  },
  [[RED, 8, true], [true, 'bb.'], 90, 70],
);

reactTest(
  'a stage that goes while it starts, or is hidden by an Activity, keeps no renderer',
  async () => {
    const { h } = r;
    const { render, element } = r.app();
    const ref = r.createRef();
    const stage = h(
      r.Stage,
      { ref, width: 4, height: 4 },
      h(() => r.dot('red')),
    );
    render(stage);
    render(null);
    render(h(r.Activity, { mode: 'visible' }, stage));
    await r.until(() => ref.current);
    const first = ref.current;
    render(h(r.Activity, { mode: 'hidden' }, stage));
    await r.until(() => first.destroyed);
    render(h(r.Activity, { mode: 'visible' }, stage));
    await r.until(() => ref.current && ref.current !== first);
    const { liveNodes } = ref.current.stats;
    return [t.row(ref.current, 0, 1), element.querySelectorAll('canvas').length, liveNodes];
  },
  ['r', 1, 2],
);
