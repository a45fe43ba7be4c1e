import { checkBoolean, checkOptions, checkPositive, invalid } from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { QuadrilleError } from '../../core/errors.js';
import { Renderer } from '../../core/renderer/renderer.js';
import { Node } from '../../core/scene/node.js';
import type { Size } from '../../core/textures/images.js';
import { wasm } from '../../core/wasm/runtime.js';
import { init } from '../init.js';
import { acquireContext, type Canvas, startContext } from './context.js';
import { checkDesign, type Design } from './design.js';
import { checkSize, Sizing } from './sizing.js';

/** Options for `createRenderer()`. */
export interface RendererOptions<
  C extends HTMLCanvasElement | OffscreenCanvas = HTMLCanvasElement,
> {
  /** The canvas to draw on, or its selector. */
  canvas?: C | string;
  /** The element in which to make a canvas, or its selector. By default, the body. */
  parent?: Element | ShadowRoot | string;
  /** A fixed width in CSS pixels. Without `width` and `height`, the size follows the element. */
  width?: number;
  /** A fixed height in CSS pixels. Give it together with `width`. */
  height?: number;
  /** Device pixels to a CSS pixel. By default it follows `devicePixelRatio`. */
  resolution?: number;
  /** A size to lay the scene out for. It is scaled to the canvas, and the scene's units are its own. */
  design?: Design | null;
  /** True draws everything, and moves cameras, by whole units: for pixel art. False by default. */
  roundPixels?: boolean;
  /** The colour behind the scene. Transparent by default. */
  background?: Color | null;
  /** Smooths the edges of rotated sprites by multisampling. False by default. */
  antialias?: boolean;
  /** False leaves the loop off, for programs that call `render()` themselves. */
  autoStart?: boolean;
  /** Aborting it destroys the renderer, or if that is not yet made, rejects with its reason. */
  signal?: AbortSignal;
  /** Turns off individual batching optimisations, to measure them. The result looks the same. */
  batching?: {
    /** False ends a draw call at every clip, in place of clipping in the shader. */
    clips?: boolean;
    /** False stops `'add'` from sharing a draw call with `'normal'`. */
    additive?: boolean;
    /** False stops a draw from joining an earlier one that it does not overlap. */
    reorder?: boolean;
  };
}

const OPTIONS: readonly (keyof RendererOptions)[] = [
  'parent',
  'canvas',
  'width',
  'height',
  'resolution',
  'design',
  'roundPixels',
  'background',
  'antialias',
  'autoStart',
  'signal',
  'batching',
];
const BATCHING = ['clips', 'additive', 'reorder'] as const;
const MAX_RESOLUTION = 16;

function find(target: unknown, name: string): unknown {
  if (typeof target !== 'string') return target;
  let element: Element | null = null;
  try {
    element = document.querySelector(target);
  } catch {
    // A malformed selector matches nothing, like any other wrong one.
  }
  if (!element) throw invalid(name, 'an element, or a selector that matches one', target);
  return element;
}

function findCanvas(target: unknown): Canvas {
  const canvas = find(target, 'canvas') as Canvas | null;
  if (typeof canvas?.getContext !== 'function') {
    throw invalid('canvas', 'a canvas (use `parent` for other elements)', canvas);
  }
  return canvas;
}

function findParent(target: unknown): Element {
  if (typeof document === 'undefined') {
    const message =
      'There is no page here. Run in a browser, or pass an OffscreenCanvas as `canvas`.';
    throw new QuadrilleError('NO_WEBGL2', message);
  }
  const parent = find(target === undefined ? document.body : target, 'parent') as Element | null;
  if (typeof parent?.append !== 'function' || 'getContext' in parent) {
    throw invalid('parent', 'an element that can hold a canvas (or use `canvas`)', parent);
  }
  return parent;
}

/** A context is slow to resize, so a canvas whose size is known starts with it. */
function createCanvas(size: Size | undefined, resolution = devicePixelRatio): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  if (size) {
    canvas.width = Math.max(1, Math.round(size.width * resolution));
    canvas.height = Math.max(1, Math.round(size.height * resolution));
  }
  canvas.style.display = 'block';
  return canvas;
}

/**
 * Makes a renderer and starts its loop.
 *
 * @example
 * const renderer = await createRenderer({ parent: '#game', background: '#123' });
 */
export async function createRenderer<
  C extends HTMLCanvasElement | OffscreenCanvas = HTMLCanvasElement,
>(options?: RendererOptions<C>): Promise<Renderer<C>> {
  const given = checkOptions(options, 'createRenderer()', OPTIONS);
  const { width, height, resolution, background = null, signal } = given;
  if (signal && !(signal instanceof AbortSignal)) throw invalid('signal', 'an AbortSignal', signal);
  const size = width === undefined && height === undefined ? undefined : checkSize(width, height);
  if (resolution !== undefined) checkPositive(resolution, 'resolution', MAX_RESOLUTION);
  const antialias = checkBoolean(given.antialias ?? false, 'antialias');
  const design = checkDesign(given.design ?? null);
  const roundPixels = checkBoolean(given.roundPixels ?? false, 'roundPixels');
  const autoStart = checkBoolean(given.autoStart ?? true, 'autoStart');
  const switches = checkOptions(given.batching, 'batching', BATCHING);
  const batching = BATCHING.map((key) => checkBoolean(switches[key] ?? true, `batching.${key}`));
  if (given.canvas !== undefined && given.parent !== undefined) {
    throw new QuadrilleError(
      'INVALID_VALUE',
      'Give createRenderer() `canvas` or `parent`, not both.',
    );
  }
  const parent = given.canvas === undefined ? findParent(given.parent) : null;
  const canvas = parent ? createCanvas(size, resolution) : findCanvas(given.canvas);
  if (background !== null) parseColor(background, 'background');

  const started = init();
  // An abort would leave it unused.
  if (!signal) startContext(canvas, antialias);
  await started;
  const scene = new Node();
  const context = await acquireContext(canvas, antialias, signal).catch((error: unknown) => {
    scene.destroy();
    throw error;
  });
  wasm.makeScene(scene.$id);
  parent?.append(canvas as HTMLCanvasElement);
  const sizing = new Sizing(context, size, resolution, parent !== null, design);
  const renderer = new Renderer<C>({
    context,
    sizing,
    scene,
    background,
    switches: { batching, roundPixels },
    ownsCanvas: !!parent,
  });
  if (autoStart) renderer.start();
  const destroy = (): void => renderer.destroy();
  signal?.addEventListener('abort', destroy, { signal: renderer.$life.signal });
  if (signal?.aborted) destroy();
  signal?.throwIfAborted();
  return renderer;
}
