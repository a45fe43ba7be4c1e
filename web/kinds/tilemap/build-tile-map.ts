// Makes the nodes of a map that has been read.
import { messageOf, QuadrilleError } from '../../core/errors.js';
import { checkBlendMode, readsBackdrop } from '../../core/materials/blend-mode.js';
import { locate, writeByte } from '../../core/scene/columns.js';
import { createNodeId, type Node } from '../../core/scene/node.js';
import type { Texture } from '../../core/textures/texture.js';
import { column, flag, wasm } from '../../core/wasm/runtime.js';
import { putDoubles, putWords } from '../../core/wasm/scratch.js';
import { AnimatedSprite } from '../sprite/animated-sprite.js';
import { Sprite } from '../sprite/sprite.js';
import { Label } from '../text/label.js';
import type { MapObject } from './map-data.js';
import type { LayerEntry, MapFile, ObjectEntry } from './map-file.js';
import { LOADER_KEY } from './map-space.js';
import { reportMissingTiles } from './missing-tiles.js';
import { catalogue } from './tile-catalogue.js';
import { TileMap } from './tile-map.js';
import { GID_BITS, TileMapLayer } from './tile-map-layer.js';

// The scratch memory never shrinks, so a large layer passes through it in bands.
const CELLS_AT_ONCE = 1 << 16;

/** A change to a map's data could be neither drawn nor saved, so none is allowed. */
function frozen<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

/** Read-only, and left out of the keys, which are for a program's own fields. */
function define(node: object, values: object): void {
  for (const [key, value] of Object.entries(values) as [string, unknown][]) {
    Object.defineProperty(node, key, { value: key === 'properties' ? frozen(value) : value });
  }
}

/** Ids outlast edits to the file, where places do not. Old files have none. */
function notePart(map: TileMap, node: Node, name: string, given: object, keys: Set<string>): void {
  const key = keys.has(name) ? `${name}.${keys.size}` : name;
  keys.add(key);
  const read = Object.keys(given).map((property) => [
    property,
    Reflect.get(node, property) as unknown,
  ]);
  map.$parts.set(node, { key, given: Object.fromEntries(read) as Record<string, unknown> });
}

/** Gives a layer the node that draws its tiles, which has no wrapper. */
function startTiles(layer: TileMapLayer, { blendMode }: LayerEntry, gid = 0, axes = 0): void {
  wasm.makeBatch(layer.$id);
  const inner = {} as Node;
  locate(inner, (layer.$tiles = createNodeId()));
  wasm.startTileLayer(inner.$id, layer.$map.$id, gid, axes);
  writeByte(inner, column.blend, flag.structure, checkBlendMode(blendMode));
  wasm.attach(inner.$id, layer.$id);
}

/** Returns how many cells it left empty, as no tileset has their tiles. */
function fillTiles(layer: TileMapLayer, entry: LayerEntry): number {
  let skipped = 0;
  for (const { x, y, width, height, gids } of entry.blocks!) {
    const band = Math.ceil(CELLS_AT_ONCE / width);
    for (let row = 0; row < height && width > 0; row += band) {
      const part = gids!.subarray(row * width, (row + band) * width);
      putWords(part);
      skipped += layer.$write(x, y + row, width, part.length / width);
    }
  }
  return skipped;
}

class MapBuilder {
  readonly map = Reflect.construct(TileMap, [LOADER_KEY]) as TileMap;
  /** The layers that have cells whose tiles no tileset has. */
  readonly gapped: LayerEntry[] = [];
  readonly #layers: TileMapLayer[] = [];
  readonly #objects: MapObject[] = [];
  readonly #keys = new Set<string>();

  constructor(private readonly file: MapFile) {}

  build(images: readonly Texture[], origin: TileMap['$origin']): void {
    const { map, file } = this;
    wasm.makeTileMap(map.$id);
    define(map, {
      ...file.facts,
      tilesets: frozen(file.tilesets),
      layers: this.#layers,
      objects: this.#objects,
      $map: map,
      $origin: origin,
      $cellOrigin: file.cellOrigin,
      $images: images,
      $describe: catalogue(map, file, images),
    });
    const rows = file.tiles.flatMap((row) => row.with(1, images[row[1]]!.$frame));
    putDoubles([file.parallaxOrigin, file.grid, rows, file.steps.flat()].flat());
    wasm.setTileSet(map.$id, file.tiles.length, file.steps.length);

    file.layers.forEach((entry, index) => this.#addLayer(entry, index));
    Object.freeze(this.#layers);
    Object.freeze(this.#objects);
  }

  #addLayer(entry: LayerEntry, index: number): void {
    const { map, file } = this;
    const layer = Reflect.construct(TileMapLayer, [LOADER_KEY]) as TileMapLayer;
    const objects: MapObject[] = [];
    const { kind, id, properties } = entry;
    define(layer, { kind, id, class: entry.class, properties, objects, $map: map });
    layer.$group = this.#layers[entry.parent] ?? null;
    this.#layers.push((layer.$group ?? map).addChild(layer));
    // GL blends each tile and object by itself. In the other modes the layer is one picture.
    const isPicture = entry.kind === 'group' || readsBackdrop(checkBlendMode(entry.blendMode));
    const blendMode = isPicture ? entry.blendMode : 'normal';
    if (isPicture) entry = { ...entry, blendMode: 'normal' };
    // Below zero, so that a child that is added to the map is drawn over them all.
    const given = { ...entry.node, blendMode, localZOrder: index - file.layers.length };
    notePart(map, Object.assign(layer, given), `layer ${id}`, given, this.#keys);

    if (entry.blocks) {
      startTiles(layer, entry);
      if (fillTiles(layer, entry) > 0) this.gapped.push(entry);
    }
    if (entry.image) this.#addImage(layer, entry);
    for (const object of entry.objects ?? []) {
      const { node, ...data } = this.#addObject(layer, entry, object);
      // These two are left out of the keys, so that an object can be turned into JSON.
      define(data, { layer, node });
      objects.push(frozen(data as MapObject));
    }
    for (const object of Object.freeze(objects)) this.#objects.push(object);
  }

  #addImage(layer: TileMapLayer, entry: LayerEntry): void {
    const { gid, repeatX, repeatY } = entry.image!;
    if (repeatX || repeatY) {
      startTiles(layer, entry, gid, Number(repeatX) + 2 * Number(repeatY));
      return;
    }
    const [x, y] = this.file.origin;
    const given = { x, y, texture: this.map.$describe(gid)!.texture, blendMode: entry.blendMode };
    notePart(this.map, layer.addChild(new Sprite(given)), `image ${entry.id}`, given, this.#keys);
  }

  #addObject(
    layer: TileMapLayer,
    entry: LayerEntry,
    source: ObjectEntry,
  ): Omit<MapObject, 'layer'> {
    const { sprite, label, ...shape } = source;
    const object = { ...shape, gid: shape.gid & GID_BITS, node: null as Node | null };
    if (!sprite && !label) return object;

    const tile = sprite && this.map.$describe(object.gid)!;
    const { name, x, y, rotation, opacity, visible } = object;
    const place = { name, x, y, rotation, opacity, visible, blendMode: entry.blendMode };
    const [Class, look] = !tile
      ? [Label, label]
      : tile.frames.length > 0
        ? [AnimatedSprite, { ...sprite, frames: tile.frames, playing: true }]
        : [Sprite, { ...sprite, texture: tile.texture }];
    const given: object = { ...place, localZOrder: entry.drawsTopDown ? y : 0, ...look };
    try {
      object.node = layer.addChild(new Class(given));
    } catch (cause) {
      if (!(cause instanceof QuadrilleError && cause.code === 'INVALID_VALUE')) throw cause;
      const where = `the object ${object.id} of "layers > ${layer.name}"`;
      throw new SyntaxError(`in ${where}, ${messageOf(cause)}`, { cause });
    }
    notePart(this.map, object.node, `object ${object.id}`, given, this.#keys);
    // A tile object has what its tile has, unless it says otherwise.
    object.class ||= tile?.class ?? '';
    object.properties = { ...tile?.properties, ...object.properties };
    return object;
  }
}

/** Throws a SyntaxError if the file is at fault. */
export function buildTileMap(
  file: MapFile,
  images: readonly Texture[],
  origin: TileMap['$origin'],
): TileMap {
  const builder = new MapBuilder(file);
  try {
    builder.build(images, origin);
    reportMissingTiles(builder.map, file, builder.gapped);
    return builder.map;
  } catch (error) {
    builder.map.destroy();
    throw error;
  }
}
