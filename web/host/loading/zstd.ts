// A module of its own, so that the decoder is fetched only by pages that need it.
import { Decompress } from 'fzstd';

export function decompressZstd(
  pieces: Uint8Array[],
  take: (piece: Uint8Array<ArrayBuffer>) => void,
): void {
  const stream = new Decompress((piece) => {
    take(new Uint8Array(piece));
  });
  for (const [i, piece] of pieces.entries()) stream.push(piece, i === pieces.length - 1);
}
