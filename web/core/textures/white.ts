import { snapshot } from './snapshot.js';
import { Texture } from './texture.js';

let white: Texture | undefined;

/** One white texel, so that what has no texture still batches as a sprite would. */
export function whiteTexture(): Texture {
  return (white ??= Texture.$own(
    snapshot(new ImageData(new Uint8ClampedArray(4).fill(255), 1, 1)),
    [0, 0, false, true],
    true,
  ));
}
