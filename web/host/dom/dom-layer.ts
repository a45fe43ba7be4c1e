// The elements of DomNodes, in a layer that lies over their renderer's canvas.
import type { RootView } from '../../core/picking/pick.js';
import type { Bounds, Point } from '../../core/points.js';
import { boundsOf, cornersOf, cropBox } from '../../core/polygons.js';
import { liveRenderers } from '../../core/renderer/hooks.js';
import type { Renderer } from '../../core/renderer/renderer.js';
import { pathOf } from '../../core/scene/ancestors.js';
import type { Node } from '../../core/scene/node.js';
import { endTicket, Roster, type Ticket } from '../../core/scene/roster.js';
import { result, wasm, type WasmRenderer } from '../../core/wasm/runtime.js';
import type { Canvas } from '../canvas/context.js';
import { clipPathOf, coverCanvas, createCover } from '../input/cover.js';
import { layoutOf } from '../input/picture.js';
import type { DomNode } from './dom-node.js';
import { placementOf } from './placement.js';

// Milliseconds. Nothing tells when the page moves a canvas, so a timer looks.
const REALIGN_PERIOD = 200;
const CONTROLS = 'input, textarea, select, button, a[href], [contenteditable], [tabindex]';

type Style = 'display' | 'overflow' | 'clipPath' | 'transform' | 'opacity' | 'pointerEvents';

const roster = new Roster<DomNode>();
const lodgers = new WeakMap<Node, Lodger>();
const layers = new WeakMap<object, Layer>();

/** One renderer's, for as long as it has any lodger. */
class Layer {
  readonly root = createCover();
  readonly lodgers: Lodger[] = [];
  /** From the scene's units to the layer's pixels. */
  toLayer = (point: Point): Point => point;
  /** The part of the layer that shows the picture, and whether that is all of it. */
  shown: Bounds = { x: 0, y: 0, width: 0, height: 0 };
  isFilled = true;
  #layout: unknown;
  #seen = '';
  #timer = 0;

  constructor(readonly renderer: Renderer<HTMLCanvasElement>) {
    layers.set(renderer, this);
    this.#align();
  }

  update(core: WasmRenderer): void {
    if (this.#layout !== this.renderer.$sizing.layout) this.#align();
    let views: RootView[] | undefined;
    // Backwards, since one may leave.
    for (let i = this.lodgers.length; i-- > 0;) {
      const lodger = this.lodgers[i];
      if (lodger?.hasMoved(core)) lodger.place((views ??= this.renderer.$views()));
    }
  }

  remove(lodger: Lodger): void {
    this.lodgers.splice(this.lodgers.indexOf(lodger), 1);
    if (this.lodgers.length > 0) return;
    clearTimeout(this.#timer);
    this.root.remove();
    layers.delete(this.renderer);
  }

  readonly #align = (): void => {
    const { canvas, $sizing: sizing } = this.renderer;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#align, REALIGN_PERIOD);
    const isShown = canvas.getClientRects().length > 0;
    this.root.style.display = isShown ? 'block' : 'none';
    if (!isShown) return;
    const { borderBox, picture, visible } = layoutOf(canvas);
    coverCanvas(this.root, canvas, borderBox);
    const seen = JSON.stringify([picture, visible, (this.#layout = sizing.layout)]);
    if (seen === this.#seen) return;
    this.#seen = seen;
    this.toLayer = (point) => {
      const { x, y } = sizing.fromUnits(point);
      return {
        x: picture.x + (x * picture.width) / sizing.width,
        y: picture.y + (y * picture.height) / sizing.height,
      };
    };
    const shown = boundsOf(cornersOf(this.renderer.visibleBounds).map(this.toLayer));
    this.shown = cropBox(shown, visible);
    this.isFilled =
      this.shown.width > borderBox.width - 1 && this.shown.height > borderBox.height - 1;
    for (const lodger of [...this.lodgers]) lodger.place();
  };
}

/** One element, in a box that is placed, inside a frame that is clipped. */
export class Lodger {
  readonly #frame = createCover();
  readonly #box = createCover();
  readonly #ticket: Ticket<DomNode>;
  /** Of all that decides its place. A fraction in a field would be boxed: garbage. */
  readonly #stamp = Float64Array.of(NaN);
  readonly #styles: Partial<Record<Style, string>> = {};
  #layer: Layer | undefined;
  #wantsFocus = false;
  #keepsFocus = false;

  constructor(
    private readonly node: DomNode,
    private readonly element: Element,
  ) {
    this.#frame.style.inset = '0';
    Object.assign(this.#box.style, { left: '0', top: '0', width: 'max-content', display: 'flex' });
    this.#box.style.transformOrigin = '0 0';
    this.#frame.append(this.#box);
    this.#box.append(element);
    this.#box.addEventListener('focusin', this.#reveal);
    this.#box.addEventListener('focusout', this.#noteBlur);
    this.#ticket = roster.add(node);
    lodgers.set(node, this);
  }

  invalidate(): void {
    this.#stamp[0] = NaN;
  }

  /** It does so at once if it can, since a phone opens its keyboard only during a tap's events. */
  focus(): void {
    this.#wantsFocus = true;
    const root = pathOf(this.node).at(-1);
    for (const renderer of liveRenderers) {
      if (renderer.$roots.includes(root!)) this.join(renderer);
    }
    this.place();
  }

  join(renderer: Renderer<Canvas>): void {
    if (this.#layer?.renderer === renderer || !('style' in renderer.canvas)) return;
    this.#leave();
    this.#layer = layers.get(renderer) ?? new Layer(renderer as Renderer);
    this.#layer.lodgers.push(this);
    this.#layer.root.append(this.#frame);
    this.invalidate();
  }

  /** Since the last call. One whose node has left the scene leaves the layer. */
  hasMoved(core: WasmRenderer): boolean {
    if (!core.owns(this.node.$id)) {
      this.#leave();
      return false;
    }
    wasm.stampPlacement(core, this.node.$id);
    if (result(0) === this.#stamp[0]) return false;
    this.#stamp[0] = result(0);
    return true;
  }

  place(views?: readonly RootView[]): void {
    const { node, element } = this;
    if (!this.#layer) return;
    const placement = placementOf(node, this.#layer, views ?? this.#layer.renderer.$views());
    this.#write(this.#frame, 'display', placement ? 'block' : 'none');
    if (!placement) return;
    const { transform, region, opacity, isPickable } = placement;
    const { anchorX, anchorY } = node;
    const shift = anchorX || anchorY ? ` translate(${-100 * anchorX}%, ${-100 * anchorY}%)` : '';
    this.#write(this.#frame, 'overflow', node.space === 'local' ? 'clip' : 'visible');
    this.#write(this.#frame, 'clipPath', region ? clipPathOf(region) : 'none');
    this.#write(this.#box, 'transform', transform + shift);
    this.#write(this.#box, 'opacity', `${opacity}`);
    this.#write(this.#box, 'pointerEvents', isPickable ? 'auto' : 'none');
    if (!this.#wantsFocus) return;
    this.#wantsFocus = false;
    const control = element.matches(CONTROLS) ? element : element.querySelector(CONTROLS);
    (control as HTMLElement | null)?.focus({ preventScroll: true });
  }

  close(): void {
    endTicket(this.#ticket);
    this.#leave();
    if (this.element.parentNode === this.#box) this.element.remove();
  }

  /** When the window loses the focus, an element keeps its own, and hears of it again later. */
  readonly #noteBlur = (): void => {
    this.#keepsFocus = this.#box.contains((this.#box.getRootNode() as Document).activeElement);
  };

  /** Scrolls to the control that has gained the focus, unless a pointer is pressing it. */
  readonly #reveal = ({ target }: Event): void => {
    const { node } = this;
    if (this.#keepsFocus || node.destroyed || this.#box.matches(':active')) return;
    const { offsetWidth, offsetHeight } = this.#box;
    const box = this.#box.getBoundingClientRect();
    if (box.width * box.height === 0) return;
    const corners = cornersOf((target as Element).getBoundingClientRect()).map(({ x, y }) => ({
      x: ((x - box.x) / box.width - node.anchorX) * offsetWidth,
      y: ((y - box.y) / box.height - node.anchorY) * offsetHeight,
    }));
    for (const one of pathOf(node.$parent)) one.$reveal?.(corners.map((at) => node.toGlobal(at)));
  };

  /** Even an unchanged style costs its parsing. */
  #write(part: HTMLElement, name: Style, value: string): void {
    if (this.#styles[name] !== value) part.style[name] = this.#styles[name] = value;
  }

  #leave(): void {
    const layer = this.#layer;
    this.#layer = undefined;
    // Removing a focused field sends its `blur`, whose listener may well destroy the node.
    layer?.remove(this);
    if (layer) this.#frame.remove();
  }
}

let drawn: Renderer<Canvas> | null = null;
const join = (node: DomNode): void => lodgers.get(node)!.join(drawn!);

export function afterFrame(renderer: Renderer<Canvas>, core: WasmRenderer): void {
  drawn = renderer;
  roster.visit(core, join);
  drawn = null;
  layers.get(renderer)?.update(core);
}
