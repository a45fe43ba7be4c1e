// The types of node and resource that this build can save and load, by their names in a file.
import { SAVED_KINDS } from '#build/saved-kinds.js';
import { show } from '../core/checks.js';
import { savedCore } from '../core/saving/saved-core.js';
import type { Entry, SavedType } from '../core/saving/saved-kind.js';
import { notInLite } from './not-in-lite.js';

const kinds = [savedCore, ...SAVED_KINDS];

export const nodeTypes = new Map(kinds.flatMap(({ nodes }) => Object.entries(nodes)));

export const resourceTypes = new Map(
  kinds.flatMap(({ resources = {} }) => Object.entries(resources)),
);

/** Makes a function that finds the type of an object's nearest class, with the type's name. */
function typeFinder<Type extends { Class?: { prototype: object } }>(
  types: Map<string, Type>,
): (object: object) => [string, Type] | undefined {
  const byPrototype = new Map([...types].map((named) => [named[1].Class?.prototype, named]));
  return (object) => {
    let prototype = Reflect.getPrototypeOf(object);
    while (prototype && !byPrototype.has(prototype)) prototype = Reflect.getPrototypeOf(prototype);
    return prototype ? byPrototype.get(prototype) : undefined;
  };
}

export const findNodeType = typeFinder(nodeTypes);
export const findResourceType = typeFinder(resourceTypes);

/** The reader has checked the name against the schema, so only the lite build can lack it. */
export function typeOfEntry({ type }: Entry): SavedType {
  const found = nodeTypes.get(type) ?? resourceTypes.get(type);
  if (!found) throw notInLite(`The scene has the type ${show(type)}`);
  return found;
}
