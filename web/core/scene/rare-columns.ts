// The properties that few nodes have. A block of nodes has room for one once any of its nodes does.
import { BLOCK_SIZE, SLOT_MASK } from '../../generated/constants.js';
import { invalid } from '../checks.js';
import { flag, heap, wasm } from '../wasm/runtime.js';
import { isGone, markDirty } from './columns.js';
import type { Node } from './node.js';

class RareColumn {
  /** For each block, where the column starts among the doubles. */
  private readonly starts: (number | undefined)[] = [];

  /** Each node has `width` doubles, which are `usual` until they are set. */
  constructor(
    private readonly width: number,
    private readonly usual: number,
    private readonly addressOf: (slot: number) => number,
  ) {}

  read(node: Node, field: number): number {
    const at = this.indexOf(node);
    return isGone(node) || at === 0 ? this.usual : heap.f64[at + field]!;
  }

  /** It stays small, for the reason that columns.ts gives. */
  write(node: Node, field: number, value: number, name: string): void {
    if (!Number.isFinite(value)) throw invalid(name, 'a finite number', value);
    const at = this.indexOf(node) || this.add(node);
    if (at === 0) return;
    heap.f64[at + field] = value;
    markDirty(node, flag.position);
  }

  /** Before wasm writes any, so that they can be read here. */
  ensure(nodes: readonly Node[]): void {
    for (const node of nodes) if (node.$id !== 0 && this.indexOf(node) === 0) this.add(node);
  }

  /** Among the doubles, or zero if the node's block lacks the column. */
  private indexOf(node: Node): number {
    const slot = node.$id & SLOT_MASK;
    const start = this.starts[(slot / BLOCK_SIZE) | 0];
    return start === undefined || node.$id === 0 ? 0 : start + this.width * (slot % BLOCK_SIZE);
  }

  /** Gives the node's block the column. It returns zero for a destroyed node. */
  private add(node: Node): number {
    if (isGone(node)) return 0;
    const block = ((node.$id & SLOT_MASK) / BLOCK_SIZE) | 0;
    this.starts[block] = this.addressOf(block * BLOCK_SIZE) >> 3;
    return this.indexOf(node);
  }
}

/** z, rotationX and rotationY. */
export const depths = new RareColumn(3, 0, (slot) => wasm.depthAddress(slot));
export const pivots = new RareColumn(2, 0, (slot) => wasm.pivotAddress(slot));
export const clocks = new RareColumn(1, 1, (slot) => wasm.clockAddress(slot));
