import {
  checkBoolean,
  checkChoice,
  checkFunction,
  checkOptions,
  checkPositive,
  invalid,
} from '../../core/checks.js';
import type { NodeEvent } from '../../core/input/node-event.js';
import { Listeners } from '../../core/listeners.js';
import { isInside } from '../../core/picking/pick.js';
import type { Point } from '../../core/points.js';
import type { Camera, ViewportOptions } from '../../core/renderer/camera.js';
import { CameraLimits } from '../../core/renderer/camera-limits.js';
import { Renderer } from '../../core/renderer/renderer.js';
import { listenQuietly } from '../../core/scene/node-events.js';
import { drawing } from '../../core/wasm/drawing.js';
import type { Canvas } from '../canvas/context.js';
import { watchDrags } from './drag.js';
import { Glide } from './glide.js';

/** What a PanZoom does. All but `camera` are also its properties, and can be changed at any time. */
export interface PanZoomOptions {
  /** The camera to move. By default, `renderer.camera`. */
  camera?: Camera;
  /** False leaves all input alone. True by default. */
  enabled?: boolean;
  /** Whether a drag pans, or a function that decides for each `pointerdown`. True by default. */
  drag?: boolean | ((event: NodeEvent) => boolean);
  /** What scrolling does. `'zoom'` by default. `'pan'` zooms only with Ctrl or Cmd. False leaves it to the page. */
  wheel?: 'zoom' | 'pan' | false;
  /** Whether two fingers zoom and pan, on a screen or a trackpad. True by default. */
  pinch?: boolean;
  /** Whether a drag that ends at speed glides on. True by default. */
  inertia?: boolean;
  /** The furthest that it zooms out. 0.01 by default. */
  minZoom?: number;
  /** The furthest that it zooms in. 100 by default. */
  maxZoom?: number;
  /** A rectangle of the world, or a TileMap, that the view stays inside. `null` by default. */
  bounds?: ViewportOptions | null;
}

type Settings = Required<Omit<PanZoomOptions, 'camera'>>;

const DEFAULTS: Settings = {
  ...{ enabled: true, drag: true, wheel: 'zoom', pinch: true, inertia: true },
  ...{ minZoom: 0.01, maxZoom: 100, bounds: null },
};
// The logarithm of the zoom, for a pixel of scrolling. A trackpad's pinch comes as a wheel with
// Ctrl, whose steps are tiny, so a real wheel with Ctrl must be held back.
const [WHEEL_RATE, PINCH_RATE, MAX_PINCH_STEP] = [1 / 500, 1 / 100, 0.25];

function checkSettings(settings: Settings): Settings {
  for (const key of ['enabled', 'pinch', 'inertia'] as const) checkBoolean(settings[key], key);
  const { drag, wheel, minZoom, maxZoom } = settings;
  if (!/^(boo|fun)/.test(typeof drag)) throw invalid('drag', 'true, false or a function', drag);
  if (![false, 'zoom', 'pan'].includes(wheel))
    throw invalid('wheel', "'zoom', 'pan' or false", wheel);
  checkPositive(minZoom, 'minZoom', 1e9);
  checkPositive(maxZoom, 'maxZoom', 1e9);
  return settings;
}

/**
 * Pans and zooms a camera by mouse, trackpad and fingers. A node keeps a press for itself by
 * capturing the pointer, or by stopping the event.
 *
 * @example
 * const panZoom = new PanZoom(renderer, { minZoom: 0.25, maxZoom: 8, bounds: map });
 * panZoom.on('change', () => console.log(renderer.camera.zoom));
 */
export class PanZoom {
  /** The camera that it moves. */
  readonly camera: Camera;
  /** False leaves all input alone. */
  declare enabled: boolean;
  /** Whether a drag pans, or a function that decides for each `pointerdown`. */
  declare drag: Settings['drag'];
  /** What scrolling does. `'pan'` zooms only with Ctrl or Cmd. False leaves it to the page. */
  declare wheel: Settings['wheel'];
  /** Whether two fingers zoom and pan, on a screen or a trackpad. */
  declare pinch: boolean;
  /** Whether a drag that ends at speed glides on. */
  declare inertia: boolean;
  /** The furthest that it zooms out. */
  declare minZoom: number;
  /** The furthest that it zooms in. */
  declare maxZoom: number;
  /** A rectangle of the world, as it is when assigned, that the view stays inside. A smaller one is centred. */
  declare bounds: Settings['bounds'];

  readonly #renderer: Renderer<Canvas>;
  readonly #changes = new Listeners<undefined>((error) => drawing.errors.push(error));
  readonly #glide = new Glide((x, y) => this.#panBy(x, y));
  readonly #life = new AbortController();
  #settings = DEFAULTS;
  #limits = new CameraLimits(null);
  #stopDrags: (() => void) | undefined;
  #stopWheel: (() => void) | undefined;
  /** Whether the present press may pan by itself. If not, it waits for a second finger. */
  #pans = false;

  /** It lasts until it, or the renderer, is destroyed. */
  constructor(renderer: Renderer<Canvas>, options?: PanZoomOptions) {
    if (!(renderer instanceof Renderer)) throw invalid('The renderer', 'a Renderer', renderer);
    const keys = Object.keys(DEFAULTS) as (keyof Settings)[];
    const { camera = renderer.camera, ...given } = checkOptions(options, 'new PanZoom()', [
      'camera',
      ...keys,
    ]);
    const stopResizes = renderer.on('resize', () => this.#change(() => {}));
    this.#life.signal.onabort = stopResizes;
    this.#renderer = renderer;
    this.camera = camera;
    for (const key of keys) {
      Object.defineProperty(this, key, {
        get: () => this.#settings[key],
        set: (value: unknown) => this.#configure({ [key]: value }),
      });
    }
    try {
      if (!renderer.cameras.includes(camera) || camera.target)
        throw invalid('camera', 'one of renderer.cameras that has no target', camera);
      const values = Object.entries(given).filter(([, value]) => value !== undefined);
      // Later they are set one at a time, and so may cross for a moment.
      if (given.minZoom! > given.maxZoom!)
        throw invalid('minZoom', `no more than maxZoom, which is ${given.maxZoom}`, given.minZoom);
      this.#configure(Object.fromEntries(values));
    } catch (error) {
      this.destroy();
      throw error;
    }
    renderer.$life.signal.addEventListener('abort', () => this.destroy(), this.#life);
  }

  /** `'change'` comes each time that it has moved the camera. Returns a function that removes the listener. */
  on(type: 'change', listener: () => void): () => void {
    checkChoice(type, 'The event', ['change']);
    return this.#changes.add(checkFunction(listener, 'The listener'));
  }

  /** Removes a listener that `on` added. */
  off(type: 'change', listener: () => void): void {
    checkChoice(type, 'The event', ['change']);
    this.#changes.remove(listener);
  }

  /** Calls back to move the camera by code. It ends any glide, keeps the limits, and sends `'change'`. */
  move(action: (camera: Camera) => void): void {
    checkFunction(action, 'The callback');
    this.#glide.stop();
    this.#change(() => action(this.camera));
  }

  /** Stops it for good. The camera stays where it is. */
  destroy(): void {
    this.#life.abort();
    this.#changes.clear();
    this.#listen();
  }

  #configure(changes: Partial<Settings>): void {
    const settings = checkSettings({ ...this.#settings, ...changes });
    if ('bounds' in changes) this.#limits = new CameraLimits(settings.bounds);
    this.#settings = settings;
    this.#listen();
    this.#change(() => {});
  }

  /** A listener keeps the wheel or a finger from the page, so there is none that is not needed. */
  #listen(): void {
    const { enabled, drag, pinch, wheel } = this.#settings;
    const { scene } = this.#renderer;
    const isOn = enabled && !this.#life.signal.aborted;
    if (!isOn) this.#glide.stop();
    if (isOn && (drag || pinch)) {
      this.#stopDrags ??= this.#watchDrags();
    } else {
      this.#stopDrags?.();
      this.#stopDrags = undefined;
    }
    this.#stopWheel?.();
    if (isOn && wheel) this.#stopWheel = listenQuietly(scene, 'wheel', this.#onWheel);
  }

  #watchDrags(): () => void {
    return watchDrags(this.#renderer.scene, {
      pointOf: ({ x, y }) => ({ x, y }),
      press: (event, isSecond) => {
        if (!this.#covers(event)) return false;
        this.#glide.stop();
        if (isSecond) return this.pinch;
        const { drag } = this;
        this.#pans = typeof drag === 'function' ? drag(event) : drag && event.button < 2;
        return this.#pans || (this.pinch && event.pointerType === 'touch');
      },
      takes: (_from, _to, other) => this.#pans || other !== undefined,
      move: (from, to, other) => {
        if (other) this.#pinch(from, to, other);
        else if (this.#pans) this.#zoom(from, to, 1);
      },
      release: (velocity) => {
        if (this.inertia && this.#pans) this.#glide.start(velocity);
      },
    });
  }

  /** Whether the point is in its camera's view, and in no smaller view that is drawn over that. */
  #covers({ x, y }: Point): boolean {
    const top = this.#renderer.$views().find(({ camera }) => {
      const counts = camera === this.camera || (camera.viewport && !camera.target);
      return counts && isInside(camera.$area(), x, y);
    });
    return top?.camera === this.camera;
  }

  readonly #onWheel = (event: NodeEvent): void => {
    if (!this.#covers(event)) return;
    this.#glide.stop();
    const { deltaX, deltaY, shiftKey } = event;
    if (event.ctrlKey || event.metaKey) {
      const step = Math.max(-MAX_PINCH_STEP, Math.min(-deltaY * PINCH_RATE, MAX_PINCH_STEP));
      if (this.pinch) this.#zoom(event, event, Math.exp(step));
    } else if (this.wheel === 'zoom' && Math.abs(deltaY) >= Math.abs(deltaX)) {
      this.#zoom(event, event, Math.exp(-deltaY * WHEEL_RATE));
    } else if (shiftKey && deltaX === 0) {
      this.#panBy(-deltaY, 0);
    } else {
      this.#panBy(-deltaX, -deltaY);
    }
  };

  #pinch(from: Point, to: Point, other: Point): void {
    const spread = ({ x, y }: Point): number => Math.max(1, Math.hypot(x - other.x, y - other.y));
    const middle = ({ x, y }: Point): Point => ({ x: (x + other.x) / 2, y: (y + other.y) / 2 });
    this.#zoom(middle(from), middle(to), spread(to) / spread(from));
  }

  #panBy(x: number, y: number): boolean {
    if (!this.camera.$screen) return false;
    const area = this.camera.$area();
    const from = { x: area.x + area.width / 2, y: area.y + area.height / 2 };
    return this.#zoom(from, { x: from.x + x, y: from.y + y }, 1);
  }

  /** What was at one point of the canvas goes to another. */
  #zoom(from: Point, to: Point, factor: number): boolean {
    const { camera } = this;
    return this.#change(() => {
      const world = camera.screenToWorld(from);
      camera.zoom = this.#allowed(camera.zoom * factor);
      camera.$bring(world, to);
    });
  }

  #allowed(zoom: number): number {
    return Math.max(this.minZoom, Math.min(zoom, this.maxZoom));
  }

  /** Returns whether the camera has moved. */
  #change(action: () => void): boolean {
    const { camera } = this;
    const { x, y, zoom, rotation } = camera;
    action();
    if (this.#life.signal.aborted || !camera.$screen) return false;
    camera.zoom = this.#allowed(camera.zoom);
    const { least, most } = this.#limits;
    this.#limits.measure(camera);
    camera.x = Math.max(least[0]!, Math.min(camera.x, most[0]!));
    camera.y = Math.max(least[1]!, Math.min(camera.y, most[1]!));
    if (x === camera.x && y === camera.y && zoom === camera.zoom && rotation === camera.rotation)
      return false;
    this.#changes.call(undefined);
    this.#renderer.$reportErrors();
    return true;
  }
}
