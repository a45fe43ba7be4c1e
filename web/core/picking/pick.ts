// The topmost node at a point. Wasm offers what is drawn there, and this adds clips and hit areas.
import { inputOf, nodesWith } from '../input/node-input.js';
import type { Camera } from '../renderer/camera.js';
import type { Node } from '../scene/node.js';
import { callbacks, result, wasm, type WasmRenderer } from '../wasm/runtime.js';
import { clipKeeps } from './clips.js';
import { contains } from './hit-area.js';
import { inherited, lastDrawn, shownBy } from './order.js';

export interface Search {
  scene: Node;
  x: number;
  y: number;
  /** Any other node lets the search through. */
  wants(node: Node): boolean;
  /** These two are the answer. */
  camera?: Camera;
  node?: Node;
}

/** A search through one camera. It remembers each ancestor, so that depth is paid for once. */
class CameraSearch {
  readonly #nodesBySlot = new Map<number, Node>();

  constructor(
    private readonly core: WasmRenderer,
    private readonly camera: Camera,
    private readonly search: Search,
  ) {}

  /** Whether the node at this slot, which is drawn at the point, is the answer. */
  accept(slot: number): boolean {
    const node = this.#nodeAt(slot);
    if (inputOf(node).hitArea || !this.#canReach(node)) return false;
    this.search.node = node;
    return true;
  }

  /** Replaces the answer with any node above it whose hit area holds the point. */
  tryHitAreas(): void {
    const { search } = this;
    const isShown = shownBy(search.scene, this.camera.cullingMask);
    const hits = nodesWith('hitArea').filter((node) => {
      wasm.findPickedPoint(this.core, node.$id);
      const isInside = contains(inputOf(node).hitArea!, result(0), result(1));
      return isInside && isShown(node) && this.#canReach(node);
    });
    if (hits.length > 0) search.node = lastDrawn(search.node ? [...hits, search.node] : hits);
  }

  /** A tile layer's quads have a node that JavaScript lacks, and give the layer. */
  #nodeAt(slot: number): Node {
    const slots: number[] = [];
    for (; slot >= 0 && !this.#nodesBySlot.has(slot); slot = wasm.parentSlot(slot) | 0)
      slots.push(slot);
    let node = this.#nodesBySlot.get(slot) ?? this.search.scene;
    for (const step of slots.reverse()) {
      node = node.$children?.find(step) ?? node;
      this.#nodesBySlot.set(step, node);
    }
    return node;
  }

  #canReach(node: Node): boolean {
    return this.search.wants(node) && this.#isOpen(node);
  }

  readonly #isOpen = inherited(true, (node, isParentOpen) => {
    if (!isParentOpen || !inputOf(node).pickable) return false;
    const clip = node.$clip;
    if (!clip) return true;
    wasm.findPickedPoint(this.core, node.$id);
    return clipKeeps(clip, result(0), result(1));
  });
}

/** `cameras` are topmost first. The core's models must be up to date. */
export function pick(core: WasmRenderer, cameras: readonly Camera[], search: Search): void {
  for (const camera of cameras) {
    if (camera.target || !contains(camera.$area(), search.x, search.y)) continue;
    search.camera = camera;
    const through = new CameraSearch(core, camera, search);
    callbacks.acceptHit = (slot: number) => through.accept(slot);
    camera.$ask(search.x, search.y);
    wasm.pickNode(core);
    delete callbacks.acceptHit;
    through.tryHitAreas();
    if (search.node || camera.$isOpaque()) return;
  }
}
