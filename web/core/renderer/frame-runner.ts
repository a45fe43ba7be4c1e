// Owns one C++ Renderer: makes its GL context current, runs its frames and reports their errors.
import type { Context, Sharing } from '../../host/canvas/context.js';
import type { Layout } from '../../host/canvas/design.js';
import { QuadrilleError } from '../errors.js';
import { demand } from '../input/node-input.js';
import { checkStages } from '../materials/stages.js';
import { announceWrites } from '../scene/columns.js';
import { runUpdates } from '../scene/deferred.js';
import { Node } from '../scene/node.js';
import { emit } from '../scene/node-events.js';
import { imageTooLarge, type ImageUser, imageUsers, type Size } from '../textures/images.js';
import { checkNotDrawing, drawing } from '../wasm/drawing.js';
import { memory, resetStack } from '../wasm/memory.js';
import { callbacks, wasm, type WasmRenderer } from '../wasm/runtime.js';
import type { Camera } from './camera.js';
import type { CameraList } from './camera-list.js';
import { pendingWork, rendererHooks, type Viewer } from './hooks.js';
import { problemError } from './problems.js';
import { enableProvokingVertex } from './provoking-vertex.js';
import { readFramebuffer } from './read-pixels.js';

type Step = 'render' | 'renderFinal' | 'prepare' | 'renderTarget' | 'capture' | 'update';

/** What run() returns for a step that was not run or not finished. */
export const NOT_RUN = -1;

/** What is fixed when a renderer is made. */
export interface Switches {
  batching: boolean[];
  roundPixels: boolean;
}

/** What a frame is drawn through, and what its SVG pictures are made to suit. */
export interface Outlook {
  cameras: CameraList;
  viewer: Viewer;
}

function callStep(live: WasmRenderer, step: Step, argument: number): number {
  if (step === 'render') return live.render(argument !== 0, demand.pointers);
  const takesFlag = step === 'prepare' || step === 'renderFinal';
  return takesFlag ? live[step](argument !== 0) : live[step](argument);
}

export class FrameRunner implements ImageUser {
  /** Infinite until a context that is not lost has been asked. */
  maxTextureSize = Infinity;
  /** The C++ renderer, or null once it has been destroyed. */
  live: WasmRenderer | null;

  /** The scene, and then any overlay. */
  readonly roots: Node[];

  readonly #context: Context;
  readonly #gl: WebGL2RenderingContext;
  readonly #sharing: Sharing | undefined;
  readonly #switches: Switches;
  readonly #cameras: CameraList;
  readonly #outlook: Outlook;
  readonly #report: (error: unknown) => void;
  readonly #handle: number;
  #linksInParallel = false;
  #antialias: boolean | undefined;
  #screen: Parameters<WasmRenderer['setScreen']> | undefined;

  constructor(
    context: Context,
    scene: Node,
    switches: Switches,
    cameras: CameraList,
    report: (error: unknown) => void,
  ) {
    const { gl, sharing } = (this.#context = context);
    [this.#gl, this.#switches, this.#cameras, this.#report] = [gl, switches, cameras, report];
    this.#sharing = sharing;
    this.#outlook = { cameras, viewer: this };
    this.roots = [scene];
    this.live = this.#create();
    this.setUpContext();
    this.#handle = wasm.GL.registerContext(gl, { majorVersion: 2 });
    imageUsers.add(this);
  }

  get cameras(): readonly Camera[] {
    return this.#cameras.list;
  }

  get overlayCamera(): Camera {
    return this.#cameras.fixed;
  }

  get resolution(): number {
    return this.#screen![7];
  }

  addOverlay(): Node {
    checkNotDrawing('make the overlay');
    const core = this.enter();
    const overlay = new Node();
    wasm.makeScene(overlay.$id);
    core.setOverlay(overlay.$id);
    this.roots.push(overlay);
    return overlay;
  }

  /** At the start, and when the context is restored, which may be on another GPU. */
  setUpContext(): void {
    const gl = this.#gl;
    this.maxTextureSize = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? Infinity;
    enableProvokingVertex(gl);
    this.#linksInParallel = gl.getExtension('KHR_parallel_shader_compile') !== null;
  }

  /** Makes this renderer's context current, as Emscripten has only one, and returns the renderer. */
  enter(): WasmRenderer {
    if (!this.live) {
      const message = 'The renderer was destroyed. Make another with createRenderer().';
      throw new QuadrilleError('RENDERER_DESTROYED', message);
    }
    // A custom draw may call another renderer, and its own frame must go on in its own context.
    if (drawing.active) return this.live;
    wasm.GL.makeContextCurrent(this.#handle);
    if (this.#sharing) callbacks.beforeCanvas = this.#sharing.makeRoom;
    if (this.#sharing?.take()) this.live.takeSharedContext();
    return this.live;
  }

  destroy(): void {
    imageUsers.delete(this);
    this.enter().delete();
    this.live = null;
    wasm.GL.makeContextCurrent(0);
    wasm.GL.deleteContext(this.#handle);
  }

  /** The colour is 0xAARRGGBB. */
  setScreen(layout: Omit<Layout, 'visible'>, background: number): void {
    const { width, height, left, top, resolution } = layout;
    const pixels = this.#context.pixels();
    this.#screen = [pixels.width, pixels.height, width, height, background, left, top, resolution];
    this.enter().setScreen(...this.#screen);
  }

  /** Returns how many problems it met, or NOT_RUN. Only 'update' draws nothing. */
  run(step: Step, argument: number, { cameras, viewer } = this.#outlook): number {
    checkNotDrawing(step === 'update' ? 'pick' : 'draw a frame');
    const draws = step !== 'update';
    cameras.follow(0);
    // These loops count, since an iterator could be garbage.
    for (let i = 0; draws && i < rendererHooks.length; i++) rendererHooks[i]!.beforeFrame?.();
    for (let i = 0; draws && i < rendererHooks.length; i++)
      rendererHooks[i]!.fitViews?.(viewer, step !== 'render');
    const live = this.enter();
    if (this.#gl.isContextLost()) return NOT_RUN;
    checkStages(drawing.errors);
    runUpdates();
    for (let i = 0; draws && i < rendererHooks.length; i++) rendererHooks[i]!.beforeDraw?.(live);
    announceWrites();
    cameras.send(live);
    memory.isInFrame = true;
    try {
      const problems = callStep(live, step, argument);
      this.#sharing?.present();
      return problems > 0 && this.#gl.isContextLost() ? NOT_RUN : problems;
    } catch (error) {
      if (!(error instanceof QuadrilleError)) throw error;
      drawing.errors.push(error);
      this.#recreate();
      return NOT_RUN;
    } finally {
      memory.isInFrame = false;
    }
  }

  /** It ends early if the renderer is destroyed or its context is lost. */
  async prepare(): Promise<void> {
    const pending = pendingWork();
    if (pending.length > 0) {
      this.enter();
      await Promise.all(pending);
      if (!this.live) return;
    }
    this.report(this.run('prepare', Number(this.#linksInParallel)));
    this.#gl.flush();
    for (let problems = -1; problems < 0; this.report(problems)) {
      await new Promise((resolve) => setTimeout(resolve));
      if (!this.live || this.#gl.isContextLost()) return;
      problems = this.enter().finishPreparing();
    }
  }

  /** Reports the problems of the last step, and all the errors that callbacks have thrown. */
  report(problems = 0): void {
    if (problems <= 0 && drawing.errors.length === 0) return;
    // All are read before any is reported, since a listener may draw again.
    this.note(problems);
    drawing.errors.splice(0).forEach(this.#report);
  }

  /** Keeps the problems of the last step for the next report. */
  note(problems: number): void {
    for (let i = 0; i < problems; i++)
      drawing.errors.push(problemError(this.enter(), i, this.maxTextureSize));
  }

  /** Sends 'contentlost' to the nodes that cannot draw their pixels again. */
  reportLostPixels(painted = this.#nodesWithPixels()): void {
    for (const node of painted) emit(node, 'contentlost');
    this.report();
  }

  collectTexture(image: number): void {
    this.enter().collectTexture(image);
  }

  holds(target: number): boolean {
    return this.enter().holds(target);
  }

  renderTarget(target: number): void {
    this.report(this.run('renderTarget', target));
  }

  /** Draws and reads the RenderTexture with this id and size, or with neither, the screen. */
  readTarget(target = 0, size?: Size): ImageData {
    const gl = this.#gl;
    const problems = size ? this.run('renderTarget', target) : this.run('renderFinal', 0);
    this.checkDrawn(problems);
    if (size && !this.holds(target))
      throw imageTooLarge('The RenderTexture', size, this.maxTextureSize);
    if (size) this.enter().bindTarget(target);
    const { width, height } = size ?? this.#context.pixels();
    const image = readFramebuffer(gl, width, height, !size);
    this.report(problems);
    return image;
  }

  /** For whoever needs the pixels of a step that has returned this. */
  checkDrawn(problems: number): void {
    if (this.#gl.isContextLost()) {
      const message = "There are no pixels while the context is lost. Wait for 'contextrestored'.";
      throw new QuadrilleError('CONTEXT_LOST', message);
    }
    if (problems === NOT_RUN) throw drawing.errors.pop();
  }

  #nodesWithPixels(): Node[] {
    return rendererHooks.flatMap((hooks) => hooks.nodesWithPixelsIn?.(this) ?? []);
  }

  #create(): WasmRenderer {
    const [clips, additive, reorder] = this.#switches.batching;
    const antialias = (this.#antialias ??= this.#gl.getContextAttributes()?.antialias) ?? false;
    const [scene, overlay] = this.roots;
    const { roundPixels } = this.#switches;
    const core = new wasm.Renderer(scene!.$id, clips!, additive!, reorder!, antialias, roundPixels);
    if (overlay) core.setOverlay(overlay.$id);
    if (this.#sharing) core.takeSharedContext();
    return core;
  }

  /** After memory has run out in a step, its half-built caches are unsafe. A new renderer rebuilds them. */
  #recreate(): void {
    resetStack();
    const painted = this.#nodesWithPixels();
    this.enter().delete();
    this.live = this.#create();
    this.live.setScreen(...this.#screen!);
    queueMicrotask(() => this.reportLostPixels(painted));
  }
}
