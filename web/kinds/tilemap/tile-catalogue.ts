// A map's tiles as JavaScript sees them. Textures are cut only for those that are asked for.
import type { Texture } from '../../core/textures/texture.js';
import type { TileInfo } from './map-data.js';
import type { MapFile } from './map-file.js';

// A frame that takes no time is where an animation stays.
const FOR_EVER = 1e9;

export function catalogue(
  map: object,
  { tiles, steps, tilesets, details, layers }: MapFile,
  images: readonly Texture[],
): (gid: number) => TileInfo | undefined {
  const rows = new Map(tiles.map((row) => [row[0], row]));
  const known = new Map<number, TileInfo>();
  const cut = (gid: number, duration?: number): Texture => {
    const [, image, left, top, right, bottom] = rows.get(gid)!;
    const texture = images[image]!.crop(left, top, right - left, bottom - top);
    texture.$duration = duration ?? null;
    return texture;
  };
  // The picture of an image layer has a gid too, but is in no tileset.
  const pictures = new Set(layers.map(({ image }) => image?.gid));
  const ordered = tilesets.toSorted((a, b) => a.firstGid - b.firstGid);

  return (gid) => {
    const row = rows.get(gid);
    if (!row || known.has(gid)) return known.get(gid);
    const tileset = ordered.findLast(({ firstGid }) => firstGid <= gid)!;
    const frames = steps.slice(row[10], row[11]).map(([one, time]) => cut(one, time || FOR_EVER));
    const info = {
      gid,
      id: gid - tileset?.firstGid,
      tileset,
      class: '',
      properties: {},
      objects: [],
      ...details[gid],
      texture: cut(gid),
      frames: Object.freeze(frames),
    };
    if (!pictures.has(gid)) {
      const origin = { type: 'tile', map, gid };
      info.texture.$partOf = { node: map, origin };
      frames.forEach((frame, step) => (frame.$partOf = { node: map, origin: { ...origin, step } }));
    }
    known.set(gid, info);
    return info;
  };
}
