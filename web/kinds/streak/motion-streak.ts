import { checkBoolean, checkEased, checkPositive, invalid } from '../../core/checks.js';
import { checkAlive, isGone, markDirty } from '../../core/scene/columns.js';
import { Node } from '../../core/scene/node.js';
import {
  refusePolygon,
  Textured,
  TEXTURED_PROPERTIES,
  type TexturedProperties,
} from '../../core/scene/textured.js';
import { Texture } from '../../core/textures/texture.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { flag, heap, wasm } from '../../core/wasm/runtime.js';
import { STREAK_SETTING, STREAK_SETTING_COUNT } from '../../generated/constants.js';

/** Options for `new MotionStreak()`. Each sets the property of the same name. */
export interface MotionStreakProperties extends TexturedProperties {
  width?: number;
  fadeTime?: number;
  minSegment?: number;
  taper?: boolean;
  space?: Node | null;
}

const PROPERTIES = ['width', 'fadeTime', 'minSegment', 'taper', 'space', ...TEXTURED_PROPERTIES];

/**
 * A fading ribbon along the path that this node has taken. Move it, or make it the child of what
 * moves. The right edge of its texture is at the head.
 *
 * @example
 * comet.addChild(new MotionStreak({ width: 12, fadeTime: 0.4, tint: 'gold' }));
 */
export class MotionStreak extends Textured {
  /** Where its settings are, in the view of doubles. */
  #at: number;
  #space: Node | null = null;

  constructor(properties?: MotionStreakProperties) {
    super();
    wasm.makeStreak(this.$id);
    this.$show(null);
    this.#at = wasm.startStreak(this.$id) >> 3;
    this.$assign(properties, 'new MotionStreak()', PROPERTIES);
  }

  /** @internal */
  override $show(texture: Texture | null): void {
    refusePolygon(texture, 'A MotionStreak');
    super.$show(texture ?? Texture.white);
  }

  /** The width at the head of the trail, in the units of `space`. 16 by default. */
  get width(): number {
    return this.#read(STREAK_SETTING.width);
  }
  set width(value: number) {
    this.#write(STREAK_SETTING.width, checkEased(value, 'width', 0, 1e6));
  }

  /** Seconds for which each part of the trail lasts. 0.5 by default. */
  get fadeTime(): number {
    return this.#read(STREAK_SETTING.fadeTime);
  }
  set fadeTime(value: number) {
    this.#write(STREAK_SETTING.fadeTime, checkPositive(value, 'fadeTime', 1e6));
  }

  /** How far the node must move before a point is added to the trail. 2 by default. */
  get minSegment(): number {
    return this.#read(STREAK_SETTING.minSegment);
  }
  set minSegment(value: number) {
    this.#write(STREAK_SETTING.minSegment, checkPositive(value, 'minSegment', 1e6));
  }

  /** Whether the trail narrows as it fades. True by default. */
  get taper(): boolean {
    return this.#read(STREAK_SETTING.taper) !== 0;
  }
  set taper(value: boolean) {
    this.#write(STREAK_SETTING.taper, Number(checkBoolean(value, 'taper')));
  }

  /** The node that the trail is left on, such as a level that scrolls. `null` is the scene. */
  get space(): Node | null {
    return this.#space?.destroyed ? null : this.#space;
  }
  set space(value: Node | null) {
    if (isGone(this)) return;
    if (value !== null && !(value instanceof Node)) throw invalid('space', 'null or a Node', value);
    if (value) checkAlive(value);
    if (value === this.#space) return;
    this.reset();
    this.#write(STREAK_SETTING.space, value ? value.$id : 0);
    this.#space = value;
  }

  /** Clears the trail. Call it after a teleport, or when you reuse the node from a pool. */
  reset(): void {
    checkAlive(this);
    checkNotDrawing('reset a MotionStreak');
    const settings = heap.f64.slice(this.#at, this.#at + STREAK_SETTING_COUNT);
    this.#at = wasm.startStreak(this.$id) >> 3;
    heap.f64.set(settings, this.#at);
  }

  #read(field: number): number {
    return isGone(this) ? 0 : heap.f64[this.#at + field]!;
  }

  #write(field: number, value: number): void {
    if (isGone(this) || this.#read(field) === value) return;
    heap.f64[this.#at + field] = value;
    markDirty(this, flag.content);
  }
}
