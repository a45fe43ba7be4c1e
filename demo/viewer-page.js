// Shows the atlas, emitter, map or SVG among the files that it is given. They never leave the page.
import {
  Label,
  LayerColor,
  loadAtlas,
  loadParticles,
  loadSvg,
  loadTileMap,
  Node,
  ParticleSystem,
  Sprite,
} from 'quadrille';
import { panAndZoom } from './gestures.js';
import { layOut, runPage, show, showCounts } from './page.js';

const CELL = 96;
const MOST_FRAMES = 1000;

async function showAtlas(url, options) {
  const atlas = await loadAtlas(url, options);
  const node = new Node();
  const names = atlas.names.slice(0, MOST_FRAMES);
  const columns = Math.ceil(Math.sqrt((names.length * innerWidth) / innerHeight));
  names.forEach((text, i) => {
    const texture = atlas.get(text);
    const [x, y] = [CELL * (i % columns), CELL * Math.floor(i / columns)];
    const scale = Math.min(2, 64 / Math.max(texture.width, texture.height));
    node.addChild(new Sprite({ texture, x, y, scale, anchor: 0.5 }));
    const style = {
      fontSize: 10,
      color: '#bdb5e3',
      maxWidth: 90,
      maxLines: 1,
      overflow: 'ellipsis',
    };
    node.addChild(new Label({ text, x, y: y + 42, anchor: 0.5, align: 'center', ...style }));
  });
  return { node, box: node.getBounds(), about: `${atlas.names.length} frames`, owned: atlas };
}

async function showEmitter(url, options) {
  const config = await loadParticles(url, options);
  const node = new ParticleSystem({ config });
  node.on('complete', () => node.start());
  const box = { x: -320, y: -320, width: 640, height: 640 };
  return { node, box, about: `up to ${config.maxParticles} particles`, owned: config.texture };
}

async function showMap(url, options) {
  const node = await loadTileMap(url, options);
  const box = { x: 0, y: 0, width: node.width, height: node.height };
  return { node, box, about: `${node.orientation} map, ${node.layers.length} layers` };
}

async function showSvg(url, options) {
  const svg = await loadSvg(url, options);
  const box = { x: 0, y: 0, width: svg.width, height: svg.height };
  // Most files are drawn for white paper, and many icons are black.
  const node = new LayerColor({ ...box, color: '#f4f2fa' });
  node.addChild(svg);
  const about = `${Math.round(box.width)} × ${Math.round(box.height)} SVG, ${svg.ids.length} ids`;
  let lit = null;
  const light = (element) => {
    if (lit) lit.opacity *= 2;
    if ((lit = element)) lit.opacity /= 2;
    show('element', element ? `#${element.name}` : '');
  };
  svg.on('pointermove', ({ target }) => light(svg.elementOf(target)));
  svg.on('pointerleave', () => light(null));
  return { node, box, about };
}

const KINDS = [
  [/<map[\s>]|"orientation"/, showMap],
  [/maxParticles/, showEmitter],
  [/frames/, showAtlas],
];

async function open(files) {
  const byName = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  const locate = (address) => byName.get(decodeURIComponent(address.split('/').pop()));
  try {
    const documents = files.filter(({ type }) => !type.startsWith('image/'));
    const texts = await Promise.all(documents.map((file) => file.text()));
    const find = (pattern) =>
      documents[texts.findIndex((text) => pattern.test(text.replaceAll('\0', '')))];
    const candidates = [
      ...KINDS.map(([pattern, load]) => [find(pattern), load]),
      [files.find(({ name }) => /\.svgz?$/i.test(name)), showSvg],
    ];
    for (const [file, load] of candidates) {
      if (file)
        return {
          name: file.name,
          ...(await load(`dropped/${encodeURIComponent(file.name)}`, { locate })),
        };
    }
    throw new Error('None of those is an atlas, a particle file, a Tiled map or an SVG.');
  } finally {
    byName.forEach((url) => URL.revokeObjectURL(url));
  }
}

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((...settle) => entry.file(...settle))];
  const reader = entry.createReader();
  const files = [];
  // A folder's entries come a hundred at a time.
  for (
    let some;
    (some = await new Promise((...settle) => reader.readEntries(...settle))).length > 0;
  ) {
    for (const inner of some) files.push(...(await filesIn(inner)));
  }
  return files;
}

runPage(async (renderer) => {
  const { scene, camera } = renderer;
  let shown;
  const fit = () => {
    if (!shown) return;
    const { x, y, width, height } = shown.box;
    camera.zoom = 0.9 * Math.min(renderer.width / (width || 1), renderer.height / (height || 1));
    camera.centerOn(x + width / 2, y + height / 2);
  };
  const replace = (next) => {
    shown?.node.destroy();
    shown?.owned?.destroy();
    scene.addChild((shown = next).node);
    show('about', `${next.name}: ${next.about}`);
    show('element', '');
    show('problem', '');
    fit();
  };
  const take = (files) =>
    files
      .then(open)
      .then(replace)
      .catch((error) => show('problem', error.message));

  layOut(renderer, fit);
  panAndZoom(renderer);
  const input = document.querySelector('#files');
  input.addEventListener('change', () => take(Promise.resolve([...input.files])));
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    take(Promise.all(entries.filter(Boolean).map(filesIn)).then((lists) => lists.flat()));
  });
  replace({ name: 'storm.json', ...(await showAtlas('art/storm.json')) });
  showCounts(renderer);
});
