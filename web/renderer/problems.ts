// Errors for what a frame met and drew around.
import { QuadrilleError } from '../errors.js';
import { imageTooLarge, sizeOfImage } from '../textures/images.js';
import type { CoreRenderer } from '../wasm/module.js';
import { result, wasm } from '../wasm/runtime.js';

export function problemError(
  core: CoreRenderer,
  index: number,
  maxTextureSize: number,
): QuadrilleError {
  core.describeProblem(index);
  const subject = result(1);
  switch (wasm.statusCode(result(0))) {
    case 'TEXTURE_DESTROYED':
      return new QuadrilleError(
        'TEXTURE_DESTROYED',
        'A texture was destroyed while sprites still had it, and they now draw nothing. ' +
          'Destroy those sprites too, or give them another texture.',
      );
    case 'IMAGE_TOO_LARGE':
      return imageTooLarge('An image in the scene', sizeOfImage(subject), maxTextureSize);
    case 'UPLOAD_FAILED':
      return new QuadrilleError(
        'UPLOAD_FAILED',
        'The browser refused to upload an image, so its sprites draw nothing. ' +
          'One from another origin must be served with CORS.',
      );
    default:
      return new QuadrilleError(
        'SHADER_FAILED',
        "The GPU driver refused one of Quadrille's shaders. Update the driver or the browser.",
      );
  }
}
