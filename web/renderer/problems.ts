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
    case 'NODE_DESTROYED':
      return new QuadrilleError(
        'NODE_DESTROYED',
        'A stencil was destroyed while a ClippingNode still had it, and now covers nothing. ' +
          'Give the clip another.',
      );
    case 'CLIP_IN_STENCIL':
      return new QuadrilleError(
        'CLIP_IN_STENCIL',
        'A ClippingNode inside a stencil does not clip. Nest the two clips instead, or draw ' +
          'the stencil into a RenderTexture and use a sprite of that.',
      );
    case 'SAMPLES_ITSELF':
      return new QuadrilleError(
        'SAMPLES_ITSELF',
        "A RenderTexture's texture was used while it was being drawn, and shows there as " +
          'transparent. Move the sprite out of it, or hide it from that camera with ' +
          'cullingMask.',
      );
    case 'WRONG_RENDERER':
      return new QuadrilleError(
        'WRONG_RENDERER',
        'A RenderTexture belongs to the first renderer that used it, and is transparent in ' +
          'any other. Make one for each renderer.',
      );
    default:
      return new QuadrilleError(
        'SHADER_FAILED',
        "The GPU driver refused one of Quadrille's shaders. Update the driver or the browser.",
      );
  }
}
