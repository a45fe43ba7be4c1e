// The SpineSlots of one figure. Each cuts the figure in two, and is drawn between the parts.
import type { Skeleton } from '@esotericsoftware/spine-core';
import { type Node, tooManyNodes } from '../../core/scene/node.js';
import { wasm } from '../../core/wasm/runtime.js';
import type { SpineSlot } from './spine-slot.js';

export class Followers {
  /** By the index of their slot. */
  readonly bySlot: (SpineSlot | undefined)[];
  count = 0;

  constructor(
    private readonly figure: Node,
    slotCount: number,
  ) {
    this.bySlot = Array.from({ length: slotCount }, () => undefined);
  }

  /** It must be a child of the figure, and its slot must have no other. */
  add(slot: number, follower: SpineSlot): void {
    if (!wasm.setSpineSections(this.figure.$id, this.count + 1)) throw tooManyNodes();
    this.bySlot[slot] = follower;
    this.count++;
  }

  /** Forgets those that have left the figure, and destroys those that hold nothing. */
  prune(): void {
    for (let slot = 0; slot < this.bySlot.length; slot++) {
      const follower = this.bySlot[slot];
      if (!follower || (follower.$parent === this.figure && follower.$children?.first)) continue;
      this.bySlot[slot] = undefined;
      wasm.setSpineSections(this.figure.$id, --this.count);
      if (follower.$parent === this.figure) follower.destroy();
    }
  }

  /** Once the pose has been written. */
  follow(skeleton: Skeleton): void {
    for (let slot = 0; slot < this.bySlot.length; slot++) {
      this.bySlot[slot]?.$follow(skeleton, skeleton.slots[slot]!, this.count);
    }
  }
}
