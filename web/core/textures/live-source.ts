// The source of a `Texture.from` texture, and where its copy is kept. A copy in memory survives a
// reset of the GPU, but taking one waits for the GPU to hand the pixels back. So a source that is
// copied on every frame, as a video is, stays on the GPU, and moves to memory once it rests.
import { snapshot, type TextureSource } from './snapshot.js';

type Copy = ImageBitmap | ImageData;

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

export class LiveSource {
  /** Given a copy to keep in place of the last. With `differs`, its pixels may not be the same. */
  onReplace: ((copy: Copy, differs: boolean) => void) | undefined;

  readonly #source: TextureSource;
  readonly #pace: Pace;
  #timer = 0;

  constructor(source: TextureSource) {
    this.#source = source;
    this.#pace = 'codedWidth' in Object(source) ? videoFramePace : new Pace();
  }

  copy(): Copy {
    const isStreaming = this.#pace.tick();
    const older = isStreaming ? (witness ??= makeWitness()) : null;
    const copy = snapshot(this.#source, isStreaming ? 'gpu' : 'memory');
    this.close();
    if (older) this.#timer = setTimeout(() => this.#moveToMemory(copy, older), REST_MS);
    return copy;
  }

  /** The last copy is no longer needed. */
  close(): void {
    clearTimeout(this.#timer);
  }

  #moveToMemory(copy: Copy, older: ImageBitmap): void {
    try {
      const moved = snapshot(copy);
      if (isAlive(older)) return this.onReplace?.(moved, false);
      if (witness === older) witness = undefined;
      this.onReplace?.(snapshot(this.#source), true);
    } catch {
      // The source has since been closed or emptied, so the copy is all that there is.
    }
  }
}
