// Tells a skeleton's physics how its node has moved in its parent, so that hair and cloth trail.
import type { Skeleton } from '@esotericsoftware/spine-core';
import type { Node } from '../../core/scene/node.js';
import { column, heap } from '../../core/wasm/runtime.js';

export class Motion {
  private parent: Node | null = null;
  private x = NaN;
  private y = NaN;
  private rotation = NaN;

  /** The node's next place is where it starts from. */
  forget(): void {
    this.parent = null;
  }

  passOn(node: Node, skeleton: Skeleton): void {
    // Read in place, since a getter that is not inlined boxes its result.
    const { $double: at, $parent: parent } = node;
    const x = heap.f64[at + column.x]!;
    const y = heap.f64[at + column.y]!;
    const rotation = heap.f64[at + column.rotation]!;
    const scaleX = heap.f64[at + column.scaleX]!;
    const scaleY = heap.f64[at + column.scaleY]!;
    if (parent && parent === this.parent && scaleX * scaleY !== 0) {
      const dx = x - this.x;
      const dy = y - this.y;
      const cos = Math.cos(rotation);
      const sin = Math.sin(rotation);
      if (dx !== 0 || dy !== 0)
        skeleton.physicsTranslate((dx * cos + dy * sin) / scaleX, (dy * cos - dx * sin) / scaleY);
      // A mirrored figure turns the other way in its own space.
      const turn = (rotation - this.rotation) * Math.sign(scaleX * scaleY);
      if (turn !== 0) skeleton.physicsRotate(0, 0, (turn * 180) / Math.PI);
    }
    this.parent = parent;
    this.x = x;
    this.y = y;
    this.rotation = rotation;
  }
}
