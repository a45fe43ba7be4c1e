// One renderer's input. It does nothing until some node on the page wants any.
import { demand } from '../../core/input/node-input.js';
import { isInside } from '../../core/picking/pick.js';
import type { Renderer } from '../../core/renderer/renderer.js';
import type { Node } from '../../core/scene/node.js';
import { linkCanvas } from './canvas-link.js';
import type { Mirrors } from './mirrors.js';
import type { Input, PageLink, Receiver } from './page-link.js';
import { Pointers } from './pointers.js';

// Milliseconds. These run on timers and not in frames, so that a frame still allocates nothing.
const HOVER_PERIOD = 50;
const MIRROR_PERIOD = 200;
// Every update lists all the accessible nodes. With more than this, a change waits for the timer.
const MAX_PROMPT_MIRRORS = 100;

export class SceneInput {
  readonly #renderer: Renderer<HTMLCanvasElement | OffscreenCanvas>;
  readonly #pointers: Pointers;
  #link: PageLink | undefined;
  #isDue = false;
  #mirrors: Mirrors | undefined;
  #loading: Promise<void> | undefined;
  /** A node that wanted the focus at the last update, and was not in this scene's picture. */
  #unshownFocus: Node | null = null;
  #hoverTimer = 0;
  #mirrorTimer = 0;

  constructor(renderer: Renderer<HTMLCanvasElement | OffscreenCanvas>) {
    this.#renderer = renderer;
    this.#pointers = new Pointers(renderer);
    demand.watchers.add(this.#meetDemand);
    this.#meetDemand();
  }

  /** For a canvas that a page has sent to a worker. */
  connect(link: PageLink): void {
    this.#link = link;
    link.wish(this.#pointers.refresh()); // tells the page that its input is now answered
    this.#meetDemand();
  }

  readonly receive: Receiver = (input, native) => {
    if (input.mirror) this.#mirrors?.receive(input, native);
    else this.#link!.wish(this.#pointers.receive(this.#inUnits(input), native));
    this.#afterEvents();
  };

  close(): void {
    demand.watchers.delete(this.#meetDemand);
    clearTimeout(this.#hoverTimer);
    clearTimeout(this.#mirrorTimer);
    this.#pointers.close();
    this.#link?.close();
  }

  #inUnits(input: Input): Input {
    const renderer = this.#renderer;
    if (!renderer.design) return input;
    const { x, y } = renderer.$sizing.toUnits(input);
    return { ...input, x, y, isOffPicture: input.isOffPicture! || !isInside(renderer, x, y) };
  }

  #afterEvents(): void {
    this.#renderer.$reportErrors();
    if (this.#pointers.isActive) this.#hoverTimer ||= setTimeout(this.#hover, HOVER_PERIOD);
  }

  readonly #hover = (): void => {
    this.#hoverTimer = 0;
    if (!this.#pointers.isActive) return;
    this.#link!.wish(this.#pointers.refresh());
    this.#afterEvents();
  };

  readonly #meetDemand = (): void => {
    const renderer = this.#renderer;
    const { canvas } = renderer;
    if (demand.pointers && 'style' in canvas)
      this.#link ??= linkCanvas(canvas, renderer.$sizing, this.receive);
    if (!demand.labels || !this.#link || this.#isDue) return;
    const movesFocus = demand.clicked ?? (demand.focus !== this.#unshownFocus && demand.focus);
    if (!movesFocus && (this.#mirrors?.count ?? 0) > MAX_PROMPT_MIRRORS) return;
    this.#isDue = true;
    // A second import() would wait for a task, and a key could come before the focus has moved.
    this.#loading ??= import('./mirrors.js').then(({ Mirrors }) => {
      this.#mirrors = new Mirrors(renderer);
    });
    void this.#loading.then(() => {
      this.#isDue = false;
      this.#mirror();
    });
  };

  readonly #mirror = (): void => {
    if (this.#renderer.destroyed) return;
    clearTimeout(this.#mirrorTimer);
    this.#mirrorTimer = setTimeout(this.#mirror, MIRROR_PERIOD);
    const sizing = this.#renderer.$sizing;
    this.#link!.mirror(this.#mirrors!.list(), { width: sizing.width, height: sizing.height });
    this.#unshownFocus = demand.focus;
  };
}
