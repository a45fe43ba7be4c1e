// Makes the nodes of a scene that has been read, through the same constructors and setters that a
// program would use. So they check every value that the schema leaves open.
import { isPlainObject, show } from '../core/checks.js';
import { QuadrilleError } from '../core/errors.js';
import { Effect } from '../core/materials/effect.js';
import { Material } from '../core/materials/material.js';
import { Geometry, type GeometryOptions } from '../kinds/mesh/geometry.js';
import type { RenderTexture } from '../kinds/target/render-texture.js';
import { nodeKinds, type Values } from './node-kinds.js';
import { filterKinds } from './resources.js';
import type { Node } from '../core/scene/node.js';
import type { Textured } from '../core/scene/textured.js';
import type { DrawNode } from '../kinds/shape/draw-node.js';
import { operationFrom, type Recipe } from '../kinds/shape/operation.js';
import type { Atlas } from '../core/textures/atlas.js';
import type { Texture } from '../core/textures/texture.js';
import type { TileMap } from '../kinds/tilemap/tile-map.js';
import type { TileMapLayer } from '../kinds/tilemap/tile-map-layer.js';
import { type SavedTile, SavedTiles, type SavedTileset } from '../kinds/tilemap/saved-tiles.js';

export type Entry = Values & { type: string };

/** What src/formats/scene_file.h gives. */
export interface SceneFile {
  resources?: Entry[];
  nodes: Entry[];
}

// The members that hold indices of resources, however deep.
const RESOURCE_KEYS = ['texture', 'font', 'filters', 'frames', 'animations', 'atlas', 'effect'];
// Those of a node that are not for its constructor.
const LATER = [
  'type',
  'parent',
  'map',
  'part',
  'stencil',
  'space',
  'attributes',
  'operations',
  'tiles',
  'removed',
  'cellOrigin',
  'tilesets',
  'url',
];

const mapValues = (object: object, change: (value: unknown, key: string) => unknown): Values =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

function findFrame({ atlas, name, slice, animation, step }: Values): Texture {
  const { slices, animations } = atlas as Atlas;
  if (name !== undefined) return (atlas as Atlas).get(name as string);
  const found = slices[slice as string] ?? animations[animation as string]?.[step as number];
  if (found) return found;
  throw new QuadrilleError('UNKNOWN_FRAME', `The atlas has no ${show(slice ?? animation)}.`);
}

/**
 * The places of the nodes that hold something of the user's. The rest are as a map made them, and the
 * artist is free to delete those.
 */
function placesInUse(nodes: Entry[]): Set<unknown> {
  const used = new Set<unknown>(nodes.flatMap(({ stencil, space }) => [stencil, space]));
  for (let index = nodes.length; index-- > 0;) {
    const { map, parent, ...rest } = nodes[index]!;
    const isAsMade =
      map !== undefined && Object.keys(rest).every((key) => key === 'type' || key === 'part');
    if (!isAsMade || used.has(index)) used.add(index).add(parent);
  }
  return used;
}

export class SceneBuilder {
  /** What each entry has become. */
  readonly #made = new Map<Entry, unknown>();
  readonly #kinds = nodeKinds();
  readonly #parts = new Map<TileMap, Map<string, Node>>();
  readonly #savedTiles = new Map<Entry, SavedTiles>();

  constructor(private readonly file: SceneFile) {}

  keep(entry: Entry, made: object): void {
    this.#made.set(entry, made);
  }

  /** A copy with resources in place of their indices. */
  resolve(entry: Entry): Entry {
    const follow = (value: unknown): unknown => {
      if (typeof value === 'number') return this.#resource(value);
      if (Array.isArray(value)) return value.map(follow);
      return isPlainObject(value) ? mapValues(value, follow) : value;
    };
    const uniform = (value: unknown): unknown =>
      isPlainObject(value) ? follow(value.texture) : value;
    return mapValues(entry, (value, key) => {
      if (key === 'uniforms') return mapValues(value as Values, uniform);
      // A Mesh has an index as its geometry and settings as its material, and a Sprite the reverse.
      if (key === 'material' || key === 'geometry')
        return typeof value === 'number' ? follow(value) : value;
      return RESOURCE_KEYS.includes(key) ? follow(value) : value;
    }) as Entry;
  }

  /** Once every entry with an address has been kept. Returns the root. */
  build(): Node {
    const { nodes, resources = [] } = this.file;
    // In order, so that none waits on a long chain of others.
    resources.forEach((_, index) => this.#resource(index));
    const used = placesInUse(nodes);
    const isGone = ({ map, part }: Entry, index: number): boolean =>
      !used.has(index) && !this.#partOf(this.#node(map as number) as TileMap, part as string);
    const forEachNode = (action: (node: Node, entry: Entry) => void): void =>
      nodes.forEach((entry, index) => {
        if (!isGone(entry, index))
          this.#within('nodes', index, () => action(this.#node(index), entry));
      });
    forEachNode((node, entry) => this.#dress(node, entry));
    // A map's nodes have all left it, and those that the scene keeps are now put back.
    forEachNode((_, entry) => this.#prune(entry));
    forEachNode((node, entry) => this.#link(node, entry));
    for (const tiles of this.#savedTiles.values()) tiles.reportLosses();
    return this.#node(0);
  }

  destroy(): void {
    for (const made of this.#made.values()) (made as { destroy?(): void }).destroy?.();
  }

  /** Names the entry in any error. */
  #within<T>(list: string, index: number, action: () => T): T {
    try {
      return action();
    } catch (cause) {
      if (!(cause instanceof QuadrilleError)) throw cause;
      throw new SyntaxError(`"${list} > ${index}" is refused. ${cause.message}`, { cause });
    }
  }

  #resource(index: number): unknown {
    const entry = this.file.resources![index]!;
    if (!this.#made.has(entry)) {
      this.keep(
        entry,
        this.#within('resources', index, () => this.#makeResource(this.resolve(entry))),
      );
    }
    return this.#made.get(entry);
  }

  #makeResource({ type, ...values }: Entry): object {
    if (type === 'frame') return findFrame(values);
    if (type === 'target') return (this.#node(values.node as number) as RenderTexture).texture;
    if (type === 'Geometry') {
      const { shape, sizes, ...arrays } = values;
      if (shape === undefined) return new Geometry(arrays as unknown as GeometryOptions);
      return Geometry[shape as 'box'](...((sizes ?? []) as [number]));
    }
    if (type === 'Effect') return new Effect(values);
    if (type === 'Material') {
      const { effect, ...options } = values;
      return new Material(effect as Effect, options);
    }
    if (type === 'crop') {
      const { x, y, width, height, duration } = values as Record<string, number>;
      const texture = (values.texture as Texture).crop(x!, y!, width!, height!);
      texture.$duration = duration! > 0 ? duration! : null;
      return texture;
    }
    return new (filterKinds()[type as 'BlurFilter'][0])(values);
  }

  #partOf(map: TileMap, key: string): Node | undefined {
    if (!this.#parts.has(map)) {
      this.#parts.set(map, new Map([...map.$parts].map(([node, part]) => [part.key, node])));
    }
    return this.#parts.get(map)!.get(key);
  }

  #node(index: number): Node {
    const entry = this.file.nodes[index]!;
    if (!this.#made.has(entry)) {
      this.keep(
        entry,
        this.#within('nodes', index, () => this.#makeNode(entry)),
      );
    }
    return this.#made.get(entry) as Node;
  }

  #makeNode(entry: Entry): Node {
    const { Class } = this.#kinds[entry.type]!;
    if (entry.map === undefined) {
      // A render texture's own filters could name its texture, which must exist first.
      const values = this.#valuesOf(
        entry.type === 'RenderTexture' ? { ...entry, filters: [] } : entry,
      );
      return new (Class as new (values: Values) => Node)(values);
    }
    const part = this.#partOf(this.#node(entry.map as number) as TileMap, entry.part as string);
    if (part && Object.getPrototypeOf(part) === Class.prototype) return part;
    const problem = `Its map no longer has the ${entry.type} ${show(entry.part)}.`;
    throw new QuadrilleError('INVALID_VALUE', problem);
  }

  #valuesOf(entry: Entry): Values {
    const values = Object.entries(this.resolve(entry));
    const own = values.filter(([key]) => !LATER.includes(key));
    // In a file, `type` is the class.
    return Object.fromEntries(
      own.map(([key, value]) => [key === 'lightType' ? 'type' : key, value]),
    );
  }

  #dress(node: Node, entry: Entry): void {
    if (entry.map !== undefined || 'url' in entry) {
      const values = this.#valuesOf(entry);
      delete values.filter;
      Object.assign(node, values).parent?.removeChild(node);
    }
    for (const [name, value] of Object.entries((entry.attributes ?? {}) as Values)) {
      (node as Textured).setAttribute(name, value as number);
    }
    for (const recipe of (entry.operations ?? []) as Recipe[]) {
      (node as DrawNode).$paint(operationFrom(recipe));
    }
    if (entry.tiles) this.#tilesOf(entry).restore(node as TileMapLayer, entry.tiles as SavedTile[]);
  }

  #tilesOf(layer: Entry): SavedTiles {
    const entry = this.file.nodes[layer.map as number]!;
    if (!this.#savedTiles.has(entry)) {
      const map = this.#made.get(entry) as TileMap;
      this.#savedTiles.set(entry, new SavedTiles(map, entry.tilesets as SavedTileset[]));
    }
    return this.#savedTiles.get(entry)!;
  }

  #prune(entry: Entry): void {
    for (const key of (entry.removed ?? []) as string[]) {
      this.#partOf(this.#made.get(entry) as TileMap, key)?.destroy();
    }
  }

  #link(node: Node, entry: Entry): void {
    if (entry.parent !== undefined) this.#node(entry.parent as number).addChild(node);
    for (const key of ['stencil', 'space']) {
      if (key in entry) Reflect.set(node, key, this.#node(entry[key] as number));
    }
  }
}
