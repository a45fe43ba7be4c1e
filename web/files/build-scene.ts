// Makes the nodes of a scene that has been read, through the same constructors and setters that a
// program would use. So they check every value that the schema leaves open.
import { isPlainObject, show } from '../core/checks.js';
import { QuadrilleError } from '../core/errors.js';
import type {
  Entry,
  LoadingScene,
  SavedNodeType,
  SavedType,
  Values,
} from '../core/saving/saved-kind.js';
import type { Node } from '../core/scene/node.js';
import { findNodeType, nodeTypes, resourceTypes, typeOfEntry } from './saved-types.js';

/** What src/formats/scene_file.h gives. */
export interface SceneFile {
  resources?: Entry[];
  nodes: Entry[];
  strays?: number[];
}

// The members of a node's entry that say what and where it is, and are none of its properties.
const PLACE_KEYS = ['type', 'parent', 'map', 'part', 'removed', 'url'];

/** A spread keeps a member named `__proto__` as its own, so assigning to the copy is safe. */
function mapValues(object: object, change: (value: unknown, key: string) => unknown): Values {
  const copy: Values = { ...object };
  for (const key in copy) copy[key] = change(copy[key], key);
  return copy;
}

const typeOfNode = (entry: Entry): SavedNodeType => nodeTypes.get(entry.type)!;

/** Works a list out once for each type of node. */
function byType(make: (type: SavedNodeType) => string[]): (entry: Entry) => string[] {
  const lists = new Map<string, string[]>();
  return (entry) =>
    lists.get(entry.type) ?? lists.set(entry.type, make(typeOfNode(entry))).get(entry.type)!;
}

const linksIn = (type: SavedNodeType): string[] => ['mask', ...Object.keys(type.links ?? {})];
/** The members of a node's entry that hold the index of another node. */
const linksOf = byType(linksIn);
/** Those that its constructor does not take. */
const othersOf = byType((type) => [...PLACE_KEYS, ...linksIn(type), ...(type.otherKeys ?? [])]);

/**
 * The places of the nodes that hold something of the user's. The rest are as a map made them, and the
 * artist is free to delete those.
 */
function placesInUse(nodes: Entry[]): Set<unknown> {
  const used = new Set<unknown>(nodes.flatMap((entry) => linksOf(entry).map((key) => entry[key])));
  for (let index = nodes.length; index-- > 0;) {
    const { map, parent, ...rest } = nodes[index]!;
    const isAsMade =
      map !== undefined && Object.keys(rest).every((key) => key === 'type' || key === 'part');
    if (!isAsMade || used.has(index)) used.add(index).add(parent);
  }
  return used;
}

/** Names the entry in an error of ours. */
function naming(list: string, index: number, { name }: Entry, cause: unknown): unknown {
  if (!(cause instanceof QuadrilleError)) return cause;
  const called = name ? `, which is called ${show(name)},` : '';
  return new SyntaxError(`"${list} > ${index}"${called} is refused. ${cause.message}`, { cause });
}

export class SceneBuilder implements LoadingScene {
  /** What each entry has become. */
  readonly #made = new Map<Entry, unknown>();
  readonly #parts = new Map<Node, Map<string, Node>>();

  constructor(private readonly file: SceneFile) {}

  keep(entry: Entry, made: object): void {
    this.#made.set(entry, made);
  }

  /** A copy with resources in place of their indices, and without the `skipped` members. */
  resolve(entry: Entry, skipped: readonly string[] = []): Entry {
    const type = typeOfEntry(entry);
    const copy: Values = {};
    // The reader has kept only the members that the schema names, so none is `__proto__`.
    for (const key in entry) {
      if (!skipped.includes(key)) copy[key] = this.#resolveMember(type, key, entry[key]);
    }
    return copy as Entry;
  }

  #resolveMember({ resourceKeys, nestedKeys }: SavedType, key: string, value: unknown): unknown {
    if (nestedKeys?.includes(key)) {
      const within = (item: unknown): Values =>
        mapValues(item as Values, (inner, name) =>
          resourceKeys?.includes(name) ? this.#follow(inner) : inner,
        );
      return Array.isArray(value) ? value.map(within) : mapValues(value as Values, within);
    }
    if (key === 'uniforms')
      return mapValues(value as Values, (each) =>
        isPlainObject(each) ? this.#follow(each.texture) : each,
      );
    return key === 'filters' || resourceKeys?.includes(key) ? this.#follow(value) : value;
  }

  #follow(value: unknown): unknown {
    if (typeof value === 'number') return this.#resource(value);
    if (Array.isArray(value)) return value.map((each) => this.#follow(each));
    return isPlainObject(value) ? mapValues(value, (each) => this.#follow(each)) : value;
  }

  /** Once every entry with an address has been kept. Returns the root. */
  build(): Node {
    const { nodes, resources = [] } = this.file;
    // In order, so that none waits on a long chain of others.
    resources.forEach((_, index) => this.#resource(index));
    const used = nodes.some((entry) => 'map' in entry) ? placesInUse(nodes) : null;
    const isGone = ({ map, part }: Entry, index: number): boolean =>
      used?.has(index) === false && !this.#partOf(this.nodeAt(map as number), part as string);
    const forEachNode = (action: (node: Node, entry: Entry) => void): void => {
      let index = 0;
      try {
        for (; index < nodes.length; index++) {
          const entry = nodes[index]!;
          if (!isGone(entry, index)) action(this.nodeAt(index), entry);
        }
      } catch (cause) {
        throw naming('nodes', index, nodes[index]!, cause);
      }
    };
    forEachNode((node, entry) => this.#restore(node, entry));
    // A map's nodes have all left it, and those that the scene keeps are now put back.
    forEachNode((_, entry) => this.#prune(entry));
    forEachNode((node, entry) => this.#link(node, entry));
    forEachNode((node, entry) => typeOfNode(entry).finish?.(node));
    return this.nodeAt(0);
  }

  destroy(): void {
    for (const made of this.#made.values()) (made as { destroy?(): void }).destroy?.();
  }

  #resource(index: number): unknown {
    const entry = this.file.resources![index]!;
    try {
      if (!this.#made.has(entry)) this.keep(entry, this.#makeResource(this.resolve(entry)));
    } catch (cause) {
      throw naming('resources', index, entry, cause);
    }
    return this.#made.get(entry);
  }

  #makeResource({ type, ...values }: Entry): object {
    return resourceTypes.get(type)!.create!(values, this);
  }

  #partOf(owner: Node, key: string): Node | undefined {
    if (!this.#parts.has(owner)) {
      const parts = [...findNodeType(owner)![1].parts!(owner)];
      this.#parts.set(owner, new Map(parts.map(([node, part]) => [part.key, node])));
    }
    return this.#parts.get(owner)!.get(key);
  }

  entryAt(index: number): Entry {
    return this.file.nodes[index]!;
  }

  nodeAt(index: number): Node {
    const entry = this.file.nodes[index]!;
    let node = this.#made.get(entry) as Node | undefined;
    try {
      if (!node) this.keep(entry, (node = this.#makeNode(entry)));
    } catch (cause) {
      throw naming('nodes', index, entry, cause);
    }
    return node;
  }

  #makeNode(entry: Entry): Node {
    const type = typeOfNode(entry);
    const { Class } = type;
    if (entry.map === undefined) {
      const values = this.#valuesOf(entry);
      return type.create?.(values) ?? new (Class as new (values: Values) => Node)(values);
    }
    const part = this.#partOf(this.nodeAt(entry.map as number), entry.part as string);
    if (part && Object.getPrototypeOf(part) === Class.prototype) return part;
    const problem = `Its map no longer has the ${entry.type} ${show(entry.part)}.`;
    throw new QuadrilleError('INVALID_VALUE', problem);
  }

  /** Its properties, with resources in place of their indices. */
  #valuesOf(entry: Entry): Values {
    return this.resolve(entry, othersOf(entry));
  }

  #restore(node: Node, entry: Entry): void {
    // A node that came from a file has not been given its saved properties yet.
    if (entry.map !== undefined || 'url' in entry) {
      Object.assign(node, this.#valuesOf(entry)).parent?.removeChild(node);
    }
    typeOfNode(entry).restore?.(node, entry, this);
  }

  #prune(entry: Entry): void {
    for (const key of (entry.removed ?? []) as string[]) {
      this.#partOf(this.#made.get(entry) as Node, key)?.destroy();
    }
  }

  #link(node: Node, entry: Entry): void {
    if (entry.parent !== undefined) this.nodeAt(entry.parent as number).addChild(node);
    for (const key of linksOf(entry)) {
      if (key in entry) Reflect.set(node, key, this.nodeAt(entry[key] as number));
    }
  }
}
