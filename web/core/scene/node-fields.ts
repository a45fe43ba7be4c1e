// The properties that a NodeArray can reach in wasm memory, without their setters.
import { COLUMN, DIRTY, NODE_STORE } from '../../generated/constants.js';
import { findSetter } from './assign.js';

/** The NodeField of src/scene/node_list.h. */
export interface Field {
  store: number;
  offset: number;
  width: number;
  flags: number;
}

export interface DirectProperty {
  /** The properties of this prototype that it stands for. A subclass may have its own. */
  owner: object;
  keys: readonly string[];
  /** All of them are written, and the first is read. */
  fields: readonly Field[];
  /** False if the getter gives something other than what is stored. */
  isReadable: boolean;
}

const properties = new Map<string, DirectProperty>();

export const pairField = (offset: number, flags: number, width = 1): Field => ({
  store: NODE_STORE.pairs,
  offset,
  width,
  flags,
});

export function addDirectProperty(
  owner: object,
  name: string,
  fields: Field[],
  { keys = [name], isReadable = true } = {},
): void {
  properties.set(name, { owner, keys, fields, isReadable });
}

/** Undefined unless every one of the prototypes has the very setters that it stands for. */
export function findDirectProperty(
  name: string,
  prototypes: readonly object[],
): DirectProperty | undefined {
  const property = properties.get(name);
  const isKept = (key: string): boolean =>
    prototypes.every((each) => findSetter(each, key) === findSetter(property!.owner, key));
  return property?.keys.every(isKept) ? property : undefined;
}

/** Options for `new addNode()`. Each sets the property of the same name. */
export function addNodeProperties(owner: object): void {
  const single = (store: number, offset: number, flags: number): Field => ({
    store,
    offset,
    width: 1,
    flags,
  });
  const pairs: Record<string, [number, number]> = {
    x: [COLUMN.x, DIRTY.position],
    y: [COLUMN.y, DIRTY.position],
    rotation: [COLUMN.rotation, DIRTY.turn],
    scaleX: [COLUMN.scaleX, DIRTY.basis],
    scaleY: [COLUMN.scaleY, DIRTY.basis],
    skewX: [COLUMN.skewX, DIRTY.basis],
    skewY: [COLUMN.skewY, DIRTY.basis],
    opacity: [COLUMN.opacity, DIRTY.color],
    localZOrder: [COLUMN.localZ, DIRTY.order],
  };
  for (const [name, [offset, flags]] of Object.entries(pairs))
    addDirectProperty(owner, name, [pairField(offset, flags)]);
  ['z', 'rotationX', 'rotationY'].forEach((name, i) =>
    addDirectProperty(owner, name, [single(NODE_STORE.depths, i, DIRTY.position)]),
  );
  addDirectProperty(owner, 'position', [pairField(COLUMN.x, DIRTY.position, 2)], {
    keys: ['x', 'y'],
  });
  addDirectProperty(owner, 'scale', [
    pairField(COLUMN.scaleX, DIRTY.basis),
    pairField(COLUMN.scaleY, DIRTY.basis),
    single(NODE_STORE.scaleZ, 0, DIRTY.basis),
  ]);
  addDirectProperty(owner, 'tint', [single(NODE_STORE.tints, 0, DIRTY.color)]);
}
