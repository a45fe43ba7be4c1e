// Shows the atlases, emitters, maps and SVGs among the files that it is given. They never leave the
// page.
import { PanZoom } from 'quadrille';
import { layOut, runPage, show, showCounts } from './page.js';
import { Collection } from './viewer/collection.js';
import { close, openAtlas } from './viewer/kinds.js';
import { Panel } from './viewer/panel.js';

const KEPT = 'Those files are kept for an atlas, a particle file or a map that names them.';

/** Dims the element under the pointer, and shows its id. */
function probe(svg) {
  let lit = null;
  const light = (element) => {
    if (lit) lit.opacity *= 2;
    if ((lit = element)) lit.opacity /= 2;
    show('element', element ? `#${element.name}` : '–');
  };
  svg.on('pointermove', ({ target }) => light(svg.elementOf(target)));
  svg.on('pointerleave', () => light(null));
}

runPage(async (renderer) => {
  const { scene, camera } = renderer;
  let [collection, shown] = [new Collection()];
  const panZoom = new PanZoom(renderer, { minZoom: 0.001, maxZoom: 1000 });
  const fit = () => shown && panZoom.move(() => camera.fit(shown.box, { padding: 20 }));
  const display = (name, next) => {
    if (shown) close(shown);
    if ((shown = next)) scene.addChild(shown.node);
    if (shown?.svg) probe(shown.svg);
    show('about', shown ? `${name}: ${shown.about}` : name);
    show('element', '–');
    panel.showChoices(collection);
    panel.tell();
    fit();
  };

  async function showChosen() {
    const path = collection.chosen;
    if (!path) return display('storm.json', await openAtlas('art/storm.json'));
    const outcome = await collection.open();
    display(path, outcome.shown);
    if (outcome.missing.length > 0) panel.askFor(path, outcome.missing);
    else if (outcome.error) panel.tell(`${path} cannot be shown.`, [outcome.error]);
    return outcome.missing.length > 0;
  }

  // One step at a time, so that a slow drop cannot overtake the next.
  let queue = Promise.resolve();
  const inTurn = (step) => (given) => {
    queue = queue.then(() => step(given)).catch(({ message }) => panel.tell(message));
  };
  const panel = new Panel({
    take: inTurn(async (files) => {
      show('about', 'Reading…');
      const refusals = await collection.add(await files);
      const isWaiting = await showChosen();
      if (refusals && !isWaiting)
        panel.tell(`Nothing there can be shown by itself. ${KEPT}`, refusals);
    }),
    choose: inTurn((path) => {
      collection.chosen = path;
      return showChosen();
    }),
    forget: inTurn(() => {
      collection = new Collection();
      return showChosen();
    }),
  });
  layOut(renderer, fit);
  inTurn(showChosen)();
  showCounts(renderer);
});
