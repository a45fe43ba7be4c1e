// Transparent elements over a canvas, one for each accessible node. A canvas's own children would
// need no placing, but they have no box for a focus ring, a magnifier or a finger to find.
import type { Bounds, Point } from '../../core/points.js';
import { cornersOf, cropBox } from '../../core/polygons.js';
import type { Size } from '../../core/textures/images.js';
import { ancestorsOf } from './ancestors.js';
import { clipPathOf, coverCanvas, createCover } from './cover.js';
import type { Focus } from './focus.js';
import { inputFrom, type Mirror, type Receiver } from './page-link.js';
import type { Layout } from './picture.js';

const ORIGIN = { x: 0, y: 0 };
const LIVE_ROLES = ['status', 'alert', 'log'];
const KEYS_THAT_CLICK = ['Enter', ' '];

function transparent(): HTMLElement {
  const element = createCover();
  Object.assign(
    element.style,
    { color: 'transparent', userSelect: 'none' },
    { minWidth: '1px', minHeight: '1px' },
    { outlineOffset: '-3px' }, // puts the whole ring inside, where no clip cuts it away
  );
  return element;
}

function place({ style }: HTMLElement, { x, y, width, height }: Bounds, origin: Point): void {
  Object.assign(style, { left: `${x - origin.x}px`, width: `${width}px` });
  Object.assign(style, { top: `${y - origin.y}px`, height: `${height}px` });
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
  // Otherwise Chrome draws the ring around the text too, as a bump in its corner.
  element.style.overflow = isGroup ? 'visible' : 'clip';
  // A live region speaks only of what changes once it is in the page, so it arrives empty.
  const text = element.firstChild as Text;
  const said = isGroup || (LIVE_ROLES.includes(role) && !element.parentNode) ? '' : label;
  if (text.data !== said) text.data = said;
}

export class Overlay {
  readonly #root = transparent();
  #elements = new Map<number, HTMLElement>();
  /** Gives the `clip-path` for a mirror's element. */
  #ringClipOf: (id: number) => string = () => '';

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly focus: Focus,
    private readonly receive: Receiver,
  ) {
    Object.assign(this.#root.style, { overflow: 'clip', font: '1px/1 serif' });
  }

  /** `size` is the renderer's. */
  show(mirrors: Mirror[], { borderBox, picture, visible }: Layout, size: Size): void {
    const { canvas } = this;
    const root = this.#root;
    const isShown = canvas.getClientRects().length > 0;
    if (mirrors.length === 0 || !isShown) return this.close();
    coverCanvas(root, canvas, borderBox);
    root.style.clipPath = clipPathOf(cornersOf(visible));

    const [scaleX, scaleY] = [picture.width / size.width, picture.height / size.height];
    const toRoot = ({ x, y }: Point): Point => ({
      x: picture.x + x * scaleX,
      y: picture.y + y * scaleY,
    });
    const placed = new Map(
      mirrors.map(({ id, box, region }) => {
        const whole = { ...toRoot(box), width: box.width * scaleX, height: box.height * scaleY };
        // Within the canvas, or the browser would scroll the page to where a hidden node is.
        return [id, { box: cropBox(whole, visible), region }];
      }),
    );
    this.#ringClipOf = (id) => clipPathOf(placed.get(id)!.region.map(toRoot), placed.get(id)!.box);

    // It loses the focus if it moves to another parent.
    const focused = root.querySelector<HTMLElement>(':focus');
    const aroundFocus = focused ? ancestorsOf(focused) : [];
    const old = this.#elements;
    this.#elements = new Map(mirrors.map(({ id }) => [id, old.get(id) ?? this.#create(id)]));
    for (const [id, element] of old) if (!this.#elements.has(id)) element.remove();
    const groups = new Set(mirrors.map(({ parent }) => parent));
    const lastIn = new Map<HTMLElement, Element>();
    for (const mirror of mirrors) {
      const element = this.#elements.get(mirror.id)!;
      const parent = this.#elements.get(mirror.parent) ?? root;
      describe(element, mirror, groups.has(mirror.id));
      place(element, placed.get(mirror.id)!.box, placed.get(mirror.parent)?.box ?? ORIGIN);
      if (element === focused) element.style.clipPath = this.#ringClipOf(mirror.id);
      const last = lastIn.get(parent);
      const next = last ? last.nextElementSibling : parent.firstElementChild;
      // Moving the focused one would lose the focus, so the others move around it.
      const stays = element.parentNode === parent && element.matches(':focus-within');
      if (next !== element && !stays) parent.insertBefore(element, next);
      lastIn.set(parent, element);
    }
    const wanting = (how: string): HTMLElement | undefined =>
      this.#elements.get(mirrors.find(({ takesFocus }) => takesFocus === how)?.id ?? 0);
    const clicked = this.focus.isFree ? wanting('ifFree') : undefined;
    // If it has gone, the group that it was in takes the keys, and not the page.
    const heir = aroundFocus.find((one) => one !== root && root.contains(one)) as
      HTMLElement | undefined;
    const dropped = document.activeElement === document.body ? heir : null;
    const next = wanting('always') ?? clicked ?? dropped;
    if (next?.isConnected) this.focus.moveTo(next);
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
    // Only the focused element draws anything, so the others need no clip.
    element.addEventListener('focus', () => (element.style.clipPath = this.#ringClipOf(mirror)));
    element.addEventListener('blur', () => (element.style.clipPath = 'none'));
    for (const type of ['focus', 'blur', 'click', 'contextmenu', 'keyup'])
      element.addEventListener(type, send);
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
