import {
  checkBoolean,
  checkFunction,
  checkOptions,
  invalid,
  isList,
  isPlainObject,
  show,
} from '../core/checks.js';
import { QuadrilleError } from '../core/errors.js';
import { saveAddress, type Spelling } from '../core/saving/addresses.js';
import { ownFields } from '../core/saving/own-fields.js';
import type { Part, SavedNodeType, SavingScene, Values } from '../core/saving/saved-kind.js';
import { NODE_DEFAULTS } from '../core/saving/saved-nodes.js';
import { checkAlive } from '../core/scene/columns.js';
import { Node } from '../core/scene/node.js';
import { hasOwnListeners } from '../core/scene/node-events.js';
import { absolute, checkAddress, label } from '../host/loading/download.js';
import { checkLimits, checkValueCount } from './limits.js';
import { findNodeType, findResourceType } from './saved-types.js';

/** JSON data, as docs/scene.schema.json describes it. */
export interface SceneData {
  /** Always `'quadrille-scene'`. */
  format: string;
  /** The version of the format, which is 1. */
  version: number;
  /** Textures, fonts, filters and the like, which nodes refer to by index. */
  resources?: Record<string, unknown>[];
  /** Every node, with the root first. Each refers to its parent by index. */
  nodes: Record<string, unknown>[];
}

/** Options for `saveScene()`. */
export interface SaveSceneOptions {
  /** The URL that the scene file will have. URLs in it are then relative to that. */
  base?: string | URL;
  /** True keeps signed URLs whole. By default their signatures, which expire, are left out. */
  keepSignatures?: boolean;
  /** Called for each thing that cannot be saved, which is then left out in place of an error. */
  onSkip?: (problem: string, node: Node) => void;
}

const MOST_LISTED = 10;
// What a value becomes if it cannot be saved. Whatever holds it is then left out too.
const UNSAVED = new Error();

const passing = (url: string): string =>
  `the address ${label(url)}, which lasts only as long as this page`;

function isEmpty(value: unknown): boolean {
  return isList(value) ? value.length === 0 : isPlainObject(value) && !Object.keys(value).length;
}

/** Takes out of an entry what could not be loaded without the property that was left out. */
function dropDependents(entry: Values, skipped: string): void {
  if (skipped === 'material') delete entry.attributes;
  if (skipped === 'styles') delete entry.markup;
  if (skipped === 'frames' || (skipped === 'animations' && 'animation' in entry)) {
    for (const key of ['animation', 'frameIndex', 'playing']) delete entry[key];
    entry.frames = [];
  }
}

/** Its entry and the class that loading would give it, or text that says why it has no entry. */
function describeResource(
  resource: object,
  scene: SavingScene,
): [Values, { prototype: object }] | string {
  // An atlas is known by its origin, which is plain data.
  if (isPlainObject(resource) && resource.type === 'atlas') return [resource, Object];
  const [type, saved] = findResourceType(resource) ?? [];
  if (!saved) return `${show(resource)}, which is not data`;
  const values = saved.describe!(resource, scene);
  return typeof values === 'string' ? values : [{ type, ...values }, saved.Class!];
}

/** A node's place in the file. */
interface Place {
  index: number;
  /** In the file, which leaves out such nodes as a ScrollView's content. */
  parent: number | undefined;
  type: string;
  kind: SavedNodeType;
}

const NOTHING_SPECIAL: Values = {};

const lists = new WeakMap<Values, [keys: string[], values: unknown[]]>();

/** Lists are quicker to go through than an object of this many members. */
function listsOf(usual: Values): [keys: string[], values: unknown[]] {
  if (!lists.has(usual)) lists.set(usual, [Object.keys(usual), Object.values(usual)]);
  return lists.get(usual)!;
}

class SceneWriter implements SavingScene {
  readonly resources: Values[] = [];
  readonly problems: [problem: string, node: Node][] = [];
  /** It grows as links to nodes outside the tree are met. */
  readonly places = new Map<Node, Place>();
  /** The nodes whose files made parts. */
  readonly owners: Node[] = [];

  readonly #indices = new Map<object, number>();
  readonly #parts = new Map<Node, [owner: Node, Part]>();
  #node!: Node;
  #type!: SavedNodeType;
  #property = '';
  #valueCount = 0;

  constructor(readonly spelling: Spelling) {}

  /** Parents first, and with no recursion, since a tree may be of any depth. */
  include(root: Node): number {
    const nodes = [root];
    const parents: (number | undefined)[] = [undefined];
    while (nodes.length > 0) {
      const node = nodes.pop()!;
      const parent = parents.pop();
      if (this.places.has(node)) continue;
      const { 0: type, 1: kind } = findNodeType(node)!;
      const index = this.places.size;
      this.places.set(node, { index, parent, type, kind });
      const children = kind.childrenOf?.(node) ?? node.children;
      for (let i = children.length; i-- > 0;) {
        nodes.push(children[i]!);
        parents.push(index);
      }
      if (!kind.parts) continue;
      this.owners.push(node);
      for (const [part, about] of this.#partsOf(node)) this.#parts.set(part, [node, about]);
    }
    return this.places.get(root)!.index;
  }

  write(node: Node, { parent, type, kind }: Place): Values {
    this.#node = node;
    this.#type = kind;
    const entry: Values = parent === undefined ? { type } : { type, parent };
    const made = this.#parts.get(node);
    if (made) Object.assign(entry, { map: this.places.get(made[0])!.index, part: made[1].key });
    this.#findUnsaved(node);

    const special = kind.read?.(node) ?? NOTHING_SPECIAL;
    if (kind.withoutOwner && !made) {
      this.#report(kind.withoutOwner);
    } else if (typeof special.url === 'string' && !this.#lasts(special.url)) {
      this.#report(`url has ${passing(special.url)}`);
    } else {
      const usual = made ? { ...kind.defaults, ...made[1].given } : kind.defaults;
      return this.#fill(entry, usual, special);
    }
    // Its children keep their places.
    return this.#fill({ ...entry, type: 'Node' }, NODE_DEFAULTS, NOTHING_SPECIAL);
  }

  /** Adds the properties that differ from `usual`. Those in `special` are read from there. */
  #fill(entry: Values, usual: Values, special: Values): Values {
    const skipped: string[] = [];
    const node = this.#node as unknown as Values;
    const { 0: keys, 1: usualValues } = listsOf(usual);
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i]!;
      const value = special !== NOTHING_SPECIAL && key in special ? special[key] : node[key];
      if (value === usualValues[i] || value === undefined) continue;
      if (usualValues[i] === null && isEmpty(value)) continue;
      this.#property = key;
      try {
        entry[key] = key === 'url' ? this.#address(value as string) : this.#encode(value);
      } catch (error) {
        if (error !== UNSAVED) throw error;
        skipped.push(key);
      }
    }
    for (const key of skipped) dropDependents(entry, key);
    return entry;
  }

  /** The keys of the node's parts that have been destroyed or taken out of the scene. */
  removedFrom(owner: Node): string[] {
    return [...this.#partsOf(owner)].flatMap(([node, { key }]) =>
      this.places.has(node) ? [] : key,
    );
  }

  hasFileOf(node: Node): boolean {
    if (!this.places.has(node)) return false;
    const { url } = findNodeType(node)![1].read!(node);
    return url === undefined || this.#lasts(url as string);
  }

  /** It has none that could be loaded again if its file's address will not last. */
  #partsOf(node: Node): Iterable<[Node, Part]> {
    const [, type] = findNodeType(node)!;
    return type.parts && this.hasFileOf(node) ? type.parts(node) : [];
  }

  #describeNode(): string {
    const node = this.#node;
    const name = node.name ? show(node.name) : `at place ${this.places.get(node)!.index}`;
    return `the ${node.constructor.name} ${name}`;
  }

  #report(problem: string): void {
    this.problems.push([`In ${this.#describeNode()}, ${problem}.`, this.#node]);
  }

  #refuse(what: string): never {
    this.#report(`${this.#property} has ${what}`);
    throw UNSAVED;
  }

  #findOwn(object: object, Class: { prototype: object }, subject: string): void {
    if (Object.getPrototypeOf(object) !== Class.prototype) {
      this.#report(`${subject} is of your own class ${object.constructor.name}`);
    }
  }

  #findUnsaved(node: Node): void {
    this.#findOwn(node, this.#type.Class, 'it');
    for (const key of ownFields(node)) {
      this.#report(
        `${key} is a ${typeof Reflect.get(node, key) === 'function' ? 'callback' : 'field of your own'}`,
      );
    }
    if (hasOwnListeners(node)) this.#report('a listener is a callback');
    const problem = this.#type.findUnsaved?.(node);
    if (problem) this.#report(problem);
  }

  #lasts(url: string): boolean {
    return saveAddress(url, absolute('.'), this.spelling) !== null;
  }

  #address(url: string): string {
    return saveAddress(url, absolute('.'), this.spelling) ?? this.#refuse(passing(url));
  }

  #encode(value: unknown): unknown {
    if (typeof value === 'number' && !Number.isFinite(value)) this.#refuse(`the number ${value}`);
    if (typeof value !== 'object' || value === null) return value;
    if (isList(value)) {
      checkValueCount((this.#valueCount += value.length), () => this.#describeNode());
      const items: unknown[] = [];
      for (let i = 0; i < value.length; i++) items.push(this.#encode(value[i]));
      return items;
    }
    if (value instanceof Node) return this.#placeOf(value);
    if (!isPlainObject(value)) return this.#indexOf(value);
    // A spread keeps a member named `__proto__` as its own, so assigning to the copy is safe.
    const copy: Values = { ...value };
    for (const key in copy) {
      if (copy[key] === undefined) delete copy[key];
      else copy[key] = this.#encode(copy[key]);
    }
    return copy;
  }

  #placeOf(node: Node): number {
    if (node.destroyed) this.#refuse('a node that has been destroyed');
    if (this.#type.links?.[this.#property] !== 'weak') return this.include(node);
    return this.places.get(node)?.index ?? this.#refuse('a node that is not being saved');
  }

  /** The resource's index in the file. The resources that it refers to are written before it. */
  #indexOf(resource: object): number {
    if (!this.#indices.has(resource)) {
      const described = describeResource(resource, this);
      if (typeof described === 'string') this.#refuse(described);
      const [{ type, url, atlas, ...rest }, Class] = described;
      this.#findOwn(resource, Class, this.#property);
      const address = url === undefined ? {} : { url: this.#address(url as string) };
      const sheet = atlas === undefined ? {} : { atlas: this.#indexOf(atlas as object) };
      const entry = { type, ...address, ...sheet, ...(this.#encode(rest) as Values) };
      this.#indices.set(resource, this.resources.push(entry) - 1);
    }
    return this.#indices.get(resource)!;
  }
}

/**
 * Returns a node and its descendants as JSON data, with textures, fonts and maps as URLs. It throws
 * `CANNOT_SAVE` for anything that it cannot save, unless you pass `onSkip`.
 *
 * @example
 * const copy = await loadScene(saveScene(level));
 */
export function saveScene(root: Node, options?: SaveSceneOptions): SceneData {
  if (!(root instanceof Node)) throw invalid('The scene', 'a Node, such as renderer.scene', root);
  checkAlive(root);
  const {
    base,
    onSkip,
    keepSignatures = false,
  } = checkOptions(options, 'saveScene()', ['base', 'onSkip', 'keepSignatures']);
  if (onSkip !== undefined) checkFunction(onSkip, 'onSkip');

  const writer = new SceneWriter({
    base: base === undefined ? base : absolute(checkAddress(base)),
    keepSignatures: checkBoolean(keepSignatures, 'keepSignatures'),
  });
  writer.include(root);
  const nodes: Values[] = [];
  writer.places.forEach((place, node) => nodes.push(writer.write(node, place)));
  for (const owner of writer.owners) {
    const removed = writer.removedFrom(owner);
    if (removed.length > 0) nodes[writer.places.get(owner)!.index]!.removed = removed;
  }

  const { problems, resources } = writer;
  if (problems.length > 0 && !onSkip) {
    const listed = problems.slice(0, MOST_LISTED).map(([problem]) => problem);
    if (problems.length > MOST_LISTED) listed.push(`And ${problems.length - MOST_LISTED} more.`);
    const remedy = 'Remove those, or pass { onSkip } to leave them out.';
    throw new QuadrilleError(
      'CANNOT_SAVE',
      ['The scene cannot be saved.', ...listed, remedy].join('\n'),
    );
  }
  const data = { format: 'quadrille-scene', version: 1, resources, nodes };
  checkLimits(data);
  for (const [problem, node] of problems) onSkip!(problem, node);
  return data;
}
