// What capture() returns, from the numbers that bindings/renderer.cpp leaves.
import { BREAK_REASON_NAMES, COMMAND_TYPE_NAMES, SLOT_MASK } from '../../generated/constants.js';
import type { Node } from '../scene/node.js';
import { heap, result, wasm } from '../wasm/runtime.js';
import { rendererHooks } from './hooks.js';

/** Why a draw call could not join the one before. A capture's `cause` says it in words. */
export type BreakReason = (typeof BREAK_REASON_NAMES)[number];

const REASONS: Record<BreakReason, [cause: string, remedy: string]> = {
  first: ['It is the first draw of the frame.', ''],
  target: ['It draws into another render texture, or the screen.', ''],
  camera: ['Another camera, or the overlay, begins.', ''],
  background: ["A camera's background is painted.", ''],
  clip: [
    'A clip needs a scissor, the stencil buffer, or a draw for its edge.',
    'Use a rect, with only sprites, shapes and labels in it, and at most two rounded or turned clips deep.',
  ],
  filter: [
    'A node is drawn as one picture, for its filters, mask, blend mode or isolate.',
    'Set those on a common parent, or keep such nodes together and unchanged.',
  ],
  backdrop: [
    "'multiply' is used on a transparent target.",
    'Give the renderer an opaque background.',
  ],
  custom: ['A CustomNode draws before it.', 'Keep CustomNodes together, or use a RenderNode.'],
  primitive: ['A Primitive is always a draw of its own.', 'Use a DrawNode or a RenderNode.'],
  viewFill: ['A LayerColor with no size is a draw of its own.', 'Give it a width and a height.'],
  format: ['The vertex format changes.', 'Keep nodes of one format together, with globalZOrder.'],
  material: [
    'The material changes.',
    'Share one material and vary its attributes, or keep its nodes together with globalZOrder.',
  ],
  passes: ['The effect has several passes.', 'Give each pass a stage of its own.'],
  additive: [
    "'add' meets 'normal' where the target may be transparent.",
    "Give the renderer an opaque background, and keep 'erase' and CustomNodes out of the scene.",
  ],
  blendMode: ['The blend mode changes.', 'Keep nodes of one mode together, with globalZOrder.'],
  batchNode: ['A batch node or a tile layer begins or ends.', 'Use few and large ones.'],
  pageFull: ['The last draw was full.', ''],
  textures: [
    'The last draw has all the textures that one can.',
    'Use an atlas, or images of up to 256 × 256 without mipmaps or wrap, which are packed for you.',
  ],
  order: [
    'The last draw is like it, but has other textures, mask or stage, or moves vertices.',
    'Keep nodes with one cullingMask together.',
  ],
  shadows: [
    'Meshes are drawn into a shadow map.',
    'Set castShadow to false on those that shade nothing.',
  ],
  meshes: [
    'Meshes are drawn together if they share a geometry, a material and an image.',
    'Share those, and vary tint.',
  ],
};

/** A node, as a capture describes it. */
export interface CapturedNode {
  /** The node's `name`. */
  name: string;
  /** The name of the node's class. */
  type: string;
  /** The way to it from its root, by names, or else by class and index among siblings. */
  path: string;
  /** The node itself. It is not enumerable, so the rest can be copied or saved. */
  readonly object: Node;
}

/** A run of nodes in the draw order, before batching. */
export interface CapturedCommand {
  /** How its nodes are drawn. A `'group'` is a clip or an offscreen group. */
  type: Exclude<(typeof COMMAND_TYPE_NAMES)[number], 'source'>;
  /** The first of its nodes. */
  node: CapturedNode | null;
  /** How many nodes it has. */
  count: number;
  /** How many groups it is nested in. */
  depth: number;
  /** The RenderTexture that it is for, or null for the scene. */
  target: CapturedNode | null;
}

/** One draw call. */
export interface CapturedBatch {
  /** Why it could not join the call before. */
  breakReason: BreakReason;
  /** The `breakReason` in words. */
  cause: string;
  /** How to avoid the break, or `''` if there is nothing to do. */
  remedy: string;
  /** The first node that it draws, or the clip or filtered node that it is a step of. */
  node: CapturedNode | null;
  /** The RenderTexture that it draws into, or null for the screen. */
  target: CapturedNode | null;
  /** How many vertices it draws. 0 for a step of a clip or a filter. */
  vertices: number;
  /** How many images it samples. 0 for a step of a clip or a filter. */
  textures: number;
}

/** One frame, as `renderer.capture()` describes it. */
export interface Capture {
  /** The draw order before batching. */
  commands: CapturedCommand[];
  /** The draw calls, each with the reason that it is separate. */
  batches: CapturedBatch[];
}

const MOST_PATH_STEPS = 12;
const ROOT_NAMES = ['scene', 'overlay'];

/** Wasm knows nodes only by slot. */
function nodeFinder(roots: readonly Node[]): (slot: number) => CapturedNode | null {
  const nodes = new Set([
    ...roots,
    ...rendererHooks.flatMap((hooks) => hooks.offscreenRoots?.() ?? []),
  ]);
  const bySlot = new Map<number, Node>();
  const places = new Map<Node, number>();
  for (const node of nodes) {
    bySlot.set(node.$id & SLOT_MASK, node);
    for (const id of node.$hiddenNodes()) bySlot.set(id & SLOT_MASK, node);
    const stencil = node.$clip?.stencil;
    if (stencil && !stencil.destroyed) nodes.add(stencil);
    for (let child = node.$children?.first, i = 0; child; child = child.$next) {
      nodes.add(child);
      places.set(child, i++);
    }
  }
  const stepOf = (node: Node): string =>
    node.name ||
    (ROOT_NAMES[roots.indexOf(node)] ??
      node.constructor.name + (node.parent ? `[${places.get(node)}]` : ''));

  return (slot) => {
    const object = bySlot.get(slot);
    if (!object) return null;
    const steps: string[] = [];
    for (
      let node: Node | null = object;
      node && steps.length <= MOST_PATH_STEPS;
      node = node.parent
    ) {
      steps.unshift(steps.length < MOST_PATH_STEPS ? stepOf(node) : '…');
    }
    const described = { name: object.name, type: object.constructor.name, path: steps.join(' > ') };
    return Object.defineProperty(described, 'object', { value: object }) as CapturedNode;
  };
}

/** To a program, the quads of a particle system or a tile layer are like any others. */
function commandName(type: number): CapturedCommand['type'] {
  const name = COMMAND_TYPE_NAMES[type]!;
  return name === 'source' ? 'quad' : name;
}

/** Call it straight after the wasm renderer's capture(). */
export function readCapture(roots: readonly Node[]): Capture {
  const at = wasm.scratchAddress(0) >> 2;
  const rows = Array.from({ length: result(1) }, (_, i) =>
    heap.u32.slice(at + 5 * i, at + 5 * i + 5),
  );
  const draws = rows.splice(0, result(0));
  const find = nodeFinder(roots);
  return {
    commands: rows.map(([type, node, target, count, depth]) => ({
      type: commandName(type!),
      node: find(node!),
      count: count!,
      depth: depth!,
      target: find(target!),
    })),
    batches: draws.map(([reason, node, target, vertices, textures]) => {
      const breakReason = BREAK_REASON_NAMES[reason!]!;
      const [cause, remedy] = REASONS[breakReason];
      return {
        breakReason,
        cause,
        remedy,
        node: find(node!),
        target: find(target!),
        vertices: vertices!,
        textures: textures!,
      };
    }),
  };
}
