// The types of node and resource that this build can save and load, by their names in a file.
import { SAVED_KINDS } from '#build/saved-kinds.js';
import { show } from '../core/checks.js';
import { QuadrilleError } from '../core/errors.js';
import { savedCore } from '../core/saving/saved-core.js';
import type {
  Entry,
  SavedKind,
  SavedNodeType,
  SavedResourceType,
  SavedType,
} from '../core/saving/saved-kind.js';
import { followSeparateKinds } from '../core/saving/separate-kinds.js';
import { notInLite } from './not-in-lite.js';

/** Types by their names, which can also be found from an object. */
class Types<Type extends { Class?: { prototype: object } }> extends Map<string, Type> {
  readonly #byPrototype = new Map<object | undefined, [string, Type]>();

  addAll(types: Record<string, Type> = {}): void {
    for (const named of Object.entries(types)) {
      this.set(...named);
      this.#byPrototype.set(named[1].Class?.prototype, named);
    }
  }

  /** The type of an object's nearest class, with the type's name. */
  readonly find = (object: object): [string, Type] | undefined => {
    let prototype = Reflect.getPrototypeOf(object);
    while (prototype && !this.#byPrototype.has(prototype))
      prototype = Reflect.getPrototypeOf(prototype);
    return prototype ? this.#byPrototype.get(prototype) : undefined;
  };
}

export const nodeTypes = new Types<SavedNodeType>();
export const resourceTypes = new Types<SavedResourceType>();
export const findNodeType = nodeTypes.find;
export const findResourceType = resourceTypes.find;

function addKind({ nodes, resources }: SavedKind): void {
  nodeTypes.addAll(nodes);
  resourceTypes.addAll(resources);
}

[savedCore, ...SAVED_KINDS].forEach(addKind);
followSeparateKinds(addKind);

/** The reader has checked the name against the schema, so a type that is missing is in another entry. */
export function typeOfEntry({ type }: Entry): SavedType {
  const found = nodeTypes.get(type) ?? resourceTypes.get(type);
  if (found) return found;
  const subject = `The scene has the type ${show(type)}`;
  if (!type.includes('Spine')) throw notInLite(subject);
  const remedy = "Import 'quadrille/spine' first, and loadScene from 'quadrille'.";
  throw new QuadrilleError('INVALID_SCENE', `${subject}, which has not been imported. ${remedy}`);
}
