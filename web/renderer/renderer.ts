import { runFills } from '../assemblers/schedule.js';
import {
  checkChoice,
  checkFinite,
  checkFunction,
  checkOptions,
  checkRange,
  checkSeconds,
  isPlainObject,
} from '../checks.js';
import { type Color, parseColor } from '../color.js';
import { asError, QuadrilleError } from '../errors.js';
import { pick, type Search } from '../input/pick.js';
import { SceneInput } from '../input/scene-input.js';
import { Listeners } from '../listeners.js';
import { checkStages } from '../materials/stages.js';
import { RenderTexture } from '../nodes/render-texture.js';
import { announceWrites } from '../scene/columns.js';
import { runUpdates } from '../scene/deferred.js';
import { Node } from '../scene/node.js';
import { dispatchEvents, emit } from '../scene/node-events.js';
import { destroyTree } from '../scene/tree.js';
import { tendGlyphs } from '../text/glyph-cache.js';
import { Label } from '../text/label.js';
import { type ImageUser, imageTooLarge, imageUsers, type Size } from '../textures/images.js';
import { checkNotDrawing, drawing } from '../wasm/drawing.js';
import { memory, resetStack } from '../wasm/memory.js';
import type { CoreRenderer } from '../wasm/module.js';
import { objectAt } from '../wasm/objects.js';
import { leaveNumber, wasm } from '../wasm/runtime.js';
import { Camera } from './camera.js';
import { CameraList } from './camera-list.js';
import { type Capture, readCapture } from './capture.js';
import type { Context } from './context.js';
import { FrameLoop } from './frame-loop.js';
import { problemError } from './problems.js';
import { readFramebuffer } from './read-pixels.js';
import { checkSize, type Sizing } from './sizing.js';
import { createStats, type RendererStats } from './stats.js';

/** What each event passes to its listeners. */
export interface RendererEvents {
  /** What a callback threw, or a QuadrilleError for something that a frame drew around. */
  error: Error;
  contextlost: undefined;
  contextrestored: undefined;
  resize: { width: number; height: number; resolution: number };
}

type EventListeners = { [Type in keyof RendererEvents]: Listeners<RendererEvents[Type]> };

/** @internal */
export interface RendererParts {
  context: Context;
  sizing: Sizing;
  scene: Node;
  ownsCanvas: boolean;
  background: Color | null;
  batching: boolean[];
}

const NO_LIMIT = 0xffffffff;

/** Draws one scene on one canvas. `createRenderer` makes one. */
export class Renderer<Canvas extends HTMLCanvasElement | OffscreenCanvas = HTMLCanvasElement> {
  /** The root node. */
  readonly scene: Node;
  readonly canvas: Canvas;
  readonly stats: RendererStats;
  /** @internal */
  readonly $input: SceneInput;
  /** @internal */
  readonly $sizing: Sizing;
  /** @internal Aborted as it is destroyed. */
  readonly $life = new AbortController();

  readonly #parts: RendererParts;
  readonly #handle: number;
  readonly #imageUser: ImageUser;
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
  #core: CoreRenderer | null;
  #hasDrawn = false;
  #timeScale = 1;

  /** @internal */
  constructor(parts: RendererParts) {
    const { gl } = parts.context;
    const { signal } = this.$life;
    this.#parts = parts;
    this.$sizing = parts.sizing;
    this.scene = parts.scene;
    this.canvas = gl.canvas as Canvas;
    this.stats = createStats(() => this.#core);
    this.#core = this.#createCore();
    this.#handle = wasm.GL.registerContext(gl, { majorVersion: 2 });
    this.#imageUser = {
      maxTextureSize: gl.getParameter(gl.MAX_TEXTURE_SIZE) as number,
      scene: parts.scene,
      collectTextures: () => this.#enter().collectTextures(),
      readTarget: (target, size) => this.#read(target, size),
      holds: (target) => this.#enter().holds(target),
      renderTarget: (target) => this.#reportProblems(this.#draw(true, target)),
    };
    this.#cameras.add(this.camera);
    imageUsers.add(this.#imageUser);
    this.canvas.addEventListener('webglcontextlost', this.#onContextLost, { signal });
    this.canvas.addEventListener('webglcontextrestored', this.#onContextRestored, { signal });
    parts.sizing.onChange = () => this.#onResize();
    this.#updateView();
    this.$input = new SceneInput(this);
  }

  /** In CSS pixels, which are the scene's units. */
  get width(): number {
    return this.$sizing.width;
  }

  get height(): number {
    return this.$sizing.height;
  }

  /** Device pixels to a CSS pixel. */
  get resolution(): number {
    return this.$sizing.resolution;
  }

  /** The colour behind the scene. `null` is transparent. */
  get background(): Color | null {
    return this.#parts.background;
  }
  set background(value: Color | null) {
    this.#enter();
    if (value !== null) parseColor(value, 'background');
    this.#parts.background = value;
    this.#updateView();
  }

  /** How fast the loop steps animations and particles. 0 pauses them. `onFrame` is not affected. */
  get timeScale(): number {
    return this.#timeScale;
  }
  set timeScale(value: number) {
    this.#timeScale = checkRange(value, 'timeScale', 0, 1000);
  }

  /** The camera that it starts with. */
  get camera(): Camera {
    return this.#camera;
  }

  /** In the order added. */
  get cameras(): readonly Camera[] {
    return this.#cameras.list;
  }

  /** Whether the loop is on. */
  get running(): boolean {
    return this.#loop.running;
  }

  get destroyed(): boolean {
    return this.#core === null;
  }

  /** Calls back before each frame of the loop, with seconds elapsed. Returns a way to stop that. */
  onFrame(callback: (seconds: number) => void): () => void {
    this.#enter();
    return this.#frameCallbacks.add(checkFunction(callback, 'The callback'));
  }

  /** Returns a function that removes the listener. Errors with no listener go to `reportError`. */
  on<Type extends keyof RendererEvents>(
    type: Type,
    listener: (event: RendererEvents[Type]) => void,
  ): () => void {
    this.#enter();
    return this.#listeners(type).add(checkFunction(listener, 'The listener'));
  }

  off<Type extends keyof RendererEvents>(
    type: Type,
    listener: (event: RendererEvents[Type]) => void,
  ): void {
    this.#listeners(type).remove(listener);
  }

  /** Returns the camera. */
  addCamera<T extends Camera>(camera: T): T {
    this.#enter();
    this.#cameras.add(camera);
    return camera;
  }

  removeCamera(camera: Camera): void {
    this.#enter();
    this.#cameras.remove(camera);
  }

  /** Starts the loop. It calls back on every frame, and draws only when something has changed. */
  start(): void {
    this.#enter();
    this.#loop.start();
  }

  stop(): void {
    this.#loop.stop();
  }

  /** Steps this scene's animations and particles, without drawing. The loop does so by itself. */
  advance(seconds: number): void {
    checkSeconds(seconds);
    checkNotDrawing('advance a renderer');
    const core = this.#enter();
    leaveNumber(seconds);
    const events = core.advance();
    if (events === 0) return;
    dispatchEvents(events);
    this.#reportProblems(0);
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
    this.#reportProblems(this.#draw(true));
  }

  /** Draws a frame and returns it in device pixels: top row first, alpha not premultiplied. */
  readPixels(): ImageData {
    return this.#read(0, null);
  }

  /**
   * Draws a frame, and returns its commands, and its draw calls with the reason for each. With
   * `drawLimit`, only so many draws reach the screen, until the next frame.
   */
  capture(options?: { drawLimit?: number }): Capture {
    const { drawLimit = NO_LIMIT } = checkOptions(options, 'capture()', ['drawLimit']);
    checkRange(drawLimit, 'drawLimit', 0, NO_LIMIT);
    const core = this.#prepareFrame();
    if (!core) return { commands: [], batches: [] };
    this.#hasDrawn = true;
    const problems = this.#run(core, 'capture', drawLimit);
    const capture = problems < 0 ? { commands: [], batches: [] } : readCapture(this.scene);
    this.#reportProblems(problems);
    return capture;
  }

  /** The topmost node that is drawn at a point of the canvas, in CSS pixels, or null. */
  pick(x: number, y: number): Node | null {
    this.#enter();
    checkNotDrawing('pick');
    return this.$find(checkFinite(x, 'x'), checkFinite(y, 'y')).node ?? null;
  }

  /** @internal It finds nothing while the context is lost, or once a listener has destroyed it. */
  $find(x: number, y: number, wants: Search['wants'] = () => true): Search {
    const search = { scene: this.scene, x, y, wants };
    const isInside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    const core = isInside && this.#core && this.#prepareScene();
    if (!core) return search;
    const problems = this.#run(core, 'update', 0);
    if (problems >= 0) pick(core, this.$camerasOnTop(), search);
    this.#reportProblems(problems);
    return search;
  }

  /** @internal The last drawn first. */
  $camerasOnTop(): readonly Camera[] {
    return [...this.cameras].reverse().sort((a, b) => b.depth - a.depth);
  }

  /** @internal Those that the listeners of nodes have thrown. */
  $reportErrors(): void {
    this.#reportProblems(0);
  }

  /** Fixes the size in CSS pixels. The canvas no longer follows its element. */
  resize(width: number, height: number): void {
    this.#enter();
    checkNotDrawing('resize a renderer');
    this.$sizing.fix(checkSize(width, height));
  }

  /**
   * Destroys the scene and releases the context. Textures are spared. A second call does nothing.
   */
  destroy(): void {
    if (!this.#core) return;
    const { context, sizing, ownsCanvas } = this.#parts;
    checkNotDrawing('destroy a renderer');
    this.stop();
    this.$input.close();
    for (const camera of this.cameras) this.#cameras.remove(camera);
    this.#frameCallbacks.clear();
    for (const listeners of Object.values(this.#events)) listeners.clear();
    this.$life.abort();
    imageUsers.delete(this.#imageUser);

    this.#enter().delete();
    this.#core = null;
    destroyTree(this.scene, Node.prototype);
    wasm.GL.makeContextCurrent(0);
    wasm.GL.deleteContext(this.#handle);
    context.release();
    sizing.dispose();
    if (ownsCanvas) (this.canvas as HTMLCanvasElement).remove();
  }

  #createCore(): CoreRenderer {
    return objectAt('Renderer', wasm.createRenderer(this.scene.$id, ...this.#parts.batching));
  }

  /** Runs a step of a frame, and returns how many problems it met, or -1 if memory ran out. */
  #run(core: CoreRenderer, step: 'render' | 'renderTarget' | 'capture' | 'update', value: number): number {
    memory.isInFrame = true;
    try {
      return core[step](value);
    } catch (error) {
      if (!(error instanceof QuadrilleError)) throw error;
      // What it had half built cannot be trusted, and the scene has all that is needed to start again.
      resetStack();
      const lost = RenderTexture.$paintedIn(this.#imageUser);
      core.delete();
      this.#core = this.#createCore();
      this.#updateView();
      drawing.errors.push(error);
      queueMicrotask(() => this.#tellOfLoss(lost));
      return -1;
    } finally {
      memory.isInFrame = false;
    }
  }

  /** Every call into the core comes through here, because Emscripten has one current context. */
  #enter(): CoreRenderer {
    if (!this.#core) {
      const message = 'The renderer was destroyed. Make another with createRenderer().';
      throw new QuadrilleError('RENDERER_DESTROYED', message);
    }
    // A custom draw may call another renderer, and its own frame must go on in its own context.
    if (!drawing.active) wasm.GL.makeContextCurrent(this.#handle);
    return this.#core;
  }

  #listeners<Type extends keyof RendererEvents>(type: Type): EventListeners[Type] {
    checkChoice(type, 'The event', Object.keys(this.#events));
    return this.#events[type];
  }

  #step(seconds: number): void {
    this.#frameCallbacks.call(seconds);
    try {
      if (this.#core) this.advance(seconds * this.#timeScale);
    } catch (error) {
      this.#report(error);
    }
    if (this.#core) this.#reportProblems(this.#draw(false));
  }

  /** All that JavaScript does before a frame. Null while the context is lost. */
  #prepareFrame(): CoreRenderer | null {
    checkNotDrawing('draw a frame');
    // These come first, since freeing glyphs enters every renderer's context.
    Label.$followFonts();
    tendGlyphs();
    checkStages(drawing.errors);
    return this.#prepareScene(runFills);
  }

  #prepareScene(fill?: (core: CoreRenderer) => void): CoreRenderer | null {
    const core = this.#enter();
    if (this.#parts.context.gl.isContextLost()) return null;
    runUpdates();
    fill?.(core);
    announceWrites();
    this.#cameras.send(core);
    return core;
  }

  /** Draws the screen, or only the RenderTexture with this id. Returns how many problems it met. */
  #draw(always: boolean, target = 0): number {
    const core = this.#prepareFrame();
    this.#hasDrawn ||= target === 0;
    if (!core) return 0;
    const problems = target === 0 ? this.#run(core, 'render', Number(always)) : this.#run(core, 'renderTarget', target);
    return problems > 0 && this.#parts.context.gl.isContextLost() ? 0 : problems;
  }

  /** Draws and reads the screen, or the RenderTexture with this id and size. */
  #read(target: number, size: Size | null): ImageData {
    const { gl } = this.#parts.context;
    const problems = this.#draw(true, target);
    if (gl.isContextLost()) {
      const message = "There are no pixels while the context is lost. Wait for 'contextrestored'.";
      throw new QuadrilleError('CONTEXT_LOST', message);
    }
    if (problems < 0) throw drawing.errors.pop();
    const core = this.#enter();
    if (size && !core.holds(target))
      throw imageTooLarge('The RenderTexture', size, this.#imageUser.maxTextureSize);
    if (size) core.bindTarget(target);
    const image = readFramebuffer(
      gl,
      size?.width ?? gl.drawingBufferWidth,
      size?.height ?? gl.drawingBufferHeight,
      !size,
    );
    this.#reportProblems(problems);
    return image;
  }

  #reportProblems(count: number): void {
    if (count <= 0 && drawing.errors.length === 0) return;
    // All are read before any is reported, since a listener may draw again.
    const errors = drawing.errors.splice(0);
    for (let i = 0; i < count; i++) {
      errors.push(problemError(this.#enter(), i, this.#imageUser.maxTextureSize));
    }
    errors.forEach(this.#report);
  }

  #updateView(): void {
    const { context, sizing, background } = this.#parts;
    // The browser gives a vast canvas fewer pixels than it asked for, and stretches them.
    this.#enter().setScreen(
      context.gl.drawingBufferWidth,
      context.gl.drawingBufferHeight,
      this.canvas.width / sizing.resolution,
      this.canvas.height / sizing.resolution,
      background === null ? 0 : parseColor(background, 'background') >>> 0,
    );
  }

  /** After the canvas has been wiped. Waiting for the loop would flicker, or wait for ever. */
  #repaint(): void {
    if (this.#core && this.#hasDrawn) this.render();
  }

  #tellOfLoss(painted: RenderTexture[]): void {
    for (const node of painted) emit(node, 'contentlost');
    this.$reportErrors();
  }

  #onResize(): void {
    this.#updateView();
    const { width, height, resolution } = this;
    this.#events.resize.call({ width, height, resolution });
    this.#repaint();
  }

  readonly #onContextLost = (event: Event): void => {
    event.preventDefault(); // asks the browser to restore it
    this.#enter().contextLost();
    this.#events.contextlost.call(undefined);
  };

  readonly #onContextRestored = (): void => {
    this.#updateView();
    this.#tellOfLoss(RenderTexture.$paintedIn(this.#imageUser));
    this.#repaint();
    this.#events.contextrestored.call(undefined);
  };
}
