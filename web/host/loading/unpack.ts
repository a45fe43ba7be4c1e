// Base64 and decompression, with a bound on what comes out. Each throws a SyntaxError whose message
// follows the name of a field.

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  let letters: string;
  try {
    letters = atob(text);
  } catch (cause) {
    throw new SyntaxError('is not valid base64', { cause });
  }
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

// Data is fed in pieces, so that a vast result is noticed long before it has all been made.
const PIECE = 1024;

async function decompress(
  bytes: Uint8Array<ArrayBuffer>,
  method: string,
  take: (piece: Uint8Array<ArrayBuffer>) => void,
): Promise<void> {
  const pieces = Array.from({ length: Math.ceil(bytes.length / PIECE) }, (_, i) =>
    bytes.subarray(i * PIECE, (i + 1) * PIECE),
  );
  if (method === 'zstd') return (await import('./zstd.js')).decompressZstd(pieces, take);
  const source = new ReadableStream<BufferSource>({
    start(controller) {
      for (const piece of pieces) controller.enqueue(piece);
      controller.close();
    },
  });
  // Tiled takes either of these two under either name.
  const inflater = new DecompressionStream(bytes[0] === 0x1f ? 'gzip' : 'deflate');
  await source.pipeThrough(inflater).pipeTo(new WritableStream({ write: take }));
}

/** `method` is gzip, zlib or zstd. It stops as soon as there are more than `limit` bytes. */
export async function unpack(
  bytes: Uint8Array<ArrayBuffer>,
  method: string,
  limit: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  try {
    await decompress(bytes, method, (piece) => {
      if ((length += piece.length) > limit) throw new RangeError();
      pieces.push(piece);
    });
  } catch (cause) {
    const problem = length > limit ? `unpacks to more than ${limit} bytes` : `is damaged ${method}`;
    throw new SyntaxError(problem, { cause });
  }
  const whole = new Uint8Array(length);
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}
