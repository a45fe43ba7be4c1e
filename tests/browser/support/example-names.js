// Runs in the page. It has the names that the manual's examples use without declaring them.
const inScene = (Class, properties) => async (get) =>
  (await get('renderer')).scene.addChild(new q[Class](await properties?.(get)));

const textured = async (get) => ({ texture: await get('texture') });
const sprite = inScene('Sprite', textured);

async function group(get) {
  const node = await inScene('Node')(get);
  node.addChild(new q.Sprite(await textured(get)));
  return node;
}

async function flashing(get) {
  const fragment = 'vec4 shade(vec4 color) { return mix(color, vec4(color.a), amount); }';
  const material = new q.Material(new q.Effect({ attributes: { amount: 'float' }, fragment }));
  return Object.assign(await sprite(get), { material });
}

const each = (names, make) => Object.fromEntries(names.split(' ').map((name) => [name, make]));
const nothing = () => {};
const element = (tag) => () => document.body.appendChild(document.createElement(tag));

const SQUARE = [
  [-100, 40],
  [-100, 41],
  [-99, 41],
  [-99, 40],
  [-100, 40],
];

/** Each makes its value, and can `get` the others. A block gets new ones. */
const FIXTURES = {
  ...each('texture sky softDisc', () => q.loadTexture('hero.png')),
  ...each('hero card coin door glow shadow sunset tooltip button marker player fire', sprite),
  ...each('board boss cave dialog fog level pond ship', group),
  ...each('showToast replayStrokes shoot start', () => nothing),
  enemy: flashing,
  label: inScene('Label', () => ({ text: 'Hello' })),
  map: async (get) => (await get('renderer')).scene.addChild(await q.loadTileMap('level.tmx')),
  sheet: () => q.loadTexture('sheet.png'),
  atlas: () => q.loadAtlas('heroes.json'),
  canvas: () => t.solidCanvas('red'),
  progressBar: element('progress'),
  loadingScreen: element('div'),
  isMoving: () => true,
  story: () => 'A lamplighter walked the length of the harbour wall, and lit every lamp on it.',
  simulation: () => ({ step: (positions) => (positions[1] += 1), hold: nothing }),
  trees: () => [{ x: 10, y: 10 }],
  links: () => [{ from: 0, to: 1 }],
  samples: () => SQUARE,
  counties: () => {
    const geometry = { type: 'Polygon', coordinates: [SQUARE] };
    return [{ type: 'Feature', geometry, properties: { color: 'teal' } }];
  },
};

/** What the page's blocks have declared so far. */
const declared = {};
const errors = [];
const report = (error) => errors.push(error.message);

async function valuesOf(names) {
  if (declared.renderer?.destroyed !== false) {
    declared.renderer = await t.renderer({ width: 400, height: 300, background: '#123' });
  }
  declared.renderer.on('error', report);
  const made = {};
  async function get(name) {
    const owner = [q, declared].find((scope) => name in scope);
    if (owner) return owner[name];
    if (name in FIXTURES) return (made[name] ??= await FIXTURES[name](get));
    if (name in globalThis) return globalThis[name];
    throw new ReferenceError(`"${name}" is not declared, and is not in example-names.js.`);
  }
  const values = {};
  for (const name of names) values[name] = await get(name);
  return values;
}

/** Runs one block and draws its scene. Returns what the renderers reported meanwhile. */
export async function runExample(url, names) {
  globalThis.example = await valuesOf(names);
  Object.assign(declared, await import(url));
  const { renderer } = declared;
  if (!renderer.destroyed) {
    renderer.on('error', report);
    renderer.start();
    await t.frames(2);
    renderer.stop();
    renderer.render();
  }
  return errors.splice(0);
}
