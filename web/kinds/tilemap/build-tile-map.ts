// Makes the nodes of a map that has been read.
import { messageOf, QuadrilleError } from '../../core/errors.js';
import { checkBlendMode, readsBackdrop } from '../../core/materials/blend-mode.js';
import type { Node } from '../../core/scene/node.js';
import type { Texture } from '../../core/textures/texture.js';
import { AnimatedSprite } from '../sprite/animated-sprite.js';
import { Sprite } from '../sprite/sprite.js';
import { Label } from '../text/label.js';
import type { MapObject } from './map-data.js';
import type { LayerEntry, MapFile, ObjectEntry } from './map-file.js';
import { define, fillTiles, frozen, notePart, startMap, startTiles } from './map-parts.js';
import { LOADER_KEY } from './map-space.js';
import { reportMissingTiles } from './missing-tiles.js';
import { TileMap } from './tile-map.js';
import { GID_BITS, TileMapLayer } from './tile-map-layer.js';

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
    startMap(map, file, images);
    define(map, { layers: this.#layers, objects: this.#objects, $origin: origin, $images: images });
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
      startTiles(layer, entry.blendMode);
      if (fillTiles(layer, entry.blocks) > 0) this.gapped.push(entry);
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
      startTiles(layer, entry.blendMode, gid, Number(repeatX) + 2 * Number(repeatY));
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
