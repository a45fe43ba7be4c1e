// Transparent elements over a canvas, one for each accessible node. A canvas's own children would
// need no placing, but they have no box for a focus ring, a magnifier or a finger to find.
import type { Bounds } from '../points.js';
import { inputFrom, type Mirror, type Receiver } from './page-link.js';

const LIVE_ROLES = ['status', 'alert', 'log'];
const KEYS_THAT_CLICK = ['Enter', ' '];

function transparent(): HTMLElement {
  const element = document.createElement('div');
  element.style.all = 'revert'; // or the page's rules for its own elements could hide the picture
  const style = { position: 'absolute', color: 'transparent', margin: '0' };
  Object.assign(
    element.style,
    style,
    { pointerEvents: 'none', userSelect: 'none' },
    { minWidth: '1px', minHeight: '1px' },
  );
  return element;
}

function place(
  { style }: HTMLElement,
  { x, y, width, height }: Bounds,
  across: string,
  down = across,
): void {
  Object.assign(style, { left: x + across, width: width + across });
  Object.assign(style, { top: y + down, height: height + down });
}

/** It writes only what differs, as a screen reader speaks of every change. */
function describe(element: HTMLElement, { label, role, state }: Mirror, isGroup: boolean): void {
  const wanted = new Map(Object.entries(state ?? {}).map(([key, is]) => [`aria-${key}`, `${is}`]));
  wanted.set('role', role);
  if (!LIVE_ROLES.includes(role))
    wanted.set('aria-label', label).set('tabindex', isGroup ? '-1' : '0');
  for (const name of element.getAttributeNames()) {
    if (name !== 'style' && !wanted.has(name)) element.removeAttribute(name);
  }
  for (const [name, value] of wanted) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  // A live region speaks only of what changes once it is in the page, so it arrives empty.
  const text = element.firstChild as Text;
  const said = isGroup || (LIVE_ROLES.includes(role) && !element.parentNode) ? '' : label;
  if (text.data !== said) text.data = said;
}

export class Overlay {
  readonly #root = transparent();
  #elements = new Map<number, HTMLElement>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly receive: Receiver,
  ) {
    Object.assign(this.#root.style, {
      left: '0',
      top: '0',
      overflow: 'clip',
      containerType: 'size',
      font: '1px/1 serif',
    });
  }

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
    const x = parseFloat(root.style.left) + (to.x - from.x) / zoom;
    const y = parseFloat(root.style.top) + (to.y - from.y) / zoom;
    const inset = { x: x + canvas.clientLeft + picture.x, y: y + canvas.clientTop + picture.y };
    place(root, { ...picture, ...inset }, 'px');

    // It loses the focus if it moves to another parent.
    const focused = root.querySelector<HTMLElement>(':focus');
    const old = this.#elements;
    this.#elements = new Map(mirrors.map(({ id }) => [id, old.get(id) ?? this.#create(id)]));
    for (const [id, element] of old) if (!this.#elements.has(id)) element.remove();
    const byId = new Map(mirrors.map((mirror) => [mirror.id, mirror]));
    const groups = new Set(mirrors.map(({ parent }) => parent));
    const lastIn = new Map<HTMLElement, Element>();
    for (const mirror of mirrors) {
      const element = this.#elements.get(mirror.id)!;
      const parent = this.#elements.get(mirror.parent) ?? root;
      describe(element, mirror, groups.has(mirror.id));
      const { box } = mirror;
      const origin = byId.get(mirror.parent)?.box ?? { x: 0, y: 0 };
      const [width, height] = [100 * box.width, 100 * box.height];
      place(
        element,
        { x: 100 * (box.x - origin.x), y: 100 * (box.y - origin.y), width, height },
        'cqw',
        'cqh',
      );
      const last = lastIn.get(parent);
      const next = last ? last.nextElementSibling : parent.firstElementChild;
      // Moving the focused one would lose the focus, so the others move around it.
      const stays = element.parentNode === parent && element.matches(':focus-within');
      if (next !== element && !stays) parent.insertBefore(element, next);
      lastIn.set(parent, element);
    }
    const wanting = (how: string): HTMLElement | undefined =>
      this.#elements.get(mirrors.find(({ takesFocus }) => takesFocus === how)?.id ?? 0);
    const isFree = document.activeElement === document.body;
    const next = wanting('always') ?? (isFree ? (wanting('ifFree') ?? focused) : null);
    next?.focus({ preventScroll: true });
  }

  close(): void {
    this.#root.replaceChildren();
    this.#root.remove();
    this.#elements.clear();
  }

  #create(mirror: number): HTMLElement {
    const element = transparent();
    element.append('');
    // Events bubble among the nodes, so a group's element ignores those of the elements in it.
    const send = (event: Event, type = event.type): void => {
      if (event.target === element) this.receive(inputFrom(event, { type, mirror }), event);
    };
    for (const type of ['focus', 'blur', 'click', 'keyup']) element.addEventListener(type, send);
    element.addEventListener('keydown', (event) => {
      send(event);
      if (
        event.target !== element ||
        event.defaultPrevented ||
        !KEYS_THAT_CLICK.includes(event.key)
      )
        return;
      event.preventDefault();
      if (!event.repeat) send(event, 'click');
    });
    return element;
  }
}
