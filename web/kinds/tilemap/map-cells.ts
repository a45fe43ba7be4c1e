// The cells of a map's tile layers, which the reader leaves packed.
import { messageOf } from '../../core/errors.js';
import type { Job } from '../../host/loading/load-options.js';
import { fromBase64, unpack } from '../../host/loading/unpack.js';
import type { MapFile } from './map-file.js';

/** The bounds of the cells that have tiles. A slant is a column less a row. */
type UsedCells = Record<'left' | 'top' | 'right' | 'bottom' | 'leastSlant' | 'mostSlant', number>;

export async function unpackBlocks(
  { layers }: MapFile,
  gids: Uint32Array,
  job: Job,
): Promise<void> {
  for (const { blocks = [], node } of layers) {
    for (const block of blocks) {
      job.signal?.throwIfAborted();
      const { width, height, first = 0, packed, compression } = block;
      const length = 4 * width * height;
      block.gids = gids.subarray(first, first + width * height);
      if (packed === undefined) continue;
      try {
        let bytes = fromBase64(packed);
        if (compression) bytes = await unpack(bytes, compression, length);
        if (bytes.length !== length) {
          throw new SyntaxError(
            `has ${bytes.length / 4} cells, and must have ${width} by ${height}`,
          );
        }
        block.gids = new Uint32Array(bytes.buffer);
      } catch (cause) {
        throw new SyntaxError(`"layers > ${node.name} > data" ${messageOf(cause)}`, { cause });
      }
    }
  }
}

export function usedCells({ layers }: MapFile): UsedCells | null {
  let [left, top, leastSlant] = [Infinity, Infinity, Infinity];
  let [right, bottom, mostSlant] = [-Infinity, -Infinity, -Infinity];
  for (const { x, y, width, gids } of layers.flatMap(({ blocks }) => blocks ?? [])) {
    gids!.forEach((gid, i) => {
      if (gid === 0) return;
      const column = x + (i % width);
      const row = y + Math.floor(i / width);
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
      leastSlant = Math.min(leastSlant, column - row);
      mostSlant = Math.max(mostSlant, column - row);
    });
  }
  return left <= right ? { left, top, right, bottom, leastSlant, mostSlant } : null;
}
