import { DrawNode, PanZoom, Points } from 'quadrille';
import { Layout } from './forces.js';
import { layOut, PALETTES, runPage, seeded, showCounts } from './page.js';

const COUNT = 1500;
const FAMILIES = 12;
const COLORS = Object.values(PALETTES);
const LINK_STYLES = COLORS.map((color) => ({ color: `${color}90`, width: 1, space: 'screen' }));

/** Each dot links to an earlier one of its family, and prefers those that have links already. */
function growGraph(random) {
  const positions = new Float64Array(2 * COUNT);
  const degrees = new Float32Array(COUNT);
  const ends = Array.from({ length: FAMILIES }, (_, family) => [family]);
  const links = [];
  for (let dot = 0; dot < COUNT; dot++) {
    const family = ends[dot % FAMILIES];
    const isHead = dot < FAMILIES;
    const other = isHead ? (dot + 1) % FAMILIES : family[Math.floor(random() * family.length)];
    const angle = (2 * Math.PI * (dot % FAMILIES)) / FAMILIES + 0.8 * (random() - 0.5);
    const [x, y, away] = isHead
      ? [0, 0, 120]
      : [positions[2 * other], positions[2 * other + 1], 50];
    positions.set([x + away * Math.cos(angle), y + away * Math.sin(angle)], 2 * dot);
    links.push(dot, other);
    if (!isHead) family.push(dot, dot, other);
    degrees[other]++;
  }
  return { positions, links, sizes: degrees.map((degree) => 6 + 3 * Math.sqrt(degree)) };
}

export const started = runPage((renderer) => {
  const { scene, camera } = renderer;
  const { positions, links, sizes } = growGraph(seeded(5));
  const layout = new Layout(positions, links);
  const colors = Array.from(sizes, (_, dot) => COLORS[dot % COLORS.length]);
  const lines = scene.addChild(new DrawNode({ pickable: false }));
  const dots = scene.addChild(
    new Points({ positions, sizes, colors, hitWidth: 16, cursor: 'grab' }),
  );

  renderer.onFrame(() => {
    layout.step();
    dots.update();
    lines.clear();
    for (let i = 0; i < links.length; i += 2) {
      const from = 2 * links[i];
      const to = 2 * links[i + 1];
      lines.moveTo(positions[from], positions[from + 1]).lineTo(positions[to], positions[to + 1]);
      lines.stroke(LINK_STYLES[links[i] % COLORS.length]);
    }
  });

  dots.on('pointerdown', ({ pointerId, local }) => {
    if (layout.held >= 0) return;
    layout.held = dots.indexAt(local.x, local.y);
    // A captured pointer does not pan.
    if (layout.held >= 0) dots.setPointerCapture(pointerId);
  });
  dots.on('pointermove', ({ pointerId, local }) => {
    if (dots.hasPointerCapture(pointerId)) positions.set([local.x, local.y], 2 * layout.held);
  });
  dots.on('lostpointercapture', () => (layout.held = -1));
  new PanZoom(renderer, { minZoom: 0.1, maxZoom: 20 });
  layOut(renderer, () => camera.fit({ x: -525, y: -525, width: 1050, height: 1050 }));
  showCounts(renderer);
  return { renderer, positions };
});
