// The kinds of file that the viewer shows. Each `open` calls a loader, and returns a node, the box
// to bring into view, a line about it, and whatever else must be destroyed with it.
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

const CELL = 96;
const MOST_FRAMES = 1000;
const CAPTION = { fontSize: 10, color: '#bdb5e3', maxWidth: 90, maxLines: 1, overflow: 'ellipsis' };

const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export async function openAtlas(url, options) {
  const atlas = await loadAtlas(url, options);
  const node = new Node();
  const names = atlas.names.slice(0, MOST_FRAMES);
  const columns = Math.ceil(Math.sqrt((names.length * innerWidth) / innerHeight));
  names.forEach((text, i) => {
    const texture = atlas.get(text);
    const [x, y] = [CELL * (i % columns), CELL * Math.floor(i / columns)];
    const scale = Math.min(2, 64 / Math.max(texture.width, texture.height));
    node.addChild(new Sprite({ texture, x, y, scale, anchor: 0.5 }));
    node.addChild(new Label({ text, x, y: y + 42, anchor: 0.5, align: 'center', ...CAPTION }));
  });
  return { node, box: node.getBounds(), about: counted(atlas.names.length, 'frame'), owned: atlas };
}

async function openEmitter(url, options) {
  const config = await loadParticles(url, options);
  const node = new ParticleSystem({ config });
  node.on('complete', () => node.start());
  const box = { x: -320, y: -320, width: 640, height: 640 };
  const about = `up to ${counted(config.maxParticles, 'particle')}`;
  return { node, box, about, owned: config.texture };
}

async function openMap(url, options) {
  const node = await loadTileMap(url, options);
  const box = { x: 0, y: 0, width: node.width, height: node.height };
  return { node, box, about: `${node.orientation} map, ${counted(node.layers.length, 'layer')}` };
}

async function openSvg(url, options) {
  const svg = await loadSvg(url, options);
  const box = { x: 0, y: 0, width: svg.width, height: svg.height };
  // Most files are drawn for white paper, and many icons are black.
  const node = new LayerColor({ ...box, color: '#f4f2fa' });
  node.addChild(svg);
  const size = `${Math.round(box.width)} × ${Math.round(box.height)}`;
  return { node, box, svg, about: `${size} SVG, ${counted(svg.ids.length, 'id')}` };
}

export function close({ node, owned }) {
  node.destroy();
  owned?.destroy();
}

/**
 * `only` matches the names that no other kind has, and `also` those that it shares with others.
 * A loader that `triesPlaces` looks for one image in several folders, until it finds it.
 */
export const KINDS = [
  { open: openAtlas, also: /\.(json|plist)$/i },
  { open: openEmitter, also: /\.(json|plist|pex)$/i, triesPlaces: true },
  { open: openMap, only: /\.tm[xj]$/i, also: /\.(json|xml|ts[xj]|t[xj])$/i },
  { open: openSvg, only: /\.svgz?$/i },
];
