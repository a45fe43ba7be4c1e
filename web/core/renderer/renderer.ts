import type { Context } from '../../host/canvas/context.js';
import { checkDesign, type Design } from '../../host/canvas/design.js';
import { FrameLoop } from '../../host/canvas/frame-loop.js';
import { checkSize, type Sizing } from '../../host/canvas/sizing.js';
import { SceneInput } from '../../host/input/scene-input.js';
import {
  checkChoice,
  checkEased,
  checkFinite,
  checkFunction,
  checkOptions,
  checkRange,
  checkSeconds,
  invalid,
  isPlainObject,
} from '../checks.js';
import { type Color, parseColor } from '../color.js';
import { asError, QuadrilleError } from '../errors.js';
import { Listeners } from '../listeners.js';
import { type Found, isInside, pick, type RootView, type Search } from '../picking/pick.js';
import { areasToSearch, pickAll, type PickAllOptions } from '../picking/pick-all.js';
import type { Bounds } from '../points.js';
import { runFrameCallbacks } from '../scene/frame-callbacks.js';
import { Node } from '../scene/node.js';
import { dispatchEvents, POINTER_EVENTS } from '../scene/node-events.js';
import { destroyTree } from '../scene/tree.js';
import { errorListeners } from '../stray-errors.js';
import { checkNotDrawing } from '../wasm/drawing.js';
import { leaveNumber } from '../wasm/runtime.js';
import { Camera } from './camera.js';
import { CameraList } from './camera-list.js';
import { type Capture, readCapture } from './capture.js';
import { FrameRunner, NOT_RUN, type Switches } from './frame-runner.js';
import { liveRenderers, pendingWork, rendererHooks } from './hooks.js';
import { drawSnapshot } from './snapshot.js';
import { checkSnapshot, encode, type SnapshotOptions } from './snapshot-file.js';
import { createStats, type RendererStats } from './stats.js';

/** What each event passes to its listeners. */
export interface RendererEvents {
  /** What a callback threw, or a QuadrilleError for something that a frame could not draw. */
  error: Error;
  /** The WebGL context was lost. Nothing is drawn until it is restored. */
  contextlost: undefined;
  /** The WebGL context is back, and the scene reappears by itself. */
  contextrestored: undefined;
  /** The view's size or resolution has changed. */
  resize: {
    /** The new `renderer.width`. */
    width: number;
    /** The new `renderer.height`. */
    height: number;
    /** The new `renderer.resolution`. */
    resolution: number;
  };
}

type EventListeners = { [Type in keyof RendererEvents]: Listeners<RendererEvents[Type]> };

/** @internal */
export interface RendererParts {
  context: Context;
  sizing: Sizing;
  scene: Node;
  ownsCanvas: boolean;
  background: Color | null;
  switches: Switches;
}

const NO_LIMIT = 0xffffffff;

/**
 * Draws one scene on one canvas. `createRenderer` creates one.
 *
 * @example
 * const renderer = await createRenderer({ parent: '#game' });
 * renderer.scene.addChild(new Label({ text: 'Hello' }));
 */
export class Renderer<Canvas extends HTMLCanvasElement | OffscreenCanvas = HTMLCanvasElement> {
  /** The root node. */
  readonly scene: Node;
  /** The canvas that it draws on. */
  readonly canvas: Canvas;
  /** Live counts of the last frame's draw calls and uploads, and of nodes and textures. */
  readonly stats: RendererStats;
  /** @internal */
  readonly $input: SceneInput;
  /** @internal */
  readonly $sizing: Sizing;
  /** @internal Aborted as it is destroyed. */
  readonly $life = new AbortController();

  readonly #parts: RendererParts;
  readonly #runner: FrameRunner;
  readonly #camera = new Camera();
  readonly #cameras = new CameraList(this);
  readonly #loop = new FrameLoop((seconds) => this.#step(seconds));
  readonly #report = (error: unknown): void => {
    if (this.#events.error.isEmpty) reportError(error);
    else this.#events.error.call(asError(error));
  };
  readonly #frameCallbacks = new Listeners<number>(this.#report);
  readonly #events: EventListeners = {
    error: new Listeners((error) => reportError(error)),
    contextlost: new Listeners(this.#report),
    contextrestored: new Listeners(this.#report),
    resize: new Listeners(this.#report),
  };
  #hasDrawn = false;
  #preparations = 0;
  #timeScale = 1;

  /** @internal */
  constructor(parts: RendererParts) {
    const { context } = parts;
    const { signal } = this.$life;
    this.#parts = parts;
    this.$sizing = parts.sizing;
    this.scene = parts.scene;
    this.canvas = context.canvas as Canvas;
    this.#runner = new FrameRunner(
      context,
      parts.scene,
      parts.switches,
      this.#cameras,
      this.#report,
    );
    this.stats = createStats(() => this.#runner.live);
    this.#cameras.add(this.camera);
    liveRenderers.add(this);
    errorListeners.add(this.#events.error);
    const source = context.gl.canvas;
    source.addEventListener('webglcontextlost', this.#onContextLost, { signal });
    source.addEventListener('webglcontextrestored', this.#onContextRestored, { signal });
    // A canvas that shows a copy has a 2D context, which the GPU can lose by itself.
    if (context.sharing)
      this.canvas.addEventListener('contextrestored', () => this.#repaint(), { signal });
    parts.sizing.onChange = () => this.#onResize();
    this.#updateView();
    this.$input = new SceneInput(this);
  }

  /** A second root, for the interface. It is drawn over the scene, and no camera moves it. */
  get overlay(): Node {
    return this.$roots[1] ?? this.#runner.addOverlay();
  }

  /** @internal The scene, and then any overlay. */
  get $roots(): readonly Node[] {
    return this.#runner.roots;
  }

  /**
   * The width of the view in the scene's units, which are CSS pixels unless there is a `design`.
   */
  get width(): number {
    return this.$sizing.layout.width;
  }

  /**
   * The height of the view in the scene's units, which are CSS pixels unless there is a `design`.
   */
  get height(): number {
    return this.$sizing.layout.height;
  }

  /** Device pixels to a unit. It is less than was asked for if the GPU cannot give that. */
  get resolution(): number {
    return this.$sizing.layout.resolution;
  }

  /** The size that the scene is laid out for, or `null` for the canvas's own. Assign a new one to change it. */
  get design(): Readonly<Required<Design>> | null {
    return this.$sizing.design;
  }
  set design(value: Design | null) {
    this.#runner.enter();
    checkNotDrawing('change the design');
    this.$sizing.setDesign(checkDesign(value));
  }

  /** The part of `width` × `height` that is on the canvas. It is all of it, unless `'cover'` crops some. */
  get visibleBounds(): Readonly<Bounds> {
    return this.$sizing.layout.visible;
  }

  /** Whether nodes and cameras are snapped to whole units. Only `createRenderer` can set it. */
  get roundPixels(): boolean {
    return this.#parts.switches.roundPixels;
  }

  /** The colour behind the scene. `null` is transparent. */
  get background(): Color | null {
    return this.#parts.background;
  }
  set background(value: Color | null) {
    this.#runner.enter();
    if (value !== null) parseColor(value, 'background');
    this.#parts.background = value;
    this.#updateView();
  }

  /** How fast the loop runs every node's clock. 0 pauses them all, but not the renderer's own `onFrame`. */
  get timeScale(): number {
    return this.#timeScale;
  }
  set timeScale(value: number) {
    this.#timeScale = checkEased(value, 'timeScale', 0, 1000);
  }

  /** The camera that it starts with. */
  get camera(): Camera {
    return this.#camera;
  }

  /** Every camera, in the order added. */
  get cameras(): readonly Camera[] {
    return this.#cameras.list;
  }

  /** Whether the loop is on. */
  get running(): boolean {
    return this.#loop.running;
  }

  /** Whether it has been destroyed, by `destroy()` or by its `signal`. */
  get destroyed(): boolean {
    return this.#runner.live === null;
  }

  /** Calls back before each frame of the loop, with seconds elapsed. Returns a way to stop that. */
  onFrame(callback: (seconds: number) => void): () => void {
    this.#runner.enter();
    return this.#frameCallbacks.add(checkFunction(callback, 'The callback'));
  }

  /** Returns a function that removes the listener. Errors with no listener go to `reportError`. */
  on<Type extends keyof RendererEvents>(
    type: Type,
    listener: (event: RendererEvents[Type]) => void,
  ): () => void {
    this.#runner.enter();
    return this.#listeners(type).add(checkFunction(listener, 'The listener'));
  }

  /** Removes a listener that `on` added. */
  off<Type extends keyof RendererEvents>(
    type: Type,
    listener: (event: RendererEvents[Type]) => void,
  ): void {
    this.#listeners(type).remove(listener);
  }

  /** Adds a camera, which draws the scene once more, and returns it. */
  addCamera<T extends Camera>(camera: T): T {
    this.#runner.enter();
    this.#cameras.add(camera);
    return camera;
  }

  /** Removes a camera. It can be added again. */
  removeCamera(camera: Camera): void {
    this.#runner.enter();
    this.#cameras.remove(camera);
  }

  /** Starts the loop. It calls back on every frame, and draws only when something has changed. */
  start(): void {
    this.#runner.enter();
    this.#loop.start();
  }

  /** Stops the frame loop. `advance` and `render` still work. */
  stop(): void {
    this.#loop.stop();
  }

  /** Lets time pass for its nodes and their callbacks, without drawing. The loop does so by itself. */
  advance(seconds: number): void {
    checkSeconds(seconds);
    checkNotDrawing('advance a renderer');
    runFrameCallbacks(this.#runner.enter(), seconds);
    if (!this.destroyed) {
      leaveNumber(seconds);
      const events = this.#runner.enter().advance();
      if (events > 0) dispatchEvents(events);
      this.#cameras.follow(seconds);
    }
    this.#runner.report();
  }

  /** Draws one frame now, without calling back. While the context is lost it does nothing. */
  render(): void;
  render(node?: unknown): void {
    if ((node instanceof Node && node !== this.scene) || isPlainObject(node)) {
      throw new QuadrilleError(
        'INVALID_VALUE',
        'render() draws renderer.scene. Add the node to that.',
      );
    }
    this.#draw(1);
  }

  /**
   * Readies the scene without showing it: makes its text and shapes, uploads its images, and has its
   * shaders compiled side by side while the page runs on. The loop draws nothing meanwhile.
   */
  async prepare(): Promise<void> {
    this.#preparations++;
    try {
      await this.#runner.prepare();
    } finally {
      this.#preparations--;
    }
  }

  /** Draws a frame and returns it in device pixels: top row first, alpha not premultiplied. */
  readPixels(): ImageData {
    this.#hasDrawn = true;
    const image = this.#runner.readTarget();
    this.#reportShortfall();
    return image;
  }

  /**
   * Draws a frame, and returns its commands, and its draw calls with the reason for each. With
   * `drawLimit`, only so many draws reach the screen, until the next frame.
   */
  capture(options?: {
    /** How many draw calls reach the screen. By default, all. */
    drawLimit?: number;
  }): Capture {
    const { drawLimit = NO_LIMIT } = checkOptions(options, 'capture()', ['drawLimit']);
    checkRange(drawLimit, 'drawLimit', 0, NO_LIMIT);
    this.#hasDrawn = true;
    const problems = this.#runner.run('capture', drawLimit);
    const capture = problems === NOT_RUN ? { commands: [], batches: [] } : readCapture(this.$roots);
    this.#runner.report(problems);
    return capture;
  }

  /** The topmost node that is drawn at a point of the canvas, in the scene's units, or null. */
  pick(x: number, y: number): Node | null {
    this.#runner.enter();
    const found = this.$find(checkFinite(x, 'x'), checkFinite(y, 'y'), { wants: () => true });
    return found?.node.$whole ?? null;
  }

  /**
   * Every node that is drawn in a rectangle of the canvas, even in part, topmost first. The width
   * and height may be negative, as a drag up or to the left gives them.
   */
  pickAll(rect: Bounds, options?: PickAllOptions): Node[] {
    this.#runner.enter();
    const areas = areasToSearch(this, rect, options);
    const problems = this.#runner.run('update', 0);
    const nodes = problems === NOT_RUN ? [] : pickAll(areas);
    this.#runner.report(problems);
    return nodes;
  }

  /**
   * An image file of a node and its descendants alone, in the node's own space. With no node, of
   * what the canvas shows. It may be far larger than the canvas or any texture.
   *
   * @example
   * const png = await renderer.snapshot(board, { scale: 2, background: 'white' });
   */
  async snapshot(node: Node | null = null, options?: SnapshotOptions): Promise<Blob> {
    const request = checkSnapshot(node, options);
    const pending = pendingWork();
    if (pending.length > 0) await Promise.all(pending);
    checkNotDrawing('take a snapshot');
    const studio = { renderer: this, runner: this.#runner, cameras: this.#cameras };
    this.#draw(0); // for the render textures that cameras draw
    try {
      return encode(drawSnapshot(studio, request), request);
    } finally {
      this.#updateView();
      this.#repaint();
      this.#runner.report();
    }
  }

  /** @internal It finds nothing while the context is lost, or once a listener has destroyed it. */
  $find(x: number, y: number, search: Search): Found | null {
    if (!isInside(this, x, y) || this.destroyed) return null;
    const problems = this.#runner.run('update', 0);
    const found =
      problems === NOT_RUN ? null : pick(this.#runner.enter(), this.$views(), { x, y }, search);
    this.#runner.report(problems);
    return found;
  }

  /** @internal Each camera with the root that it shows, the last drawn first. */
  $views(): RootView[] {
    const [root, overlay] = this.$roots;
    const cameras = [...this.cameras].reverse().sort((a, b) => b.depth - a.depth);
    const views = cameras.map((camera) => ({ root: root!, camera }));
    return overlay ? [{ root: overlay, camera: this.#cameras.fixed }, ...views] : views;
  }

  /** @internal Reports the errors that nodes' listeners have thrown. */
  $reportErrors(): void {
    this.#runner.report();
  }

  /** Fixes the size in CSS pixels. The canvas no longer follows its element. */
  resize(width: number, height: number): void {
    this.#runner.enter();
    checkNotDrawing('resize a renderer');
    this.$sizing.fix(checkSize(width, height));
  }

  /**
   * Destroys the scene and releases the context. Textures stay usable. A second call does nothing.
   */
  destroy(): void {
    if (this.destroyed) return;
    const { context, sizing, ownsCanvas } = this.#parts;
    checkNotDrawing('destroy a renderer');
    this.stop();
    this.$input.close();
    for (const camera of this.cameras) this.#cameras.remove(camera);
    this.#frameCallbacks.clear();
    liveRenderers.delete(this);
    errorListeners.delete(this.#events.error);
    for (const listeners of Object.values(this.#events)) listeners.clear();
    this.$life.abort();
    this.#runner.destroy();
    for (const root of this.$roots) destroyTree(root, Node.prototype);
    context.release();
    sizing.dispose();
    if (ownsCanvas) (this.canvas as HTMLCanvasElement).remove();
  }

  #listeners<Type extends keyof RendererEvents>(type: Type): EventListeners[Type] {
    if (POINTER_EVENTS.includes(type))
      throw invalid('The event', "the renderer's own (use renderer.scene.on for input)", type);
    checkChoice(type, 'The event', Object.keys(this.#events));
    return this.#events[type];
  }

  #step(seconds: number): void {
    this.#frameCallbacks.call(seconds);
    try {
      if (!this.destroyed) this.advance(seconds * this.#timeScale);
    } catch (error) {
      this.#report(error);
    }
    if (!this.destroyed && this.#preparations === 0) this.#draw(0);
  }

  /** With 0, only if the picture could differ from the last. */
  #draw(always: 0 | 1): void {
    const problems = this.#runner.run('render', always);
    this.#hasDrawn = true;
    // It counts, since an iterator could be garbage.
    for (let i = 0; i < rendererHooks.length && !this.destroyed; i++)
      rendererHooks[i]!.afterFrame?.(this, this.#runner.enter());
    this.#runner.report(problems);
    this.#reportShortfall();
  }

  /** It waits for a frame, as there can be no listener yet while the renderer is being made. */
  #reportShortfall(): void {
    const shortfall = this.$sizing.takeShortfall();
    if (shortfall) this.#report(shortfall);
  }

  #updateView(): void {
    const { canvas, resolution, background, design } = this;
    const color = background === null ? 0 : parseColor(background, 'background') >>> 0;
    // A canvas has whole pixels, and so may be a fraction larger than its size in CSS pixels.
    const size = design
      ? {}
      : { width: canvas.width / resolution, height: canvas.height / resolution };
    this.#runner.setScreen({ ...this.$sizing.layout, ...size }, color);
  }

  /** After the canvas has been wiped. Waiting for the loop would flicker, or wait for ever. */
  #repaint(): void {
    if (!this.destroyed && this.#hasDrawn) this.render();
  }

  #onResize(): void {
    this.#updateView();
    const { width, height, resolution } = this;
    this.#events.resize.call({ width, height, resolution });
    this.#repaint();
  }

  readonly #onContextLost = (event: Event): void => {
    event.preventDefault(); // asks the browser to restore it
    this.#runner.enter().contextLost();
    this.#events.contextlost.call(undefined);
  };

  readonly #onContextRestored = (): void => {
    this.#runner.setUpContext();
    this.$sizing.refit();
    if (this.destroyed) return;
    this.#updateView();
    this.#runner.reportLostPixels();
    this.#repaint();
    this.#events.contextrestored.call(undefined);
  };
}
