// Makes frames of an image in wasm: those of an atlas, and that of an image with a resolution.
import { checkRange } from '../../core/checks.js';
import type { Texture } from '../../core/textures/texture.js';
import { wasm } from '../../core/wasm/runtime.js';
import { putDoubles } from '../../core/wasm/scratch.js';
import type { AtlasFrame, Layout } from '../atlas-files/atlas-file.js';

const NO_CROP = [0, 0, 0, 0];

/** Its id, or zero if it does not fit in the image. */
export function createFrame(
  image: Texture,
  frame: Layout & Pick<AtlasFrame, 'crop' | 'texels' | 'indices'>,
): number {
  const { origin, size, sourceSize, trimOffset, pivot, borders, texels, indices } = frame;
  const rest = [Number(frame.rotated), frame.scale];
  putDoubles(
    origin.concat(
      size,
      sourceSize,
      trimOffset,
      pivot,
      borders,
      frame.crop ?? NO_CROP,
      rest,
      texels,
      indices,
    ),
  );
  return wasm.createAtlasFrame(image.$image, texels.length / 2, indices.length);
}

export function checkResolution(resolution: unknown, name = 'resolution'): number | undefined {
  return resolution === undefined ? undefined : checkRange(resolution, name, 1 / 64, 64);
}

/** Makes a new texture of a whole image `resolution` times smaller in the scene. */
export function setResolution(image: Texture, resolution = 1): void {
  if (resolution === 1) return;
  const size: Layout['size'] = [image.width, image.height];
  const zero: Layout['size'] = [0, 0];
  image.$reframe(
    createFrame(image, {
      ...{ origin: zero, size, sourceSize: size, trimOffset: zero, pivot: zero },
      ...{ scale: resolution, rotated: false, borders: [0, 0, 0, 0], texels: [], indices: [] },
    }),
  );
}
