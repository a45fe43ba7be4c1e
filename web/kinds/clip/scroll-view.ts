import { checkChoice, checkEased, checkFinite, checkRange, invalid } from '../../core/checks.js';
import { type Color, parseColor } from '../../core/color.js';
import { QuadrilleError } from '../../core/errors.js';
import { type Bounds, checkBounds, type Point } from '../../core/points.js';
import { boundsOf } from '../../core/polygons.js';
import type { ViewportOptions } from '../../core/renderer/camera.js';
import { rendererHooks } from '../../core/renderer/hooks.js';
import { pathOf } from '../../core/scene/ancestors.js';
import { checkAlive, describe, isGone } from '../../core/scene/columns.js';
import { runUpdates } from '../../core/scene/deferred.js';
import { Node } from '../../core/scene/node.js';
import { emit, type Off, type On } from '../../core/scene/node-events.js';
import { NODE_PROPERTIES, type NodeProperties } from '../../core/scene/node-properties.js';
import { Roster } from '../../core/scene/roster.js';
import { attach, attachAt, detach } from '../../core/scene/tree.js';
import { drawing } from '../../core/wasm/drawing.js';
import { result, wasm } from '../../core/wasm/runtime.js';
import type { Glide } from '../../host/input/glide.js';
import { worldOutlineOf } from '../../host/input/outlines.js';
import { ClippingNode, type ClipRect, type ClipRectOptions } from './clipping-node.js';
import { ScrollAxis } from './scroll-axis.js';
import { listenToScrolling } from './scroll-input.js';

/** Which ways a ScrollView may scroll, if its content is larger than it is. */
export type ScrollDirection = 'both' | 'horizontal' | 'vertical';

/** What `new ScrollView()` takes. Each is also a property. */
export interface ScrollViewProperties extends NodeProperties {
  /** The width of the visible area. 100 by default. */
  width?: number;
  /** The height of the visible area. 100 by default. */
  height?: number;
  /** The radius of the visible area's corners. 0 by default. */
  radius?: number;
  /** The visible area as one rectangle, in place of `width`, `height` and `radius`. */
  rect?: ClipRectOptions;
  /** The axes along which it can scroll. `'both'` by default. */
  direction?: ScrollDirection;
  /** How wide the content is. `null`, the default, measures it. */
  contentWidth?: number | null;
  /** How tall the content is. `null`, the default, measures it. */
  contentHeight?: number | null;
  /** How far it is scrolled to the right. */
  scrollX?: number;
  /** How far it is scrolled down. */
  scrollY?: number;
  /** A translucent grey by default. `null` shows no thumb. */
  thumbColor?: Color | null;
}

/** @internal The label is there so that the keyboard can reach it. */
export const SCROLL_DEFAULTS = {
  ...{ direction: 'both', contentWidth: null, contentHeight: null, scrollX: 0, scrollY: 0 },
  ...{ thumbColor: '#88888899', accessibleLabel: '', accessibleRole: 'group' },
};

const PROPERTIES = [
  ...new Set([
    'width',
    'height',
    'radius',
    'rect',
    ...Object.keys(SCROLL_DEFAULTS),
    ...NODE_PROPERTIES,
  ]),
];
const DIRECTIONS = ['both', 'horizontal', 'vertical'];
// Nothing tells of a change deep in the content, so it is measured again and again: after as many
// frames as it takes to keep the average to this many nodes a frame.
const NODES_PER_FRAME = 200;
// With more nodes than this, the content becomes a batch. That costs a draw call, and scrolls free.
const BATCHED_FROM = 500;
const NO_WINDOW: ClipRect = { x: 0, y: 0, width: 0, height: 0, radius: 0 };

const roster = new Roster<ScrollView>();

/**
 * A clip whose children scroll by drag, fling, wheel, keys and its thumb.
 *
 * @example
 * const list = renderer.scene.addChild(new ScrollView({ width: 300, height: 400 }));
 * names.forEach((text, i) => list.addChild(new Label({ text, y: i * 30 })));
 */
export class ScrollView extends ClippingNode {
  /**
   * Adds a listener, and returns a function that removes it. Besides a node's events, `'scroll'`
   * fires whenever `scrollX` or `scrollY` changes.
   */
  declare on: On<'scroll'>;
  /** Removes a listener that `on` added. */
  declare off: Off<'scroll'>;

  readonly #content = new Node();
  readonly #x = new ScrollAxis('x');
  readonly #y = new ScrollAxis('y');
  readonly #glide: Glide;
  #direction: ScrollDirection = 'both';
  #thumbColor: Color | null = SCROLL_DEFAULTS.thumbColor;
  #isBatched = false;
  #framesToMeasure = 0;
  #measuredChildren = -1;
  /** As they were when it was last laid out. */
  readonly #shown = { ...NO_WINDOW, scrollX: 0, scrollY: 0, across: 0, down: 0 };

  static {
    const update = (view: ScrollView): void => view.#beforeFrame();
    rendererHooks.push({ beforeDraw: (core) => roster.visit(core, update) });
  }

  constructor(properties?: ScrollViewProperties) {
    super({ rect: { width: 100, height: 100 }, accessibleLabel: '', accessibleRole: 'group' });
    for (const part of [this.#content, this.#x.thumb, this.#y.thumb]) attach(part, this);
    this.#glide = listenToScrolling({
      ...{ view: this, x: this.#x, y: this.#y },
      measure: () => this.#measure(),
      moveBy: (x, y) => this.#moveBy(x, y),
    });
    roster.add(this);
    this.$assign(properties, 'new ScrollView()', PROPERTIES);
    this.#layOut();
  }

  /** The node that moves, and the `parent` of all that is added to the view. */
  get content(): Node {
    return this.#content;
  }

  /** The width of the visible area. 100 by default. */
  get width(): number {
    return this.#window.width;
  }
  set width(value: number) {
    this.#setWindow('width', value);
  }

  /** The height of the visible area. 100 by default. */
  get height(): number {
    return this.#window.height;
  }
  set height(value: number) {
    this.#setWindow('height', value);
  }

  /** The radius of the visible area's corners. 0 by default. */
  get radius(): number {
    return this.#window.radius;
  }
  set radius(value: number) {
    this.#setWindow('radius', value);
  }

  /** Which ways it may scroll, if its content is larger than it is. */
  get direction(): ScrollDirection {
    return this.#direction;
  }
  set direction(value: ScrollDirection) {
    checkChoice(value, 'direction', DIRECTIONS);
    this.#direction = value;
    this.#x.scrolls = value !== 'vertical';
    this.#y.scrolls = value !== 'horizontal';
    this.#layOut();
  }

  /** From 0 to the content's right edge. It is measured until it is set, and again after `null`. */
  get contentWidth(): number {
    return this.#measured(this.#x).length;
  }
  set contentWidth(value: number | null) {
    this.#x.given = value === null ? null : checkRange(value, 'contentWidth', 0, 1e15);
    this.#measuredChildren = -1;
  }

  /** From 0 to the content's bottom edge. It is measured until it is set, and again after `null`. */
  get contentHeight(): number {
    return this.#measured(this.#y).length;
  }
  set contentHeight(value: number | null) {
    this.#y.given = value === null ? null : checkRange(value, 'contentHeight', 0, 1e15);
    this.#measuredChildren = -1;
  }

  /** How far it is scrolled to the right, from 0 to `contentWidth - width`. */
  get scrollX(): number {
    return this.#current(this.#x).offset;
  }
  set scrollX(value: number) {
    this.scrollTo(checkFinite(value, 'scrollX'), this.#y.wanted);
  }

  /** How far it is scrolled down, from 0 to `contentHeight - height`. */
  get scrollY(): number {
    return this.#current(this.#y).offset;
  }
  set scrollY(value: number) {
    this.scrollTo(this.#x.wanted, checkFinite(value, 'scrollY'));
  }

  /** The colour of the scrollbar's thumb, or `null` for none. A translucent grey by default. */
  get thumbColor(): Color | null {
    return this.#thumbColor;
  }
  set thumbColor(value: Color | null) {
    if (value !== null) parseColor(value, 'thumbColor');
    this.#thumbColor = value;
    this.#shown.across = NaN;
  }

  /** The children of `content`. */
  override get children(): readonly Node[] {
    return this.#content.children;
  }

  /** Adds `child` to `content`, and returns it. */
  override addChild<T extends Node>(child: T): T {
    return this.#edit().addChild(child);
  }

  /** Puts `child` at this index in `content`, and returns it. */
  override addChildAt<T extends Node>(child: T, index: number): T {
    return this.#edit().addChildAt(child, index);
  }

  /** Removes `child` from `content`, and returns it. */
  override removeChild<T extends Node>(child: T): T {
    return this.#edit().removeChild(child);
  }

  /** Removes every child of `content`, and returns them. */
  override removeChildren(): Node[] {
    return this.#edit().removeChildren();
  }

  /** The first child of `content` with this `name`, or null. With `deep`, the nearest descendant. */
  override getChildByName(name: string, deep = false): Node | null {
    return this.#content.getChildByName(name, deep);
  }

  /** Sets `scrollX` and `scrollY` together, and ends any fling. */
  scrollTo(x: number, y: number): void {
    checkFinite(x, 'x');
    checkFinite(y, 'y');
    if (isGone(this)) return;
    this.#glide.stop();
    this.#x.wanted = x;
    this.#y.wanted = y;
    if (this.#isStale || x > this.#x.range || y > this.#y.range) this.#measure();
    else this.#layOut();
  }

  /** Scrolls no more than it takes to show a descendant, or a rectangle of the content. */
  reveal(target: Node | ViewportOptions): void {
    checkAlive(this);
    if (typeof target !== 'object')
      throw invalid('The target', 'a descendant, or a rectangle of the content', target);
    const box = target instanceof Node ? this.#boxOf(target) : checkBounds(target, 'The target');
    this.#measure();
    const nearest = ({ key, offset, viewLength }: ScrollAxis, length: number): number =>
      Math.min(Math.max(offset, box[key] + length - viewLength), box[key]);
    this.scrollTo(nearest(this.#x, box.width), nearest(this.#y, box.height));
  }

  /** @internal */
  override $reveal(outline: Point[]): void {
    this.reveal(this.#boxAround(outline));
  }

  /** @internal */
  override $ownEvents(): readonly string[] {
    return ['scroll'];
  }

  /** @internal What a scene file holds in place of these properties. */
  $given(): { contentWidth: number | null; contentHeight: number | null } {
    return { contentWidth: this.#x.given, contentHeight: this.#y.given };
  }

  get #window(): ClipRect {
    return this.rect ?? NO_WINDOW;
  }

  get #isStale(): boolean {
    return this.#measuredChildren !== (this.#content.$children?.count ?? 0);
  }

  #setWindow(key: keyof ClipRect, value: number): void {
    const length = checkEased(value, key, 0, Infinity);
    if (this.rect) this.rect[key] = length;
    else this.rect = { ...NO_WINDOW, [key]: length };
    this.#layOut();
  }

  #edit(): Node {
    checkAlive(this);
    this.#measuredChildren = -1;
    return this.#content;
  }

  #boxOf(node: Node): Bounds {
    if (!pathOf(node.$parent).includes(this.#content))
      throw new QuadrilleError(
        'INVALID_VALUE',
        `Cannot reveal ${describe(node)}, which is not inside this ScrollView.`,
      );
    return this.#boxAround(worldOutlineOf(node));
  }

  #boxAround(outline: Point[]): Bounds {
    return boundsOf(outline.map((corner) => this.#content.toLocal(corner)));
  }

  #current(axis: ScrollAxis): ScrollAxis {
    return this.#isStale ? this.#measured(axis) : axis;
  }

  #measured(axis: ScrollAxis): ScrollAxis {
    this.#measure();
    return axis;
  }

  #measure(): void {
    if (this.#content.destroyed) return;
    const x = this.#x;
    const y = this.#y;
    this.#measuredChildren = this.#content.$children?.count ?? 0;
    let count = this.#measuredChildren;
    if ((x.scrolls && x.given === null) || (y.scrolls && y.given === null)) {
      runUpdates();
      count = wasm.measureBounds(this.#content.$id, false);
      this.#framesToMeasure = Math.floor(count / NODES_PER_FRAME);
      x.measured = Math.max(0, result(0) + result(2));
      y.measured = Math.max(0, result(1) + result(3));
    }
    if (count > BATCHED_FROM && !this.#isBatched && !drawing.active) this.#batch();
    this.#layOut();
  }

  #batch(): void {
    this.#isBatched = true;
    detach(this.#content);
    wasm.batchContent(this.#content.$id);
    attachAt(this.#content, this, 0);
  }

  #moveBy(across: number, down: number): boolean {
    const { offset: x } = this.#x;
    const { offset: y } = this.#y;
    this.#x.wanted = x + across;
    this.#y.wanted = y + down;
    this.#layOut();
    return x !== this.#x.offset || y !== this.#y.offset;
  }

  #beforeFrame(): void {
    if (this.#isStale || this.#framesToMeasure-- <= 0) this.#measure();
    else this.#layOut();
    this.#x.settle();
    this.#y.settle();
  }

  /** It touches no node unless something has changed, or a still scene would be drawn for ever. */
  #layOut(): void {
    if (this.#content.destroyed) return;
    const rect = this.#window;
    const shown = this.#shown;
    const x = this.#x;
    const y = this.#y;
    x.viewLength = rect.width;
    y.viewLength = rect.height;
    const isResized =
      shown.width !== rect.width ||
      shown.height !== rect.height ||
      shown.x !== rect.x ||
      shown.y !== rect.y ||
      shown.radius !== rect.radius;
    const hasScrolled = shown.scrollX !== x.offset || shown.scrollY !== y.offset;
    if (!isResized && !hasScrolled && shown.across === x.range && shown.down === y.range) return;
    // So that the gaps between rows can be dragged too.
    if (isResized) this.hitArea = { ...rect };
    if (isResized) Object.assign(shown, rect);
    shown.across = x.range;
    shown.down = y.range;
    this.#content.x = rect.x - (shown.scrollX = x.offset);
    this.#content.y = rect.y - (shown.scrollY = y.offset);
    x.placeThumb(rect, this.#thumbColor, y.range > 0);
    y.placeThumb(rect, this.#thumbColor, x.range > 0);
    if (hasScrolled) emit(this, 'scroll');
  }
}
