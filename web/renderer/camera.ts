import { checkFinite, checkMask, checkOptions, checkPositive, invalid } from '../checks.js';
import { type Color, parseColor } from '../color.js';
import { QuadrilleError } from '../errors.js';
import { liveRect } from '../live-rect.js';
import { DEFAULT_STAGES, cameraStage } from '../materials/stages.js';
import { RenderTexture } from '../nodes/render-texture.js';
import { checkAlive } from '../scene/columns.js';
import { type Bounds, checkPoint, Node, type Point } from '../scene/node.js';
import type { Size } from '../textures/images.js';

/** `x` and `y` are 0 if left out. */
export type ViewportOptions = Partial<Point> & Pick<Bounds, 'width' | 'height'>;

export interface CameraProperties {
  x?: number;
  y?: number;
  zoom?: number;
  rotation?: number;
  depth?: number;
  cullingMask?: number;
  viewport?: ViewportOptions | null;
  background?: Color | null;
  target?: RenderTexture | null;
  stages?: readonly string[];
}

const PROPERTIES = [
  'x',
  'y',
  'zoom',
  'rotation',
  'depth',
  'cullingMask',
  'viewport',
  'background',
  'target',
  'stages',
];

// The fields of src/scene/camera.h, in order.
const [X, Y, ZOOM, ROTATION, DEPTH, MASK, VIEWPORT, BACKGROUND, TARGET, STAGES] = [
  0, 1, 2, 3, 4, 5, 6, 10, 11, 12,
];
const MAX_STAGES = 8;
// A handle that no node has.
const DESTROYED = 0x3fffffff;

/** A node has an x and a y too, but they are from its parent. */
function inWorld(point: Point | number, y: number | undefined): Point {
  return point instanceof Node ? point.toGlobal(0, 0) : checkPoint(point, y);
}

/**
 * A view of the scene. Every renderer has one, and `renderer.addCamera` adds more.
 *
 * @example
 * const viewport = { x: 10, y: 10, width: 200, height: 150 };
 * renderer.addCamera(new Camera({ viewport, zoom: 0.1, depth: 1, background: '#000' }));
 */
export class Camera {
  /** @internal */
  readonly $data = new Float64Array(STAGES + MAX_STAGES);
  /** @internal Its renderer. */
  $screen: Size | null = null;
  #viewport: Bounds | null = null;
  #background: Color | null = null;
  #target: RenderTexture | null = null;
  #stages = DEFAULT_STAGES;

  constructor(properties?: CameraProperties) {
    this.$data.set([
      0,
      0,
      1,
      0,
      0,
      0xffffffff,
      0,
      0,
      NaN,
      NaN,
      0,
      0,
      ...DEFAULT_STAGES.map(cameraStage),
    ]);
    const given = Object.entries(checkOptions(properties, 'new Camera()', PROPERTIES));
    Object.assign(this, Object.fromEntries(given.filter(([, value]) => value !== undefined)));
  }

  /** With `y`, the world point at the viewport's top left when `zoom` is 1 and `rotation` 0. */
  get x(): number {
    return this.$data[X]!;
  }
  set x(value: number) {
    this.$data[X] = checkFinite(value, 'x');
  }

  get y(): number {
    return this.$data[Y]!;
  }
  set y(value: number) {
    this.$data[Y] = checkFinite(value, 'y');
  }

  /** About the middle of the viewport. Above 1 enlarges. */
  get zoom(): number {
    return this.$data[ZOOM]!;
  }
  set zoom(value: number) {
    this.$data[ZOOM] = checkPositive(value, 'zoom', 1e9);
  }

  /** Radians by which the camera turns clockwise, so that the world seems to turn the other way. */
  get rotation(): number {
    return this.$data[ROTATION]!;
  }
  set rotation(value: number) {
    this.$data[ROTATION] = checkFinite(value, 'rotation');
  }

  /** Cameras draw from the lowest depth up, and ties in the order added. */
  get depth(): number {
    return this.$data[DEPTH]!;
  }
  set depth(value: number) {
    this.$data[DEPTH] = checkFinite(value, 'depth');
  }

  /** It draws the nodes whose `cullingMask` shares a bit with this. By default, every bit. */
  get cullingMask(): number {
    return this.$data[MASK]!;
  }
  set cullingMask(value: number) {
    this.$data[MASK] = checkMask(value) >>> 0;
  }

  /**
   * Its part of the canvas or target, in CSS pixels. Its fields can be set. `null` is the whole.
   */
  get viewport(): Bounds | null {
    return this.#viewport;
  }
  set viewport(value: ViewportOptions | null) {
    const write = (rect: Bounds | null): void =>
      this.$data.set(rect ? [rect.x, rect.y, rect.width, rect.height] : [0, 0, NaN, NaN], VIEWPORT);
    const changed = (values: Bounds, live: Bounds): void => {
      if (live === this.#viewport) write(values);
    };
    this.#viewport = value === null ? null : liveRect(value, 'viewport', { x: 0, y: 0 }, changed);
    write(this.#viewport);
  }

  /** A colour laid over the viewport before the scene is drawn there. */
  get background(): Color | null {
    return this.#background;
  }
  set background(value: Color | null) {
    this.$data[BACKGROUND] = value === null ? 0 : parseColor(value, 'background') >>> 0;
    this.#background = value;
  }

  /** Where it draws. `null` is the canvas. */
  get target(): RenderTexture | null {
    return this.#target;
  }
  set target(value: RenderTexture | null) {
    if (value !== null && !(value instanceof RenderTexture)) {
      throw invalid('target', 'null or a RenderTexture (the node, not its texture)', value);
    }
    if (value) checkAlive(value);
    this.#target = value;
  }

  /** The stages that it draws, in order. Each draws the passes that name it. */
  get stages(): readonly string[] {
    return this.#stages;
  }
  set stages(value: readonly string[]) {
    const names: unknown = value;
    if (!Array.isArray(names) || names.length > MAX_STAGES) {
      throw invalid('stages', `an array of at most ${MAX_STAGES} names`, value);
    }
    const numbers = Array.from(names, cameraStage);
    this.$data.fill(0, STAGES).set(numbers, STAGES);
    this.#stages = Object.freeze([...value]);
  }

  /** Puts a point of the world in the middle of the viewport. */
  centerOn(point: Point): void;
  centerOn(x: number, y: number): void;
  centerOn(point: Point | number, y?: number): void {
    const centre = inWorld(point, y);
    const { width, height } = this.#area();
    this.x = centre.x - width / 2;
    this.y = centre.y - height / 2;
  }

  /** Where a point of the world appears on the canvas or target, in CSS pixels. */
  worldToScreen(point: Point): Point;
  worldToScreen(x: number, y: number): Point;
  worldToScreen(point: Point | number, y?: number): Point {
    return this.#convert(inWorld(point, y), this, this.#area(), -this.rotation, this.zoom);
  }

  /** The point of the world that appears at a point of the canvas or target. */
  screenToWorld(point: Point): Point;
  screenToWorld(x: number, y: number): Point;
  screenToWorld(point: Point | number, y?: number): Point {
    return this.#convert(checkPoint(point, y), this.#area(), this, this.rotation, 1 / this.zoom);
  }

  /** @internal Brings `$data` up to date, and returns it. */
  $read(): Float64Array {
    this.$data[TARGET] = this.#target ? this.#target.$id || DESTROYED : 0;
    return this.$data;
  }

  /** `from` and `to` are the viewport's top left in the two spaces. */
  #convert(point: Point, from: Point, to: Point, angle: number, scale: number): Point {
    const { width, height } = this.#area();
    const [x, y] = [point.x - from.x - width / 2, point.y - from.y - height / 2];
    const [cos, sin] = [Math.cos(angle) * scale, Math.sin(angle) * scale];
    return { x: to.x + width / 2 + x * cos - y * sin, y: to.y + height / 2 + x * sin + y * cos };
  }

  #area(): Bounds {
    if (this.#viewport) return this.#viewport;
    const whole = this.#target ?? this.$screen;
    if (whole) return { x: 0, y: 0, width: whole.width, height: whole.height };
    const message =
      'The camera has no size yet. Give it a viewport, or add it to a renderer first.';
    throw new QuadrilleError('INVALID_VALUE', message);
  }
}
