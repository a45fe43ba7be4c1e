// The one warning for a map that names tiles which its tilesets lack. Tiled draws such a map too.
import { show } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { warn } from '../../core/warnings.js';
import { label } from '../../host/loading/download.js';
import type { LayerEntry, MapFile } from './map-file.js';
import type { TileMap } from './tile-map.js';
import { GID_BITS } from './tile-map-layer.js';

const MOST_LISTED = 5;

function describeCells({ node, blocks }: LayerEntry, known: Set<number>): string {
  const isMissing = (gid: number): boolean => !known.has(gid & GID_BITS);
  const { x, y, width, gids } = blocks!.find((block) => block.gids!.some(isMissing))!;
  const at = gids!.findIndex(isMissing);
  const cell = `${x + (at % width)}, ${y + Math.floor(at / width)}`;
  return `the layer ${show(node.name)}, first the gid ${gids![at]! & GID_BITS} at ${cell}`;
}

/** `gapped` are the layers that have such cells. */
export function reportMissingTiles(map: TileMap, file: MapFile, gapped: LayerEntry[]): void {
  const objects = map.objects.filter(({ shape, node }) => shape === 'tile' && !node);
  const count = gapped.length + objects.length + file.brokenAnimations.length;
  if (count === 0) return;

  const known = new Set([0, ...file.tiles.map(([gid]) => gid)]);
  const places = [
    ...gapped.slice(0, MOST_LISTED).map((layer) => describeCells(layer, known)),
    ...objects.slice(0, MOST_LISTED).map(({ id }) => `the object ${id}`),
    ...file.brokenAnimations.slice(0, MOST_LISTED).map((gid) => {
      const { id, tileset } = map.$describe(gid)!;
      return `the animation of the tile ${id} of ${show(tileset.name)}`;
    }),
  ];
  if (count > places.length) places.push(`${count - places.length} more places`);
  const message =
    `The map ${label(map.$origin.url!)} is drawn without the tiles that its tilesets lack, in ` +
    `${places.join('; ')}. A tile may have been removed, or an image made smaller.`;
  warn(new QuadrilleError('UNKNOWN_TILE', message));
}
