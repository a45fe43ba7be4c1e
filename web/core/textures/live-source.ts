// The source of a `Texture.from` texture, and where its copy is kept. A copy in memory survives a
// reset of the GPU, but taking one waits for the GPU to hand the pixels back. So a source that is
// copied on every frame, as a video is, stays on the GPU, in a canvas that each copy reuses.
// It moves to memory once it rests.
import { copyOnto, kindOf, snapshot, type TextureSource } from './snapshot.js';

export type Copy = ImageBitmap | ImageData | OffscreenCanvas;

const REST_MS = 200;
const COPIES_BEFORE_STREAMING = 3;

/** Counts copies that follow each other closely. */
class Pace {
  #last = -Infinity;
  #run = 0;

  /** Notes a copy, and says whether it is a part of a stream. */
  tick(): boolean {
    const now = performance.now();
    this.#run = now - this.#last < REST_MS ? this.#run + 1 : 0;
    this.#last = now;
    return this.#run >= COPIES_BEFORE_STREAMING;
  }
}

// A VideoFrame never changes, so a stream of them makes a new texture each time.
const videoFramePace = new Pace();

// No event tells of a reset, and what has died with the GPU reads back as transparent. This opaque
// pixel on the GPU is older than every copy there, so they are alive if it is.
let witness: ImageBitmap | undefined;

function makeWitness(): ImageBitmap {
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: false })!;
  context.fillRect(0, 0, 1, 1);
  return context.canvas.transferToImageBitmap();
}

function isAlive(pixel: ImageBitmap): boolean {
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(pixel, 0, 0);
  return context.getImageData(0, 0, 1, 1).data[3] !== 0;
}

/** The copy of a source that is streaming. */
interface Stream {
  context: OffscreenCanvasRenderingContext2D;
  witness: ImageBitmap;
}

export class LiveSource {
  /** Given a copy to keep in place of the last. With `differs`, its pixels may not be the same. */
  onReplace: ((copy: Copy, differs: boolean) => void) | undefined;

  readonly #source: TextureSource;
  /** ImageData has none, as it is in memory already. */
  readonly #pace: Pace | undefined;
  #stream: Stream | undefined;
  #timer = 0;

  constructor(source: TextureSource) {
    this.#source = source;
    const kind = kindOf(source);
    if (kind !== 'ImageData') this.#pace = kind === 'VideoFrame' ? videoFramePace : new Pace();
  }

  copy(): Copy {
    if (!this.#pace?.tick() || this.#stream?.context.isContextLost?.()) {
      const copy = snapshot(this.#source);
      this.close();
      return copy;
    }
    const stream = (this.#stream ??= {
      witness: (witness ??= makeWitness()),
      context: new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: false })!,
    });
    copyOnto(stream.context, this.#source);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#moveToMemory(stream), REST_MS);
    return stream.context.canvas;
  }

  /** The last copy is no longer needed. */
  close(): void {
    clearTimeout(this.#timer);
    if (this.#stream) this.#stream.context.canvas.width = 0; // frees it now
    this.#stream = undefined;
  }

  #moveToMemory(stream: Stream): void {
    try {
      const moved = snapshot(stream.context.canvas);
      const hasSurvived = isAlive(stream.witness);
      if (!hasSurvived && witness === stream.witness) witness = undefined;
      this.onReplace?.(hasSurvived ? moved : snapshot(this.#source), !hasSurvived);
      this.close();
    } catch {
      // The source has since been closed or emptied, so the copy is all that there is.
    }
  }
}
