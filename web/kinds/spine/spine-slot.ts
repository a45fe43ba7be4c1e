import type { ClippingAttachment, Skeleton, Slot } from '@esotericsoftware/spine-core';
import { QuadrilleError } from '../../core/errors.js';
import { markDirty } from '../../core/scene/columns.js';
import { Node } from '../../core/scene/node.js';
import { heap } from '../../core/wasm/runtime.js';
import { COLUMN, DIRTY, SPINE_SECTION_Z } from '../../generated/constants.js';
import { DrawNode } from '../shape/draw-node.js';
import { placePolygon, shownBone, shownSlot } from './runtime.js';

// An inverse clip keeps all that lies within this distance, outside its polygon.
const FAR = 1e5;
const corners: number[] = [];

// The column and the dirty flag of what it takes from its slot. Passed to a setter, each would be boxed.
const PLACED = [
  [COLUMN.x, DIRTY.position],
  [COLUMN.y, DIRTY.position],
  [COLUMN.rotation, DIRTY.turn],
  [COLUMN.skewX, DIRTY.basis],
  [COLUMN.scaleX, DIRTY.basis],
  [COLUMN.scaleY, DIRTY.basis],
  [COLUMN.opacity, DIRTY.color],
  [COLUMN.localZ, DIRTY.order],
] as const;
const placed = new Float64Array(PLACED.length);

/** @internal */
export const SLOT_KEY = Symbol();

/**
 * The parent that `attach` gives a node. It is a child of the figure, which sets its transform,
 * opacity, visibility, mask and order to follow one slot.
 */
export class SpineSlot extends Node {
  /** @internal */
  readonly $slot: string;
  /** @internal */
  $order = 0;
  /** @internal */
  $clippedBy: Slot | null = null;
  #outline: DrawNode | null = null;

  /** @internal */
  constructor(key: symbol, slot: string) {
    if (key !== SLOT_KEY)
      throw new QuadrilleError('INVALID_VALUE', 'A SpineSlot is made by spine.attach(slot, node).');
    super();
    this.$slot = slot;
  }

  /** The name of the slot that it follows. */
  get slot(): string {
    return this.$slot;
  }

  /** @internal `cuts` is how many SpineSlots the figure has. */
  $follow(skeleton: Skeleton, slot: Slot, cuts: number): void {
    const { a, b, c, d, worldX, worldY } = shownBone(slot.bone);
    const opacity = skeleton.color.a * shownSlot(slot).color.a;
    const isShown =
      slot.bone.active && opacity > 0 && Number.isFinite(a * d - b * c + worldX + worldY);
    this.visible = isShown;
    if (!isShown) return;
    placed[0] = worldX;
    placed[1] = worldY;
    placed[2] = Math.atan2(c, a);
    // A bone's y axis points up, and a node's down.
    placed[3] = placed[2] - Math.atan2(b, -d);
    placed[4] = Math.sqrt(a * a + c * c);
    placed[5] = Math.sqrt(b * b + d * d);
    placed[6] = opacity;
    placed[7] = (2 * (this.$order - cuts) + 1) * SPINE_SECTION_Z;
    for (let i = 0; i < PLACED.length; i++) {
      const at = this.$double + PLACED[i]![0];
      // A write would have the frame drawn again, even if it changed nothing.
      if (heap.f64[at] === placed[i]) continue;
      heap.f64[at] = placed[i]!;
      markDirty(this, PLACED[i]![1]);
    }
    if (this.$clippedBy) this.#clip(skeleton, slot, this.$clippedBy);
    else if (this.#outline && this.mask) this.mask = null;
  }

  /** @internal */
  override $release(): void {
    this.#outline?.destroy();
  }

  #clip(skeleton: Skeleton, slot: Slot, clipSlot: Slot): void {
    const { a, b, c, d, worldX, worldY } = shownBone(slot.bone);
    const area = a * d - b * c;
    const outline = (this.#outline ??= new DrawNode()).clear();
    if (this.mask !== outline) this.mask = outline;
    placePolygon(skeleton, clipSlot, corners);
    for (let i = 0; i < corners.length; i += 2) {
      const x = corners[i]! - worldX;
      const y = corners[i + 1]! - worldY;
      const across = (d * x - b * y) / area;
      const down = (c * x - a * y) / area;
      if (!(Math.abs(across) + Math.abs(down) < 1e12)) return;
      if (i === 0) outline.moveTo(across, down);
      else outline.lineTo(across, down);
    }
    outline.closePath();
    if ((shownSlot(clipSlot).attachment as ClippingAttachment).inverse)
      outline.rect(-FAR, -FAR, 2 * FAR, 2 * FAR);
    outline.fill(0xffffff, 'evenodd');
  }
}
