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
  format: string;
  version: number;
  resources?: Record<string, unknown>[];
  nodes: Record<string, unknown>[];
}

export interface SaveSceneOptions {
  /** Where the file will be. Addresses are then relative to it, and not to the server's root. */
  base?: string | URL;
  /** True writes signed addresses whole. By default their signatures, which expire, are left out. */
  keepSignatures?: boolean;
  /** With this, what cannot be saved is described to it and left out, in place of an error. */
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

class SceneWriter implements SavingScene {
  readonly resources: Values[] = [];
  readonly problems: [problem: string, node: Node][] = [];
  /** The index of each node in the file. It grows as links to nodes outside the tree are met. */
  readonly places = new Map<Node, number>();

  readonly #indices = new Map<object, number>();
  readonly #parts = new Map<Node, [owner: Node, Part]>();
  /** In the file, which leaves out such nodes as a ScrollView's content. */
  readonly #parents = new Map<Node, Node>();
  #node!: Node;
  #type!: SavedNodeType;
  #property = '';
  #valueCount = 0;

  constructor(readonly spelling: Spelling) {}

  /** Parents first, and with no recursion, since a tree may be of any depth. */
  include(root: Node): number {
    if (this.places.has(root)) return this.places.get(root)!;
    for (const stack = [root]; stack.length > 0;) {
      const node = stack.pop()!;
      if (this.places.has(node)) continue;
      this.places.set(node, this.places.size);
      const children = findNodeType(node)![1].childrenOf?.(node) ?? node.children;
      for (let i = children.length; i-- > 0;) stack.push(children[i]!);
      for (const child of children) if (!this.places.has(child)) this.#parents.set(child, node);
      for (const [part, about] of this.#partsOf(node)) this.#parts.set(part, [node, about]);
    }
    return this.places.get(root)!;
  }

  write(node: Node): Values {
    this.#node = node;
    const [type, kind] = findNodeType(node)!;
    this.#type = kind;
    const [owner, part] = this.#parts.get(node) ?? [];
    const place: Values = {};
    if (this.#parents.has(node)) place.parent = this.places.get(this.#parents.get(node)!);
    if (owner) Object.assign(place, { map: this.places.get(owner), part: part!.key });
    this.#findUnsaved(node);

    const special = kind.read?.(node) ?? {};
    if (kind.withoutOwner && !owner) {
      this.#report(kind.withoutOwner);
    } else if (typeof special.url === 'string' && !this.#lasts(special.url)) {
      this.#report(`url has ${passing(special.url)}`);
    } else {
      return this.#fill(
        { type, ...place },
        part ? { ...kind.defaults, ...part.given } : kind.defaults,
        special,
      );
    }
    // Its children keep their places.
    return this.#fill({ type: 'Node', ...place }, NODE_DEFAULTS, {});
  }

  /** Adds the properties that differ from `usual`. Those in `special` are read from there. */
  #fill(entry: Values, usual: Values, special: Values): Values {
    const skipped: string[] = [];
    const node = this.#node as unknown as Values;
    for (const key in usual) {
      const value = key in special ? special[key] : node[key];
      if (value === usual[key] || value === undefined) continue;
      if (usual[key] === null && isEmpty(value)) continue;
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
    const name = node.name ? show(node.name) : `at place ${this.places.get(node)}`;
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
      return Array.from(value, (item) => this.#encode(item));
    }
    if (value instanceof Node) return this.#placeOf(value);
    if (!isPlainObject(value)) return this.#indexOf(value);
    const given = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(given.map(([key, item]) => [key, this.#encode(item)]));
  }

  #placeOf(node: Node): number {
    if (node.destroyed) this.#refuse('a node that has been destroyed');
    if (this.#type.links?.[this.#property] !== 'weak') return this.include(node);
    return this.places.get(node) ?? this.#refuse('a node that is not being saved');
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
 * A node and its descendants as JSON data, with their textures, fonts and maps by address.
 * It throws if anything in them cannot be saved, and names it.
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
  for (const node of writer.places.keys()) nodes.push(writer.write(node));
  for (const [node, place] of writer.places) {
    const removed = writer.removedFrom(node);
    if (removed.length > 0) nodes[place]!.removed = removed;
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
