import { CAMERA, MAX_STAGES } from '../../generated/constants.js';
import {
  checkBoolean,
  checkFinite,
  checkMask,
  checkOptions,
  checkPositive,
  checkRange,
  invalid,
} from '../checks.js';
import { type Color, parseColor } from '../color.js';
import { QuadrilleError } from '../errors.js';
import { liveRect } from '../live-rect.js';
import { cameraStage, DEFAULT_STAGES } from '../materials/stages.js';
import { type Bounds, checkBounds, checkPoint, type Point, type Point3D } from '../points.js';
import { cornersOf } from '../polygons.js';
import { checkAlive } from '../scene/columns.js';
import { Node } from '../scene/node.js';
import type { Size } from '../textures/images.js';
import { heap, result, wasm } from '../wasm/runtime.js';
import { Follower, type FollowOptions } from './follower.js';

/** `x` and `y` are 0 if left out. */
export type ViewportOptions = Partial<Point> & Pick<Bounds, 'width' | 'height'>;

/** A kind that cameras can draw into adds its class here, by declaration merging. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface CameraTargets {}

/** What a camera can draw into in place of the canvas: a RenderTexture. */
export type CameraTarget = CameraTargets[keyof CameraTargets];

/** Room at the sides of a view, such as that which a panel covers. Each is 0 if left out. */
export interface Margins {
  /** In the canvas's units. */
  left?: number;
  /** In the canvas's units. */
  top?: number;
  /** In the canvas's units. */
  right?: number;
  /** In the canvas's units. */
  bottom?: number;
}

/** How `camera.fit` frames its rectangle. */
export interface FitOptions {
  /** The least room to leave on each side, in the canvas's units. 0 by default. */
  padding?: number | Margins;
  /** It zooms in no further than this, however small the rectangle is. */
  maxZoom?: number;
}

/** Options for `new Camera()`. Each sets the property of the same name. */
export interface CameraProperties {
  x?: number;
  y?: number;
  zoom?: number;
  rotation?: number;
  depth?: number;
  cullingMask?: number;
  viewport?: ViewportOptions | null;
  background?: Color | null;
  target?: CameraTarget | null;
  stages?: readonly string[];
  z?: number | null;
  fov?: number;
  near?: number | null;
  far?: number | null;
  orthographic?: boolean;
  /** A world point to stay aimed at, as for `camera.lookAt()`. */
  lookAt?: Point3D | null;
}

/** @internal A renderer, as far as its cameras are concerned. */
export interface Screen extends Size {
  readonly visibleBounds: Readonly<Bounds>;
  readonly roundPixels: boolean;
  readonly resolution: number;
}

/** @internal */
export const USUAL_FOV = Math.PI / 4;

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
  'z',
  'fov',
  'near',
  'far',
  'orthographic',
  'lookAt',
];

// A handle that no node has.
const DESTROYED = 0x3fffffff;

/** A node has an x and a y too, but they are from its parent. */
function inWorld(point: Point3D | number, y?: number, z = 0): Point3D {
  if (point instanceof Node) return point.toGlobal(point.pivotX, point.pivotY);
  return { ...checkPoint(point, y), z: checkFinite((point as Point3D).z ?? z, "The point's z") };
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
  readonly $data = new Float64Array(CAMERA.stages + MAX_STAGES);
  /** @internal Its renderer. */
  $screen: Screen | null = null;
  /** @internal */
  $follower: Follower | null = null;
  #viewport: Bounds | null = null;
  #background: Color | null = null;
  #target: CameraTarget | null = null;
  #stages = DEFAULT_STAGES;

  constructor(properties?: CameraProperties) {
    this.$data.fill(NaN, CAMERA.viewport + 2, CAMERA.stages).fill(0, CAMERA.background, CAMERA.z);
    const { lookAt, ...rest } = checkOptions(properties, 'new Camera()', PROPERTIES);
    const given = Object.entries(rest).filter(([, value]) => value !== undefined);
    const usual = {
      zoom: 1,
      cullingMask: 0xffffffff,
      stages: DEFAULT_STAGES,
      fov: USUAL_FOV,
      orthographic: false,
    };
    Object.assign(this, usual, Object.fromEntries(given));
    if (lookAt) this.lookAt(lookAt);
  }

  /** The world x at the viewport's left edge, when `zoom` is 1 and `rotation` is 0. */
  get x(): number {
    return this.$data[CAMERA.x]!;
  }
  set x(value: number) {
    this.$data[CAMERA.x] = checkFinite(value, 'x');
  }

  /** The world y at the viewport's top edge, when `zoom` is 1 and `rotation` is 0. */
  get y(): number {
    return this.$data[CAMERA.y]!;
  }
  set y(value: number) {
    this.$data[CAMERA.y] = checkFinite(value, 'y');
  }

  /** The magnification, about the centre of the viewport. 1 by default. */
  get zoom(): number {
    return this.$data[CAMERA.zoom]!;
  }
  set zoom(value: number) {
    this.$data[CAMERA.zoom] = checkPositive(value, 'zoom', 1e9);
  }

  /** Radians by which the camera turns clockwise, so that the world seems to turn the other way. */
  get rotation(): number {
    return this.$data[CAMERA.rotation]!;
  }
  set rotation(value: number) {
    this.$data[CAMERA.rotation] = checkFinite(value, 'rotation');
  }

  /** Cameras draw from the lowest depth up, and ties in the order added. */
  get depth(): number {
    return this.$data[CAMERA.depth]!;
  }
  set depth(value: number) {
    this.$data[CAMERA.depth] = checkFinite(value, 'depth');
  }

  /** It draws the nodes whose `cullingMask` shares a bit with this. By default, every bit. */
  get cullingMask(): number {
    return this.$data[CAMERA.mask]!;
  }
  set cullingMask(value: number) {
    this.$data[CAMERA.mask] = checkMask(value) >>> 0;
  }

  /**
   * The camera's part of the canvas or target, in the units of `renderer.width`. Its fields can be
   * set. `null`, the default, is all of it.
   */
  get viewport(): Bounds | null {
    return this.#viewport;
  }
  set viewport(value: ViewportOptions | null) {
    const write = (rect: Bounds | null): void =>
      this.$data.set(
        rect ? [rect.x, rect.y, rect.width, rect.height] : [0, 0, NaN, NaN],
        CAMERA.viewport,
      );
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
    this.$data[CAMERA.background] = value === null ? 0 : parseColor(value, 'background') >>> 0;
    this.#background = value;
  }

  /** A RenderTexture to draw into, or `null` for the canvas. */
  get target(): CameraTarget | null {
    return this.#target;
  }
  set target(value: CameraTarget | null) {
    if (value !== null && !(value instanceof Node && value.$isOffscreen)) {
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
    this.$data.fill(0, CAMERA.stages).set(numbers, CAMERA.stages);
    this.#stages = Object.freeze([...value]);
  }

  /** The z of the eye. `null`, the default, shows the plane z = 0 pixel for pixel. */
  get z(): number | null {
    return this.#readOptional(CAMERA.z);
  }
  set z(value: number | null) {
    this.$data[CAMERA.z] = value === null ? NaN : checkFinite(value, 'z');
  }

  /** The vertical field of view in radians, at zoom 1. π / 4 by default. */
  get fov(): number {
    return this.$data[CAMERA.fov]!;
  }
  set fov(value: number) {
    this.$data[CAMERA.fov] = checkPositive(value, 'fov, in radians,', 3.1);
  }

  /** 3D meshes nearer to the eye than this are clipped. `null` chooses a distance. */
  get near(): number | null {
    return this.#readOptional(CAMERA.near);
  }
  set near(value: number | null) {
    this.$data[CAMERA.near] = value === null ? NaN : checkPositive(value, 'near', this.far ?? 1e9);
  }

  /** 3D meshes further from the eye than this are clipped. `null` chooses a distance. */
  get far(): number | null {
    return this.#readOptional(CAMERA.far);
  }
  set far(value: number | null) {
    this.$data[CAMERA.far] = value === null ? NaN : checkRange(value, 'far', this.near ?? 0, 1e9);
  }

  /** True keeps things the same size at any distance. */
  get orthographic(): boolean {
    return this.$data[CAMERA.orthographic] === 1;
  }
  set orthographic(value: boolean) {
    this.$data[CAMERA.orthographic] = Number(checkBoolean(value, 'orthographic'));
  }

  /** It keeps looking at this point of the world as it moves. With `null` it looks along z again. */
  lookAt(point: Point3D | null): void;
  lookAt(x: number, y: number, z?: number): void;
  lookAt(point: Point3D | number | null, y?: number, z?: number): void {
    const aim = point === null ? { x: NaN, y: NaN } : inWorld(point, y, z);
    this.$data[CAMERA.aim] = aim.x;
    this.$data[CAMERA.aim + 1] = aim.y;
    this.$data[CAMERA.aim + 2] = aim.z ?? 0;
  }

  /** Puts a point of the world in the middle of the viewport. */
  centerOn(point: Point): void;
  centerOn(x: number, y: number): void;
  centerOn(point: Point | number, y?: number): void {
    const centre = inWorld(point, y);
    const { width, height } = this.$area();
    this.x = centre.x - width / 2;
    this.y = centre.y - height / 2;
  }

  /** Multiplies `zoom`, and moves so that a point of the canvas still shows the same place. */
  zoomAt(x: number, y: number, factor: number): void {
    checkFinite(x, "zoomAt(x, y, factor)'s x");
    const zoom = this.zoom * checkPositive(factor, 'The factor', 1e9);
    const before = this.screenToWorld(x, y);
    this.zoom = zoom;
    this.$bring(before, { x, y });
  }

  /**
   * Centres on a rectangle of the world, or on a node's bounds, and zooms until that just fits.
   *
   * @example
   * renderer.camera.fit(board.getBounds(), { padding: 24, maxZoom: 2 });
   */
  fit(bounds: ViewportOptions | Node, options?: FitOptions): void {
    const { padding = 0, maxZoom = 1e9 } = checkOptions(options, 'fit()', ['padding', 'maxZoom']);
    const given = bounds instanceof Node ? bounds.getBounds() : bounds;
    const { x, y, width, height } = checkBounds(given, 'The bounds');
    const seen = this.#seenArea();
    const side = (key: keyof Margins): number =>
      checkRange(typeof padding === 'object' ? (padding[key] ?? 0) : padding, 'padding', 0, 1e9);
    if (typeof padding === 'object')
      checkOptions(padding, 'padding', ['left', 'top', 'right', 'bottom']);
    const [left, top, right, bottom] = [side('left'), side('top'), side('right'), side('bottom')];
    const [cos, sin] = [Math.abs(Math.cos(this.rotation)), Math.abs(Math.sin(this.rotation))];
    const across = Math.max(seen.width - left - right, 1) / (width * cos + height * sin);
    const down = Math.max(seen.height - top - bottom, 1) / (height * cos + width * sin);
    checkPositive(maxZoom, 'maxZoom', 1e9);
    const room = Math.min(across, down) / (bounds instanceof Node ? this.#enlargement(bounds) : 1);
    // A point fits at any zoom.
    if (width + height > 0) this.zoom = Math.min(room, maxZoom);
    const middle = { x: x + width / 2, y: y + height / 2 };
    this.centerOn(middle);
    if (left === right && top === bottom) return;
    const [dx, dy] = [seen.width + left - right, seen.height + top - bottom];
    this.$bring(middle, { x: seen.x + dx / 2, y: seen.y + dy / 2 });
  }

  /** The upright box around all that it shows of the world's plane. NaN if it sees the horizon. */
  get visibleBounds(): Bounds {
    const corners = cornersOf(this.#seenArea()).map((corner) => this.screenToWorld(corner));
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  }

  /**
   * Keeps a node in the middle of the viewport, until it is destroyed or this is called with `null`.
   *
   * @example
   * renderer.camera.follow(hero, { smoothing: 0.15, bounds: map });
   */
  follow(node: Node | null, options?: FollowOptions): void {
    if (node !== null && !(node instanceof Node)) throw invalid('The node', 'a Node or null', node);
    if (node) checkAlive(node);
    // It glides only from a node that is still there, and so not across a new level.
    const jumps = this.$follower?.node.destroyed ?? true;
    this.$follower = node && new Follower(this, node, options, jumps);
    this.$follower?.step(0);
  }

  /**
   * Where a world point appears on the canvas or target, in the units of `renderer.width`. It is
   * NaN for a point behind the eye.
   */
  worldToScreen(point: Point3D): Point;
  worldToScreen(x: number, y: number, z?: number): Point;
  worldToScreen(point: Point3D | number, y?: number, z?: number): Point {
    const world = inWorld(point, y, z);
    return (
      this.#throughLens(world, wasm.worldToScreen) ??
      this.#convert(world, this, this.$area(), -this.rotation, this.zoom)
    );
  }

  /** The point of the plane z = 0 that appears at a point of the canvas or target. NaN for none. */
  screenToWorld(point: Point): Point;
  screenToWorld(x: number, y: number): Point;
  screenToWorld(point: Point | number, y?: number): Point {
    const screen = checkPoint(point, y);
    return (
      this.#throughLens(screen, () => wasm.screenToPlane(0)) ??
      this.#convert(screen, this.$area(), this, this.rotation, 1 / this.zoom)
    );
  }

  /** @internal Moves it so that a point of the world is at a point of the canvas, if both exist. */
  $bring(world: Point, screen: Point): void {
    const now = this.screenToWorld(screen);
    const [x, y] = [world.x - now.x, world.y - now.y];
    if (Number.isNaN(x + y)) return;
    this.x += x;
    this.y += y;
  }

  /** @internal Brings `$data` up to date, and returns it. */
  $read(): Float64Array {
    this.$data[CAMERA.target] = this.#target ? this.#target.$id || DESTROYED : 0;
    return this.$data;
  }

  /** @internal Leaves a Question of bindings/views.cpp for the next call. */
  $ask(x: number, y: number, z = 0): void {
    const { width, height } = this.$area();
    const { length } = this.$data;
    const at = wasm.scratchAddress(2 * (length + 5)) >> 3;
    heap.f64.set(this.$data, at);
    heap.f64.set([width, height, x, y, z], at + length);
  }

  /** @internal Leaves as results where a point of the screen is in the node's space. */
  $findIn(node: Node, x: number, y: number): void {
    this.$ask(x, y);
    wasm.screenToPlane(node.$id);
  }

  /** @internal Whether its background hides the cameras below it. */
  $isOpaque(): boolean {
    return this.$data[CAMERA.background]! >= 0xff000000;
  }

  /** How much larger perspective makes the nearest part of a node. One that is past the eye cannot fit. */
  #enlargement(node: Node): number {
    if (this.orthographic) return 1;
    const distance = this.$area().height / 2 / Math.tan(this.fov / 2);
    const gap = distance - wasm.measureInk(node.$id);
    return gap > 0 ? distance / gap : 1;
  }

  /** Its area, less what a `design` crops away. */
  #seenArea(): Bounds {
    return (!this.#viewport && !this.#target && this.$screen?.visibleBounds) || this.$area();
  }

  #readOptional(field: number): number | null {
    return Number.isNaN(this.$data[field]) ? null : this.$data[field]!;
  }

  /** Null if depth plays no part, and doubles can give the exact answer. */
  #throughLens({ x, y, z = 0 }: Point3D, convert: () => void): Point | null {
    if (z === 0 && this.z === null && this.#readOptional(CAMERA.aim) === null) return null;
    this.$ask(x, y, z);
    convert();
    return { x: result(0), y: result(1) };
  }

  /** `from` and `to` are the viewport's top left in the two spaces. */
  #convert(point: Point, from: Point, to: Point, angle: number, scale: number): Point {
    const { width, height } = this.$area();
    const [x, y] = [point.x - from.x - width / 2, point.y - from.y - height / 2];
    const [cos, sin] = [Math.cos(angle) * scale, Math.sin(angle) * scale];
    return { x: to.x + width / 2 + x * cos - y * sin, y: to.y + height / 2 + x * sin + y * cos };
  }

  /** @internal */
  $area(): Bounds {
    if (this.#viewport) return this.#viewport;
    const whole = this.#target ?? this.$screen;
    if (whole) return { x: 0, y: 0, width: whole.width, height: whole.height };
    const message =
      'The camera has no size yet. Give it a viewport, or add it to a renderer first.';
    throw new QuadrilleError('INVALID_VALUE', message);
  }
}
