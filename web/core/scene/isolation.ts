// Whether a node is drawn as one picture, and its mask. Few are, so nodes have no fields for these.
import { checkBoolean, checkChoice, invalid } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import { readsBackdrop } from '../materials/blend-mode.js';
import { checkNotDrawing } from '../wasm/drawing.js';
import { column, flag, wasm } from '../wasm/runtime.js';
import { checkAlive, isGone, readByte, writeByte } from './columns.js';
import type { Node } from './node.js';
import { refusal } from './tree.js';

const MASK_MODES = ['alpha', 'luminance'] as const;

/** Whether a mask works by its alpha, or by its alpha times its brightness. */
export type MaskMode = (typeof MASK_MODES)[number];

interface Isolation {
  mask: Node | null;
  maskMode: MaskMode;
  isolate: boolean;
}

/** @internal */
export const ISOLATION_DEFAULTS: Readonly<Isolation> = {
  mask: null,
  maskMode: 'alpha',
  isolate: false,
};

const states = new WeakMap<Node, Readonly<Isolation>>();

/** @internal */
export function isolationOf(node: Node): Readonly<Isolation> {
  return states.get(node) ?? ISOLATION_DEFAULTS;
}

/** @internal */
export function checkCanIsolate(node: Node, what: string): void {
  checkNotDrawing(`change a node's ${what}`);
  if (!node.$isOffscreen) return;
  throw new QuadrilleError(
    'INVALID_VALUE',
    `A RenderTexture takes no ${what}. Set that on a Node inside it, or on the sprite that shows it.`,
  );
}

/** A node that draws nothing itself has nothing to blend but its descendants. */
function send(node: Node): void {
  const { isolate, maskMode } = isolationOf(node);
  const blendsGroup = !node.$draws && readByte(node, column.blend) !== 0;
  wasm.setIsolated(node.$id, isolate || blendsGroup, maskMode === 'luminance');
  node.$reblend();
}

/** @internal */
export function setIsolation<Key extends keyof Isolation>(
  node: Node,
  key: Key,
  value: Isolation[Key],
): void {
  if (key === 'isolate') checkBoolean(value, key);
  if (key === 'maskMode') checkChoice(value, key, MASK_MODES);
  if (isGone(node) || value === isolationOf(node)[key]) return;
  checkCanIsolate(node, key);
  if (key === 'mask') sendMask(node, value as Node | null);
  states.set(node, { ...isolationOf(node), [key]: value });
  send(node);
}

function sendMask(node: Node, mask: Node | null): void {
  if (mask !== null && typeof mask?.$id !== 'number') throw invalid('mask', 'a Node or null', mask);
  if (mask) checkAlive(mask);
  const status = wasm.setMask(node.$id, mask?.$id ?? 0);
  if (status !== 0) throw refusal(status, mask!);
}

/** @internal */
export function setBlend(node: Node, mode: number): void {
  const old = readByte(node, column.blend);
  if (old === mode || node.$id === 0) return;
  if (node.$draws && !readsBackdrop(old) && !readsBackdrop(mode)) {
    writeByte(node, column.blend, flag.structure, mode);
    node.$reblend();
    return;
  }
  checkCanIsolate(node, 'blendMode');
  wasm.setBlend(node.$id, mode);
  send(node);
}
