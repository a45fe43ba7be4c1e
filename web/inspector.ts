// `quadrille/inspector`: an overlay that shows what a frame costs, and why each draw call is there.
// It uses only the public API, and sets styles through properties, as a strict policy requires.
import type { CapturedBatch, Renderer } from './index.js';

/** Options for `inspect()`. */
export interface InspectorOptions {
  /** Where to put it. By default it floats over the top right of the window. */
  parent?: Element | string;
}

/** The panel that `inspect` opens. */
export interface Inspector {
  /** The panel's root element. */
  readonly element: HTMLElement;
  /** Removes it, and lets the loop go on if it was paused. */
  destroy(): void;
}

type AnyRenderer = Renderer<HTMLCanvasElement | OffscreenCanvas>;

const REFRESH_MS = 500;
const MOST_ROWS = 200;
const DIM = '#a9a3cc';
const FLOATING = 'position:fixed;top:12px;right:12px;z-index:2147483647;width:250px;';
const PANEL =
  'display:flex;flex-direction:column;gap:8px;max-height:70vh;padding:12px;border-radius:10px;' +
  'background:#0b0a1eee;color:#efeaff;font:12px/1.4 ui-monospace,monospace';

/** Strings become text, never markup. */
function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  css: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.style.cssText = css;
  element.append(...children);
  return element;
}

/** `flex` is fixed for the arrows, so that they stay put when the text between them changes. */
function button(label: string, text: string, flex: string, onclick: () => void): HTMLButtonElement {
  const css =
    `flex:${flex};padding:3px 0;border:0;border-radius:6px;background:#ffffff22;color:inherit;` +
    'font:inherit;white-space:nowrap;overflow:hidden;cursor:pointer';
  return Object.assign(make('button', css, text), { type: 'button', ariaLabel: label, onclick });
}

function row(
  { breakReason, cause, remedy, node, target, vertices, textures }: CapturedBatch,
  isCurrent: boolean,
): HTMLElement {
  const size = vertices > 0 ? ` ${vertices.toLocaleString('en')} vertices, ${textures} tex` : '';
  const item = make(
    'li',
    `padding:4px 0;border-top:1px solid #ffffff18;${isCurrent ? 'background:#8f8cff33' : ''}`,
    make('b', '', breakReason),
    make('span', `color:${DIM}`, size, target ? `, into ${target.path}` : ''),
    make('div', 'color:#3fe0b0', node?.path ?? ''),
    make('div', `color:${DIM}`, cause),
    make('div', 'color:#ffc145', remedy),
  );
  if (isCurrent) item.ariaCurrent = 'step';
  return item;
}

class Overlay implements Inspector {
  readonly element: HTMLElement;
  readonly #figures = make('div', 'white-space:pre');
  readonly #list = make('ol', 'margin:0;padding-left:3.2em;overflow:auto;overflow-wrap:anywhere');
  readonly #pause = button('Pause or resume', 'Pause', '1 1 0', () =>
    this.#step === null ? this.#stepBy(0) : this.#resume(),
  );
  readonly #timer = setInterval(() => this.#refresh(), REFRESH_MS);
  readonly #unsubscribe: () => void;
  /** How many of the screen's draws show, while paused. */
  #step: number | null = null;
  #wasRunning = false;
  #shown = '';
  #frames = 0;
  #busy = 0;
  #elapsed = 0;

  constructor(
    private readonly renderer: AnyRenderer,
    parent: Element | undefined,
  ) {
    const controls = make(
      'div',
      'display:flex;gap:4px',
      button('Previous draw', '◀', '0 0 3em', () => this.#stepBy(-1)),
      this.#pause,
      button('Next draw', '▶', '0 0 3em', () => this.#stepBy(1)),
    );
    this.element = make(
      'section',
      `${parent ? '' : FLOATING}${PANEL}`,
      this.#figures,
      controls,
      this.#list,
    );
    this.element.ariaLabel = 'Quadrille inspector';
    this.#unsubscribe = renderer.onFrame((seconds) => this.#time(seconds));
    (parent ?? document.body).append(this.element);
    this.#refresh();
  }

  destroy(): void {
    clearInterval(this.#timer);
    this.#unsubscribe();
    this.element.remove();
    this.#resume();
  }

  /** A microtask runs once the loop has called everyone back, and drawn. */
  #time(seconds: number): void {
    const start = performance.now();
    this.#frames++;
    this.#elapsed += seconds;
    queueMicrotask(() => (this.#busy += performance.now() - start));
  }

  #refresh(): void {
    if (this.renderer.destroyed) return this.destroy();
    if (this.#step !== null) return;
    // Before the capture, which is a frame of its own with nothing to upload.
    const { drawCalls, quads, uploadedBytes } = this.renderer.stats;
    const rate = Math.round(this.#frames / this.#elapsed);
    const time =
      this.#elapsed > 0 ? `${(this.#busy / this.#frames).toFixed(2)} ms at ${rate} fps` : '–';
    this.#figures.textContent =
      `Frame     ${time}\nDraws     ${drawCalls}\nSprites   ${quads}\n` +
      `Uploaded  ${(uploadedBytes / 1000).toFixed(1)} kB`;
    this.#frames = this.#busy = this.#elapsed = 0;
    this.#show(this.renderer.capture().batches);
  }

  #show(batches: CapturedBatch[]): void {
    const isPaused = this.#step !== null;
    // While paused the current draw comes first, next to the buttons, however little room there is.
    const listed = (isPaused ? [...batches].reverse() : batches).slice(0, MOST_ROWS);
    // An unchanged list keeps its selection.
    const text = JSON.stringify([isPaused, listed]);
    if (text === this.#shown) return;
    this.#shown = text;
    this.#list.reversed = isPaused;
    this.#list.start = isPaused ? batches.length : 1;
    this.#list.replaceChildren(...listed.map((batch, i) => row(batch, isPaused && i === 0)));
    if (isPaused) this.#list.scrollTop = 0;
  }

  #stepBy(change: number): void {
    const { renderer } = this;
    if (renderer.destroyed) return;
    if (this.#step === null) this.#wasRunning = renderer.running;
    renderer.stop();
    const total = renderer.capture().batches.filter(({ target }) => !target).length;
    this.#step = Math.max(0, Math.min(total, (this.#step ?? total) + change));
    this.#pause.textContent = `Resume (${this.#step} of ${total})`;
    this.#show(renderer.capture({ drawLimit: this.#step }).batches);
  }

  #resume(): void {
    if (this.#step === null || this.renderer.destroyed) return;
    this.#step = null;
    this.#pause.textContent = 'Pause';
    this.renderer.render();
    if (this.#wasRunning) this.renderer.start();
  }
}

/**
 * Shows the inspector. While it is open it draws two more frames a second.
 *
 * @example
 * import { inspect } from 'quadrille/inspector';
 * inspect(renderer);
 */
export function inspect(renderer: AnyRenderer, options?: InspectorOptions): Inspector {
  const given = options?.parent;
  const parent = typeof given === 'string' ? document.querySelector(given) : given;
  if (!renderer?.capture || parent === null) {
    throw new TypeError(
      'inspect() takes a renderer, and a parent that is an element or a selector of one.',
    );
  }
  return new Overlay(renderer, parent);
}
