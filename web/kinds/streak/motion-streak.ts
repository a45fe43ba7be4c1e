import { checkBoolean, checkEased, checkPositive, invalid } from '../../core/checks.js';
import { checkAlive, isGone, markDirty } from '../../core/scene/columns.js';
import { setKind } from '../../core/scene/wrappers.js';
import { Node } from '../../core/scene/node.js';
import { refusePolygon } from '../sprite/sprite-mode.js';
import { Textured, TEXTURED_PROPERTIES, type TexturedProperties } from '../../core/scene/textured.js';
import type { Texture } from '../../core/textures/texture.js';
import { whiteTexture } from '../../core/textures/white.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { flag, heap, wasm } from '../../core/wasm/runtime.js';

export interface MotionStreakProperties extends TexturedProperties {
  width?: number;
  fadeTime?: number;
  minSegment?: number;
  taper?: boolean;
  space?: Node | null;
}

const PROPERTIES = ['width', 'fadeTime', 'minSegment', 'taper', 'space', ...TEXTURED_PROPERTIES];
// The fields of StreakSettings in src/assembler/streak_assembler.h.
const [WIDTH, FADE_TIME, MIN_SEGMENT, TAPER, SPACE, FIELDS] = [0, 1, 2, 3, 4, 5];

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
    setKind(this, 'assembled');
    this.$show(null);
    this.#at = wasm.startStreak(this.$id) >> 3;
    this.$assign(properties, 'new MotionStreak()', PROPERTIES);
  }

  /** @internal */
  override $show(texture: Texture | null): void {
    refusePolygon(texture, 'A MotionStreak');
    super.$show(texture ?? whiteTexture());
  }

  /** At the head, in the pixels of `space`. */
  get width(): number {
    return this.#read(WIDTH);
  }
  set width(value: number) {
    this.#write(WIDTH, checkEased(value, 'width', 0, 1e6));
  }

  /** Seconds for which each part of the trail lasts. */
  get fadeTime(): number {
    return this.#read(FADE_TIME);
  }
  set fadeTime(value: number) {
    this.#write(FADE_TIME, checkPositive(value, 'fadeTime', 1e6));
  }

  /** How far it must move to add a point to the trail. */
  get minSegment(): number {
    return this.#read(MIN_SEGMENT);
  }
  set minSegment(value: number) {
    this.#write(MIN_SEGMENT, checkPositive(value, 'minSegment', 1e6));
  }

  /** Whether it narrows as it fades. */
  get taper(): boolean {
    return this.#read(TAPER) !== 0;
  }
  set taper(value: boolean) {
    this.#write(TAPER, Number(checkBoolean(value, 'taper')));
  }

  /** The node that the trail is left on, such as a level that scrolls. `null` is the scene. */
  get space(): Node | null {
    return this.#space;
  }
  set space(value: Node | null) {
    if (isGone(this)) return;
    if (value !== null && !(value instanceof Node)) throw invalid('space', 'null or a Node', value);
    if (value) checkAlive(value);
    if (value === this.#space) return;
    this.reset();
    this.#write(SPACE, value ? value.$id : 0);
    this.#space = value;
  }

  /** Forgets the trail. Call it after a jump that should leave none. */
  reset(): void {
    checkAlive(this);
    checkNotDrawing('reset a MotionStreak');
    const settings = heap.f64.slice(this.#at, this.#at + FIELDS);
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
