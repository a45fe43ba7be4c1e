import { DrawNode, Label, Node, PanZoom, Polyline } from 'quadrille';
import { layOut, PALETTES, runPage, seeded, show, showCounts } from './page.js';

const COUNT = 1_000_000;
const SECOND = 1000;
const START = Date.UTC(2026, 2, 1);
const END = START + (COUNT - 1) * SECOND;
const TICK_SECONDS = [1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 12 * 3600, 86_400, 4 * 86_400];
const MARGIN = 36;
const FEWEST_SECONDS = 20;

/** A tide gauge that is read each second: epoch milliseconds, and metres. */
function readGauge(random) {
  const positions = new Float64Array(2 * COUNT);
  for (let i = 0, surge = 0; i < COUNT; i++) {
    surge = 0.9999 * surge + 0.004 * (random() - 0.5);
    const tide = Math.sin(i / 7115) + 0.35 * Math.sin(i / 6875);
    positions[2 * i] = START + i * SECOND;
    positions[2 * i + 1] = tide + surge + 0.012 * Math.sin(i / 2.3) * (1 + Math.sin(i / 41));
  }
  return positions;
}

const timeOf = (time) => new Date(time).toISOString().slice(5, 19).replace('T', ' ');

runPage((renderer) => {
  // The camera looks at an empty world whose x is in seconds, and only says which are in view. The
  // chart is in the overlay, where its height can follow the readings and not the zoom.
  const { scene, overlay, camera } = renderer;
  const bounds = { x: 0, y: -1e9, width: COUNT - 1, height: 2e9 };
  const panZoom = new PanZoom(renderer, { minZoom: 1e-9, bounds });
  const positions = readGauge(seeded(11));
  const grid = overlay.addChild(new DrawNode());
  const ticks = overlay.addChild(new Node());
  // It stays in the data's own units. Only its transform changes.
  const line = overlay.addChild(
    new Polyline({ positions, color: PALETTES.jade, width: 1.5, space: 'screen' }),
  );
  const marker = overlay.addChild(
    new DrawNode({ visible: false }).circle(0, 0, 4).fill(PALETTES.gold),
  );
  let [from, span] = [START, END - START];

  const tickAt = (i) =>
    ticks.children[i] ?? ticks.addChild(new Label({ fontSize: 12, color: '#a9a6c9' }));
  const timeAt = (x) => from + (x / renderer.width) * span;
  const indexAt = (time) => Math.max(0, Math.min(COUNT - 1, Math.round((time - START) / SECOND)));

  /** The lowest and highest readings in view, from enough of them. */
  function rangeInView() {
    const [first, last] = [indexAt(from), indexAt(from + span)];
    let [low, high] = [Infinity, -Infinity];
    for (let i = first; i <= last; i += Math.ceil((last - first) / 4000)) {
      low = Math.min(low, positions[2 * i + 1]);
      high = Math.max(high, positions[2 * i + 1]);
    }
    return [low, high];
  }

  function showRange() {
    const { width, height } = renderer;
    const seen = camera.visibleBounds;
    [from, span] = [START + seen.x * SECOND, seen.width * SECOND];
    const [low, high] = rangeInView();
    line.scaleX = width / span;
    line.scaleY = -(height - 3 * MARGIN) / (high - low);
    line.x = -from * line.scaleX;
    line.y = MARGIN - high * line.scaleY;
    marker.visible = false;

    const step =
      SECOND *
      (TICK_SECONDS.find((seconds) => seconds * SECOND * line.scaleX > 110) ?? TICK_SECONDS.at(-1));
    grid.clear();
    for (const label of ticks.children) label.text = '';
    for (let time = Math.ceil(from / step) * step, i = 0; time < from + span; time += step, i++) {
      const x = Math.round((time - from) * line.scaleX) + 0.5;
      grid.moveTo(x, 0).lineTo(x, height).stroke('#ffffff1c');
      Object.assign(tickAt(i), { text: timeOf(time), x: x + 5.5, y: height - 22 });
    }
    show('in-view', (Math.round(span / SECOND) + 1).toLocaleString('en'));
  }

  scene.on('pointermove', ({ x }) => {
    const [time, level] = positions.subarray(2 * indexAt(timeAt(x)));
    const at = line.toGlobal(time, level);
    Object.assign(marker, { x: at.x, y: at.y, visible: true });
    show('reading', `${level.toFixed(3)} m at ${timeOf(time).slice(6)}`);
  });
  layOut(renderer, ({ width }) => {
    const kept = { x: (from - START) / SECOND, y: 0, width: span / SECOND, height: 0 };
    Object.assign(panZoom, { minZoom: width / (COUNT - 1), maxZoom: width / FEWEST_SECONDS });
    panZoom.move(() => camera.fit(kept));
    showRange();
  });
  panZoom.on('change', showRange);
  showCounts(renderer);
});
