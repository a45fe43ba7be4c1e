// Transparent elements over a canvas, one for each accessible node. A canvas's own children would
// need no placing, but they have no box for a focus ring, a magnifier or a finger to find.
import type { Bounds } from '../scene/node.js';
import { inputFrom, type Mirror, type Receiver } from './page-link.js';

const LIVE_ROLES = ['status', 'alert', 'log'];
const KEYS_THAT_CLICK = ['Enter', ' '];

function transparent(): HTMLElement {
  const element = document.createElement('div');
  const style = { position: 'absolute', overflow: 'clip', color: 'transparent', margin: '0' };
  Object.assign(element.style, style, { pointerEvents: 'none', userSelect: 'none' });
  return element;
}

function place({ style }: HTMLElement, { x, y, width, height }: Bounds, unit: string): void {
  const sides = Object.entries({ left: x, top: y, width, height });
  for (const [side, value] of sides) style.setProperty(side, value + unit);
}

/** It writes only what differs, as a screen reader speaks of every change. */
function describe(element: HTMLElement, { label, role, state }: Mirror): void {
  const wanted = new Map(Object.entries(state ?? {}).map(([key, is]) => [`aria-${key}`, `${is}`]));
  wanted.set('role', role);
  if (!LIVE_ROLES.includes(role)) wanted.set('aria-label', label).set('tabindex', '0');
  for (const name of element.getAttributeNames()) {
    if (name !== 'style' && !wanted.has(name)) element.removeAttribute(name);
  }
  for (const [name, value] of wanted) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  if (element.textContent !== label) element.textContent = label;
}

export class Overlay {
  readonly #root = transparent();
  #elements = new Map<number, HTMLElement>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly receive: Receiver,
  ) {}

  /** `picture` is where the renderer's picture is, from the canvas's padding edge. */
  show(mirrors: Mirror[], picture: Bounds): void {
    const { canvas } = this;
    const root = this.#root;
    const isShown = canvas.getClientRects().length > 0;
    if (mirrors.length === 0 || !isShown) return this.close();
    if (root.parentNode !== canvas.parentNode) canvas.after(root);
    // Whatever positions the two, the distance between them can be measured.
    const [from, to] = [root.getBoundingClientRect(), canvas.getBoundingClientRect()];
    const zoom = to.width / canvas.offsetWidth;
    const x = (parseFloat(root.style.left) || 0) + (to.x - from.x) / zoom;
    const y = (parseFloat(root.style.top) || 0) + (to.y - from.y) / zoom;
    const inset = { x: x + canvas.clientLeft + picture.x, y: y + canvas.clientTop + picture.y };
    const isPlaced = root.style.left !== '';
    place(root, isPlaced ? { ...picture, ...inset } : { ...picture, x: 0, y: 0 }, 'px');
    if (!isPlaced) return this.show(mirrors, picture);

    const old = this.#elements;
    this.#elements = new Map(mirrors.map(({ id }) => [id, old.get(id) ?? this.#create(id)]));
    for (const [id, element] of old) if (!this.#elements.has(id)) element.remove();
    let last: HTMLElement | null = null;
    for (const mirror of mirrors) {
      const element = this.#elements.get(mirror.id)!;
      describe(element, mirror);
      const { x: left, y: top, width, height } = mirror.box;
      place(element, { x: 100 * left, y: 100 * top, width: 100 * width, height: 100 * height }, '%');
      // Moving the focused one would lose the focus, so the others move around it.
      if (element.previousSibling !== last || !element.parentNode) {
        if (!element.matches(':focus')) root.insertBefore(element, last ? last.nextSibling : root.firstChild);
      }
      last = element;
    }
  }

  close(): void {
    this.#root.replaceChildren();
    this.#root.remove();
    this.#elements.clear();
  }

  #create(mirror: number): HTMLElement {
    const element = transparent();
    element.style.outlineOffset = '-1px';
    const send = (event: Event, type = event.type): void =>
      this.receive(inputFrom(event, { type, mirror }), event);
    for (const type of ['focus', 'blur', 'click', 'keyup']) element.addEventListener(type, send);
    element.addEventListener('keydown', (event) => {
      send(event);
      if (event.defaultPrevented || !KEYS_THAT_CLICK.includes(event.key)) return;
      event.preventDefault();
      if (!event.repeat) send(event, 'click');
    });
    return element;
  }
}
