// The points at which a renderer lets a kind of node take part. A kind's class adds its hooks as it
// is defined, so an app that does not import the class has neither the hooks nor their code.
import type { Canvas } from '../../host/canvas/context.js';
import type { Node } from '../scene/node.js';
import type { ImageUser } from '../textures/images.js';
import type { WasmRenderer } from '../wasm/runtime.js';
import type { Camera } from './camera.js';
import type { Renderer } from './renderer.js';

export interface Viewer {
  /** The scene, and then any overlay. */
  readonly roots: readonly Node[];
  readonly cameras: readonly Camera[];
  readonly overlayCamera: Camera;
  /** Device pixels to a CSS pixel. */
  readonly resolution: number;
}

export interface RendererHooks {
  /** Before a frame, while no context is current yet. It may free images in any renderer. */
  beforeFrame?(): void;
  /** At the same point, for what depends on the views. A frame that `isFinal` may put nothing off. */
  fitViews?(viewer: Viewer, isFinal: boolean): void;
  /** What `prepare()` must wait for first, if anything. */
  pending?(): Promise<unknown> | undefined;
  /** Just before a frame enters wasm, once every deferred update has run. */
  beforeDraw?(renderer: WasmRenderer): void;
  /** After each frame of the screen, even one that had nothing new to draw. */
  afterFrame?(renderer: Renderer<Canvas>, core: WasmRenderer): void;
  /** For RendererStats. */
  glyphBytes?(): number;
  /** The roots of trees that can be drawn although no scene holds them. */
  offscreenRoots?(): Node[];
  /** The nodes whose pixels only this renderer's context has. They are told if those are lost. */
  nodesWithPixelsIn?(renderer: ImageUser): Node[];
}

export const rendererHooks: RendererHooks[] = [];

/** What must settle before the scene can be drawn whole. */
export const pendingWork = (): Promise<unknown>[] =>
  rendererHooks.flatMap((hooks) => hooks.pending?.() ?? []);

export const liveRenderers = new Set<Renderer<Canvas>>();
