import { BLEND_MODE_NAMES, MAX_NODES, MAX_TIME_SCALE } from '../../generated/constants.js';
import {
  checkBoolean,
  checkEased,
  checkFinite,
  checkMask,
  checkOptions,
  checkText,
  invalid,
} from '../checks.js';
import { type Color, formatColor, parseColor } from '../color.js';
import { QuadrilleError } from '../errors.js';
import { type Filter, filtersOf, setFilters } from '../filters/filter-list.js';
import { capturePointer, captures } from '../input/captures.js';
import type { NodeEvent } from '../input/node-event.js';
import {
  type AccessibleState,
  checkState,
  focus,
  inputOf,
  setInput,
  type NodeLink,
} from '../input/node-input.js';
import { type BlendMode, checkBlendMode } from '../materials/blend-mode.js';
import type { ClipShape } from '../picking/clip-shape.js';
import { checkHitArea, type HitArea } from '../picking/hit-area.js';
import { type Bounds, checkPoint, type Point, type Point3D } from '../points.js';
import { checkNotDrawing } from '../wasm/drawing.js';
import { column, flag, heap, requireWasm, result, wasm } from '../wasm/runtime.js';
import { assign } from './assign.js';
import { type ChildList, NO_CHILDREN } from './child-list.js';
import {
  checkAlive,
  describe,
  isGone,
  locate,
  markDirty,
  readByte,
  readNumber,
  readOptional,
  readWord,
  writeByte,
  writeNumber,
  writeOptional,
  writeWord,
} from './columns.js';
import { runUpdates } from './deferred.js';
import { addFrameCallback } from './frame-callbacks.js';
import { isolationOf, type MaskMode, setBlend, setIsolation } from './isolation.js';
import { checkFields, refuseForeignNames, refuseForeignPoints } from './misuse.js';
import { listen, type ListenOptions, type NodeEventType, unlisten } from './node-events.js';
import { NODE_PROPERTIES, type NodeProperties } from './node-properties.js';
import { watch } from './orphans.js';
import { clocks, depths, pivots } from './rare-columns.js';
import { noteTreeEdit } from './siblings.js';
import { attach, attachAt, destroyTree, detach, findChild } from './tree.js';

const DEGREE = Math.PI / 180;

/** @internal */
export function tooManyNodes(): QuadrilleError {
  return new QuadrilleError(
    'TOO_MANY_NODES',
    `A page can have ${MAX_NODES} nodes. Destroy those that are no longer needed.`,
  );
}

/** @internal */
export function createNodeId(): number {
  const id = wasm.createNode();
  if (id === 0) throw tooManyNodes();
  return id;
}

function checkOneChild(child: unknown, another: unknown): void {
  if (!(child instanceof Node)) throw invalid('The child', 'a Node', child);
  if (another instanceof Node) {
    throw new QuadrilleError('INVALID_VALUE', 'Add and remove children one call at a time.');
  }
}

function measure(node: Node, inWorld: boolean): Bounds {
  checkAlive(node);
  runUpdates();
  wasm.measureBounds(node.$id, inWorld);
  return { x: result(0), y: result(1), width: result(2), height: result(3) };
}

/**
 * A place in the scene. It draws nothing itself; its transform, opacity and tint pass down to its
 * children.
 *
 * @example
 * const ship = renderer.scene.addChild(new Node({ x: 200, y: 100 }));
 * ship.addChild(new Sprite({ texture: hull, anchor: 0.5 }));
 */
export class Node {
  // Internal names begin with $, so that a subclass's fields cannot clash with them.
  /** @internal Zero once destroyed. */
  $id = 0;
  /** @internal Its index in the views of doubles, words and half words, before a column is added. */
  $double = 0;
  /** @internal */
  $word = 0;
  /** @internal */
  $half = 0;
  /** @internal */
  $parent: Node | null = null;
  /** @internal */
  $previous: Node | null = null;
  /** @internal */
  $next: Node | null = null;
  /** @internal */
  $children: ChildList | null = null;
  /** @internal */
  $name = '';

  static {
    refuseForeignNames(this.prototype, [
      ...['alpha', 'zIndex', 'eventMode', 'interactiveChildren', 'onRender', 'renderable'],
      ...['sortableChildren', 'cacheAsBitmap', 'filterArea', 'roundPixels'],
    ]);
    refuseForeignPoints(this.prototype, ['position', 'pivot', 'skew']);
  }

  constructor(properties?: NodeProperties) {
    requireWasm('A node constructor');
    checkNotDrawing('make a node');
    locate(this, createNodeId());
    watch(this);
    this.$assign(properties, 'new Node()', NODE_PROPERTIES);
  }

  /**
   * @internal Sets a constructor's properties, and frees the node if one is refused. Those that
   * must be set `together` go to `setTogether` first.
   */
  $assign(
    properties: object | undefined,
    owner: string,
    known: readonly string[],
    together?: readonly string[],
    setTogether?: (values: object) => void,
  ): void {
    if (properties === undefined) return;
    try {
      if (together) {
        const values = checkOptions(properties as Record<string, unknown>, owner, known);
        setTogether!(Object.fromEntries(together.map((key) => [key, values[key]])));
      }
      assign(this, properties, owner, known, together);
    } catch (error) {
      destroyTree(this, Node.prototype);
      throw error;
    }
  }

  /** @internal Frees whatever else the node owns, once it has been destroyed. */
  $release(): void {}

  /** @internal The shape to which it clips its descendants, if it does. */
  get $clip(): ClipShape | null {
    return null;
  }

  /** @internal Whether it is of a class that draws something itself. */
  get $draws(): boolean {
    return false;
  }

  /** @internal Called when its blend mode, or whether it is isolated, may have changed. */
  $reblend(): void {}

  /** @internal True if its descendants are drawn into a texture, and not on the screen. */
  get $isOffscreen(): boolean {
    return false;
  }

  /** @internal The RenderTexture that it shows, if pointers can reach through to that. */
  get $window(): Node | null {
    return null;
  }

  /** @internal From a point of its own space to one of `$window`. */
  $intoWindow?(x: number, y: number): Point;

  /** @internal The ids of the nodes that exist only in wasm, and draw for this one. */
  $hiddenNodes(): number[] {
    return [];
  }

  /** @internal Whether the next two could find any. */
  get $hasLinks(): boolean {
    return false;
  }

  /** @internal Those that it shows now. */
  $links?(): NodeLink[];

  /** @internal At a point of its own space. */
  $isLinkAt?(x: number, y: number): boolean;

  /** @internal Brings into view these points of the world, around what has gained the focus. */
  $reveal?(outline: Point[]): void;

  /** @internal In its own space, what a camera stays inside in place of its bounds. */
  $area?(): Bounds;

  /** @internal What a pick gives for it: itself, unless it is a part such as a scrollbar. */
  get $whole(): Node {
    return this;
  }

  /** @internal The names of its events, besides those of input. */
  $ownEvents(): readonly string[] {
    return [];
  }

  /** @internal Called when one of its own events gains a listener. */
  $reportEvents(): void {}

  /** @internal False if a listener has started it again since it ended, which takes back `'complete'`. */
  $isOver?(): boolean;

  /** @internal Called once time has passed, if its kind asks for that in wasm. */
  $tick?(): void;

  /** Pixels to the right of the parent's position. */
  get x(): number {
    return readNumber(this, column.x);
  }
  set x(value: number) {
    writeNumber(this, column.x, flag.position, value, 'x');
  }

  /** Pixels below the parent's position. */
  get y(): number {
    return readNumber(this, column.y);
  }
  set y(value: number) {
    writeNumber(this, column.y, flag.position, value, 'y');
  }

  /** Pixels further into the screen than the parent's position. */
  get z(): number {
    return depths.read(this, 0);
  }
  set z(value: number) {
    depths.write(this, 0, value, 'z');
  }

  /** Radians about the x axis. Positive tips the bottom edge away. */
  get rotationX(): number {
    return depths.read(this, 1);
  }
  set rotationX(value: number) {
    depths.write(this, 1, value, 'rotationX');
  }

  /** Radians about the y axis. Positive brings the right edge nearer. */
  get rotationY(): number {
    return depths.read(this, 2);
  }
  set rotationY(value: number) {
    depths.write(this, 2, value, 'rotationY');
  }

  /** Radians, clockwise. */
  get rotation(): number {
    return readNumber(this, column.rotation);
  }
  set rotation(value: number) {
    writeNumber(this, column.rotation, flag.turn, value, 'rotation');
  }

  /** `rotation` in degrees. */
  get angle(): number {
    // Rounding undoes the error of the trip through radians, so 30 reads back as 30.
    return Math.round((this.rotation / DEGREE) * 1e10) / 1e10;
  }
  set angle(value: number) {
    this.rotation = checkFinite(value, 'angle') * DEGREE;
  }

  /** Sets `scaleX`, `scaleY` and `scaleZ` together, and reads as `scaleX`. */
  get scale(): number {
    return this.scaleX;
  }
  set scale(value: number) {
    writeNumber(this, column.scaleX, flag.basis, value, 'scale');
    writeNumber(this, column.scaleY, flag.basis, value, 'scale');
    if (this.$id !== 0) heap.f32[this.$word + column.scaleZ] = value;
  }

  /** The horizontal scale. 1 by default. A negative scale mirrors. */
  get scaleX(): number {
    return readNumber(this, column.scaleX);
  }
  set scaleX(value: number) {
    writeNumber(this, column.scaleX, flag.basis, value, 'scaleX');
  }

  /** The vertical scale. 1 by default. A negative scale mirrors. */
  get scaleY(): number {
    return readNumber(this, column.scaleY);
  }
  set scaleY(value: number) {
    writeNumber(this, column.scaleY, flag.basis, value, 'scaleY');
  }

  /** The scale in depth. 1 by default. It is stored as a 32-bit float. */
  get scaleZ(): number {
    const { scaleX } = this;
    const kept = heap.f32[this.$word + column.scaleZ]!;
    return kept === Math.fround(scaleX) ? scaleX : kept;
  }
  set scaleZ(value: number) {
    if (isGone(this)) return;
    heap.f32[this.$word + column.scaleZ] = checkFinite(value, 'scaleZ');
    markDirty(this, flag.basis);
  }

  /** Radians by which the y axis leans to the right. */
  get skewX(): number {
    return readNumber(this, column.skewX);
  }
  set skewX(value: number) {
    writeNumber(this, column.skewX, flag.basis, value, 'skewX');
  }

  /** Radians by which the x axis leans down. */
  get skewY(): number {
    return readNumber(this, column.skewY);
  }
  set skewY(value: number) {
    writeNumber(this, column.skewY, flag.basis, value, 'skewY');
  }

  /**
   * The x, in the node's own space, that is placed at `x`. The node rotates and scales about it.
   */
  get pivotX(): number {
    return pivots.read(this, 0);
  }
  set pivotX(value: number) {
    pivots.write(this, 0, value, 'pivotX');
  }

  /**
   * The y, in the node's own space, that is placed at `y`. The node rotates and scales about it.
   */
  get pivotY(): number {
    return pivots.read(this, 1);
  }
  set pivotY(value: number) {
    pivots.write(this, 1, value, 'pivotY');
  }

  /** How fast time passes for it and its descendants, multiplied by the parent's. 0 pauses them. */
  get timeScale(): number {
    return clocks.read(this, 0);
  }
  set timeScale(value: number) {
    const scale = checkEased(value, 'timeScale', 0, MAX_TIME_SCALE);
    if (scale === this.timeScale) return;
    clocks.write(this, 0, scale, 'timeScale');
    noteTreeEdit();
  }

  /** 0 to 1, multiplied by the parent's. A value outside that range draws as the nearer end. */
  get opacity(): number {
    return readNumber(this, column.opacity);
  }
  set opacity(value: number) {
    writeNumber(this, column.opacity, flag.color, value, 'opacity');
  }

  /**
   * A colour that multiplies the node and its descendants. White by default. It reads back as
   * `0xRRGGBB`, or as `'#rrggbbaa'` if it has alpha.
   */
  get tint(): Color {
    return formatColor(readWord(this, column.tint));
  }
  set tint(value: Color) {
    writeWord(this, column.tint, flag.color, parseColor(value, 'tint'));
  }

  /** False hides the node and its descendants. */
  get visible(): boolean {
    return readByte(this, column.visible) !== 0;
  }
  set visible(value: boolean) {
    writeByte(this, column.visible, flag.structure, checkBoolean(value, 'visible') ? 1 : 0);
  }

  /** A name for `getChildByName` and error messages. `''` by default. */
  get name(): string {
    return this.$name;
  }
  set name(value: string) {
    this.$name = checkText(value, 'name');
  }

  /** Orders siblings, lowest first. Below zero, the node draws behind its parent. */
  get localZOrder(): number {
    return readNumber(this, column.localZ);
  }
  set localZOrder(value: number) {
    writeNumber(this, column.localZ, flag.order, value, 'localZOrder');
  }

  /** Orders the whole scene, lowest first, whatever the tree. `null` takes the parent's. */
  get globalZOrder(): number | null {
    return readOptional(this, column.globalZ);
  }
  set globalZOrder(value: number | null) {
    writeOptional(this, column.globalZ, flag.structure, value, 'globalZOrder');
  }

  /**
   * A camera draws the node if their masks share a bit. `null` takes the parent's; the root has 1.
   */
  get cullingMask(): number | null {
    return readByte(this, column.hasMask) ? readWord(this, column.mask) : null;
  }
  set cullingMask(value: number | null) {
    if (value !== null) writeWord(this, column.mask, flag.structure, checkMask(value));
    writeByte(this, column.hasMask, flag.structure, value === null ? 0 : 1);
  }

  /** Filters that apply in order to the node and its descendants. Assign a whole array. */
  get filters(): readonly Filter[] {
    return filtersOf(this);
  }
  set filters(value: readonly Filter[] | null) {
    setFilters(this, value);
  }

  /**
   * How the node's colours combine with those behind it. `'normal'` by default. On a node that
   * draws something itself, `'add'`, `'multiply'`, `'screen'` and `'erase'` leave its children
   * alone. In every other case the whole subtree is blended as one.
   */
  get blendMode(): BlendMode {
    return BLEND_MODE_NAMES[readByte(this, column.blend)]!;
  }
  set blendMode(value: BlendMode) {
    setBlend(this, checkBlendMode(value));
  }

  /** True draws the node and its descendants offscreen, and then fades and blends them as one. */
  get isolate(): boolean {
    return isolationOf(this).isolate;
  }
  set isolate(value: boolean) {
    setIsolation(this, 'isolate', value);
  }

  /**
   * A node with no parent, whose alpha decides where this node and its descendants show. It is
   * positioned like a child, is not drawn, and can be shared.
   */
  get mask(): Node | null {
    return isolationOf(this).mask;
  }
  set mask(value: Node | null) {
    setIsolation(this, 'mask', value);
  }

  /**
   * `'alpha'`, the default, uses the mask's alpha. `'luminance'` multiplies that by its brightness.
   */
  get maskMode(): MaskMode {
    return isolationOf(this).maskMode;
  }
  set maskMode(value: MaskMode) {
    setIsolation(this, 'maskMode', value);
  }

  /** Where pointers hit it, in its own space and in place of what it draws. */
  get hitArea(): HitArea | null {
    return inputOf(this).hitArea;
  }
  set hitArea(value: HitArea | null) {
    setInput(this, 'hitArea', value === null ? null : checkHitArea(value));
  }

  /** False hides the node and its descendants from `pick` and from pointers. */
  get pickable(): boolean {
    return inputOf(this).pickable;
  }
  set pickable(value: boolean) {
    setInput(this, 'pickable', checkBoolean(value, 'pickable'));
  }

  /** A CSS cursor, shown over the node and its descendants. */
  get cursor(): string | null {
    return inputOf(this).cursor;
  }
  set cursor(value: string | null) {
    setInput(this, 'cursor', value === null ? null : checkText(value, 'cursor'));
  }

  /** What a screen reader says. With one, the keyboard can reach the node. */
  get accessibleLabel(): string | null {
    return inputOf(this).accessibleLabel;
  }
  set accessibleLabel(value: string | null) {
    setInput(this, 'accessibleLabel', value === null ? null : checkText(value, 'accessibleLabel'));
  }

  /** An ARIA role, `'button'` by default. */
  get accessibleRole(): string {
    return inputOf(this).accessibleRole;
  }
  set accessibleRole(value: string) {
    setInput(this, 'accessibleRole', checkText(value, 'accessibleRole'));
  }

  /** ARIA states without their prefix. To change one, assign a new object. */
  get accessibleState(): AccessibleState | null {
    return inputOf(this).accessibleState;
  }
  set accessibleState(value: AccessibleState | null) {
    setInput(this, 'accessibleState', value === null ? null : checkState(value));
  }

  /** The node that this is a child of, or `null`. */
  get parent(): Node | null {
    return this.$parent;
  }

  /** Its children, in the order added. A loop over them may remove or destroy them. */
  get children(): readonly Node[] {
    return this.$children?.toArray() ?? NO_CHILDREN;
  }

  /** Whether this node, or an ancestor that held it, has been destroyed. */
  get destroyed(): boolean {
    return this.$id === 0;
  }

  /** Adds `child` last, taking it from any parent it had, and returns it. */
  addChild<T extends Node>(child: T): T;
  addChild(child: Node, another?: unknown): Node {
    checkOneChild(child, another);
    checkFields(child);
    attach(child, this);
    return child;
  }

  /** Puts `child` at this index among the children, taking it from any parent it had, and returns it. */
  addChildAt<T extends Node>(child: T, index: number): T {
    checkOneChild(child, index);
    checkFields(child);
    attachAt(child, this, index);
    return child;
  }

  /** The first child with this `name`, or null. With `deep`, the nearest descendant. */
  getChildByName(name: string, deep = false): Node | null {
    checkAlive(this);
    return findChild(this, checkText(name, 'The name'), checkBoolean(deep, 'deep'));
  }

  /** Takes it from its parent, if it has one. It stays usable. */
  removeFromParent(): void {
    checkAlive(this);
    this.$parent?.removeChild(this);
  }

  /** Removes `child`, which stays usable, and returns it. */
  removeChild<T extends Node>(child: T): T;
  removeChild(child: Node, another?: unknown): Node {
    checkOneChild(child, another);
    checkAlive(this);
    checkAlive(child);
    if (child.$parent !== this) {
      throw new QuadrilleError(
        'NOT_A_CHILD',
        `Cannot remove ${describe(child)} from a node that is not its parent. ` +
          'Use child.parent?.removeChild(child).',
      );
    }
    detach(child);
    return child;
  }

  /** Removes every child, and returns them. */
  removeChildren(): Node[];
  removeChildren(range?: unknown): Node[] {
    if (typeof range === 'number') {
      throw new QuadrilleError(
        'INVALID_VALUE',
        'removeChildren() takes no range. Use removeChild().',
      );
    }
    checkAlive(this);
    const children = [...this.children];
    for (const child of children) detach(child);
    return children;
  }

  /** Frees the node and its descendants, but not their textures. A second call does nothing. */
  destroy(): void {
    if (this.$id === 0) return;
    if (!this.$parent && wasm.isScene(this.$id)) {
      throw new QuadrilleError(
        'SCENE_ROOT',
        'renderer.scene and renderer.overlay last as long as their renderer. Destroy their children, or the renderer.',
      );
    }
    destroyTree(this, Node.prototype);
  }

  /** Adds a listener for a pointer or keyboard event, and returns a function that removes it. */
  on(
    type: NodeEventType,
    listener: (event: NodeEvent) => void,
    options?: ListenOptions,
  ): () => void {
    return listen(this, type, listener, options);
  }

  /** Removes a listener that `on` added. */
  off(type: NodeEventType, listener: (event: NodeEvent) => void): void {
    unlisten(this, type, listener);
  }

  /**
   * Calls back on each frame while the node is in a scene and its clock runs, with the seconds by that
   * clock. Returns a function that stops it, as destroying the node does.
   */
  onFrame(callback: (seconds: number) => void): () => void {
    return addFrameCallback(this, callback);
  }

  /** Moves the keyboard's focus to this accessible node, as soon as its element is up to date. */
  focus(): void {
    focus(this);
  }

  /** Sends a pointer's events to this node, wherever it moves, until it is released. */
  setPointerCapture(pointerId: number): void {
    capturePointer(this, pointerId);
  }

  /** Ends this node's capture of a pointer before that is released. */
  releasePointerCapture(pointerId: number): void {
    if (this.hasPointerCapture(pointerId)) captures.set(pointerId, null);
  }

  /** Whether this node has captured the pointer. */
  hasPointerCapture(pointerId: number): boolean {
    return captures.get(pointerId) === this;
  }

  /** Where a point of this node's space is in the world. It has a `z` if that is not 0. */
  toGlobal(point: Point): Point3D;
  toGlobal(x: number, y: number): Point3D;
  toGlobal(point: Point | number, y?: number): Point3D {
    const local = checkPoint(point, y);
    runUpdates();
    checkAlive(this);
    wasm.toGlobal(this.$id, local.x, local.y);
    const [x, down, z] = [result(0), result(1), result(2)];
    return z === 0 ? { x, y: down } : { x, y: down, z };
  }

  /** Where a point of the world is in this node's space. */
  toLocal(point: Point): Point;
  toLocal(x: number, y: number): Point;
  toLocal(point: Point | number, y?: number): Point {
    const world = checkPoint(point, y);
    runUpdates();
    checkAlive(this);
    if (!wasm.toLocal(this.$id, world.x, world.y)) {
      throw new QuadrilleError(
        'NOT_INVERTIBLE',
        `toLocal() has no answer while ${describe(this)}, or an ancestor, has a scale of 0.`,
      );
    }
    return { x: result(0), y: result(1) };
  }

  /** The box around this node and its visible descendants, in the world. */
  getBounds(): Bounds {
    return measure(this, true);
  }

  /** The box around this node and its visible descendants, in its own space. */
  getLocalBounds(): Bounds {
    return measure(this, false);
  }
}
