// One direction of a ScrollView: how far it is scrolled, how far it can be, and its thumb.
import type { Color } from '../../core/color.js';
import { Node } from '../../core/scene/node.js';
import { Texture } from '../../core/textures/texture.js';
import { Sprite } from '../sprite/sprite.js';
import { ClippingNode, type ClipRect } from './clipping-node.js';

// In the view's units. GRIP is how wide the thumb is for a pointer.
const [THICKNESS, GRIP, INSET, SHORTEST] = [6, 16, 3, 28];

class Thumb extends Node {
  override get $whole(): Node {
    return this.$parent!;
  }
}

/** @internal */
export class ScrollAxis {
  readonly thumb: Node = new Thumb({ visible: false, cursor: 'default' });
  /** It may be out of range until `settle`, so that it can be set before the content is there. */
  wanted = 0;
  /** The content's length as the program gave it, and as it was last measured. */
  given: number | null = null;
  measured = 0;
  scrolls = true;
  viewLength = 0;
  /** How far the content moves when the thumb moves by one. */
  gearing = 0;

  readonly #shape = this.thumb.addChild(new ClippingNode({ pickable: false }));
  readonly #paint = this.#shape.addChild(new Sprite({ texture: Texture.white, anchor: 0 }));
  #thumbLength = 0;

  constructor(readonly key: 'x' | 'y') {}

  get length(): number {
    return this.given ?? this.measured;
  }

  get range(): number {
    return this.scrolls ? Math.max(0, this.length - this.viewLength) : 0;
  }

  get offset(): number {
    return Math.max(0, Math.min(this.wanted, this.range));
  }

  settle(): void {
    this.wanted = this.offset;
  }

  /** With `sharesCorner`, it leaves room for the other thumb at the end of its track. */
  placeThumb(rect: ClipRect, color: Color | null, sharesCorner: boolean): void {
    const { thumb, key, viewLength } = this;
    const end = Math.max(INSET, rect.radius / 2);
    const track = viewLength - 2 * end - (sharesCorner ? THICKNESS + INSET : 0);
    thumb.visible = color !== null && this.range > 0 && track > THICKNESS;
    if (color === null || !thumb.visible) return;
    const length = Math.max((track * viewLength) / this.length, Math.min(SHORTEST, track / 2));
    if (length !== this.#thumbLength) this.#resize(length);
    this.#paint.tint = color;
    this.gearing = this.range / (track - length);
    thumb.x = rect.x + rect.width - INSET - THICKNESS;
    thumb.y = rect.y + rect.height - INSET - THICKNESS;
    thumb[key] = rect[key] + end + this.offset / this.gearing;
  }

  #resize(length: number): void {
    this.#thumbLength = length;
    const sized = (across: number): { width: number; height: number } =>
      this.key === 'x' ? { width: length, height: across } : { width: across, height: length };
    this.#shape.rect = { ...sized(THICKNESS), radius: THICKNESS / 2 };
    Object.assign(this.#paint, sized(THICKNESS));
    this.thumb.hitArea = {
      [this.key === 'x' ? 'y' : 'x']: THICKNESS + INSET - GRIP,
      ...sized(GRIP),
    };
  }
}
