// HTML elements that follow nodes.
/* global view, element, card, node, place, host */
import { testsAfter } from './support/harness.js';

const test = testsAfter(async () => {
  document.body.innerHTML = '<div id="host" style="margin: 10px 0 0 30px"></div>';
  globalThis.view = await t.renderer({ parent: '#host', width: 200, height: 100 });
  globalThis.element = document.createElement('div');
  element.style.cssText = 'width: 20px; height: 10px';
  globalThis.card = view.scene.addChild(new q.Node({ x: 50, y: 20 }));
  globalThis.node = card.addChild(new q.DomNode({ element, x: 10 }));
  /** After a frame, from the canvas's corner. */
  globalThis.place = () => {
    view.render();
    if (element.getClientRects().length === 0) return element.isConnected ? 'hidden' : 'gone';
    const [{ x, y, width, height }, canvas] = [element, view.canvas].map((one) =>
      one.getBoundingClientRect(),
    );
    return [x - canvas.x, y - canvas.y, width, height].map(Math.round).join();
  };
});

test(
  'it follows transforms, the camera, its anchor and the design size',
  () => {
    const steps = [
      () => {},
      () => Object.assign(card, { scale: 2, angle: 90 }),
      () => Object.assign(node, { space: 'screen', anchorX: 0.5, anchorY: 1 }),
      () => (view.camera.x = 15),
      () => Object.assign(node, { space: 'local', anchor: 0 }) && (card.angle = 0),
      () => (view.design = { width: 400, height: 200 }),
      () => view.overlay.addChild(card),
    ];
    return [...steps.map((step) => (step(), place())), element.style.cssText];
  },
  [
    '60,20,20,10',
    '30,40,20,40',
    '40,30,20,10',
    '25,30,20,10',
    '55,20,40,20',
    '28,10,20,10',
    '35,10,20,10',
    'width: 20px; height: 10px;',
  ],
);

test('in perspective its corners are where a sprite would have them', () => {
  Object.assign(card, { rotationY: 0.9, scale: 3 });
  const corners = [0, 20].flatMap((x) =>
    [0, 10].map((y) => view.camera.worldToScreen(node.toGlobal(x, y))),
  );
  const [xs, ys] = ['x', 'y'].map((key) => corners.map((corner) => corner[key]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const expected = [x, y, Math.max(...xs) - x, Math.max(...ys) - y];
  return place()
    .split(',')
    .filter((value, i) => Math.abs(value - expected[i]) > 1);
});

test(
  'it is hidden, faded, clipped and removed with its ancestors',
  () => {
    const isAt = (x, y) => (view.render(), document.elementFromPoint(30 + x, 10 + y) === element);
    const clip = view.scene.addChild(new q.ClippingNode({ rect: { width: 70, height: 100 } }));
    const log = [isAt(75, 25)];
    clip.addChild(card);
    log.push(isAt(65, 25), isAt(75, 25));
    card.pickable = false;
    card.opacity = node.opacity = 0.5;
    log.push(isAt(65, 25), element.parentElement.style.opacity);
    for (const visible of [false, true]) log.push(((clip.visible = visible), place()));
    card.removeFromParent();
    log.push(place(), host.children.length);
    view.scene.addChild(card);
    log.push(place());
    view.destroy();
    return [...log, element.isConnected, host.children.length];
  },
  [true, true, false, false, '0.25', 'hidden', '60,20,20,10', 'gone', 1, '60,20,20,10', false, 0],
);

test(
  "the canvas's edge cuts a field, and a tooltip stays whole until its point leaves",
  () => {
    const isPastEdge = () => (view.render(), document.elementFromPoint(235, 35) === element);
    card.x = 185;
    const log = [isPastEdge()];
    node.space = 'screen';
    log.push(isPastEdge());
    card.x = 195;
    return [...log, place()];
  },
  [false, true, 'hidden'],
);

test(
  'a still one costs no DOM work in a frame, and it catches up when the page moves the canvas',
  async () => {
    place();
    const observer = new MutationObserver(() => {});
    observer.observe(host, { subtree: true, attributes: true, childList: true });
    t.box(view.scene, 'red').x = 5;
    place();
    const writes = observer.takeRecords().length;
    host.style.paddingTop = '40px';
    await new Promise((resolve) => setTimeout(resolve, 450));
    return [writes, place()];
  },
  [0, '60,20,20,10'],
);

test(
  'focus() needs no frame, a blur may destroy the node, and only the element cannot be saved',
  async () => {
    const input = document.createElement('input');
    const field = card.addChild(new q.DomNode({ element: input }));
    field.focus();
    const hasFocus = document.activeElement === input;
    input.onblur = () => field.destroy();
    card.removeChild(field);
    view.render();
    field.destroy();
    node.anchorX = 0.5;
    const skipped = [];
    const copy = await q.loadScene(
      q.saveScene(node, { onSkip: (problem) => skipped.push(problem) }),
    );
    return [
      [hasFocus, input.isConnected],
      [copy instanceof q.DomNode, copy.anchorX, copy.element, ...skipped],
      await t.failure(() => new q.DomNode({ element: '#name' })),
      [await t.failure(() => new q.DomNode({ element: host })), host.isConnected],
    ];
  },
  [
    [true, false],
    [true, 0.5, null, 'In the DomNode at place 0, element is a part of the page.'],
    'INVALID_VALUE: element must be an Element or null, not "#name".',
    [
      'INVALID_VALUE: element must be inside the body, and have no renderer in it, not an instance of HTMLDivElement.',
      true,
    ],
  ],
);

test('a control that gains the focus is scrolled into view', () => {
  const list = view.scene.addChild(new q.ScrollView({ width: 90, height: 50, contentHeight: 900 }));
  element.style.cssText = 'width: 20px; height: 300px; position: relative';
  element.innerHTML =
    '<div tabindex="0" style="position: absolute; top: 200px; width: 9px; height: 10px"></div>';
  Object.assign(list.addChild(node), { y: 100, scale: 2 });
  view.render();
  node.focus();
  // A window that is not the active one sends no focus events.
  if (!document.hasFocus())
    element.firstChild.dispatchEvent(new Event('focusin', { bubbles: true }));
  return Math.round(list.scrollY);
}, 470);
