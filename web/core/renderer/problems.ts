// A frame does not stop at a problem, such as a destroyed texture. This turns each into an error.
import { MAX_MASK_DEPTH } from '../../generated/constants.js';
import { QuadrilleError } from '../errors.js';
import { formatMismatch, shaderFailed } from '../materials/shader-errors.js';
import { imageTooLarge, sizeOfImage } from '../textures/images.js';
import { codeOf, result, wasm, type WasmRenderer } from '../wasm/runtime.js';

export function problemError(
  core: WasmRenderer,
  index: number,
  maxTextureSize: number,
): QuadrilleError {
  const detail = wasm.UTF8ToString(core.describeProblem(index));
  const subject = result(1);
  switch (codeOf(result(0))) {
    case 'TEXTURE_DESTROYED':
      return new QuadrilleError(
        'TEXTURE_DESTROYED',
        'A texture was destroyed while nodes or a material still had it, and it now shows ' +
          'nothing. Destroy those nodes too, or give them another texture.',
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
        'A stencil or a mask was destroyed while a node still had it, and is now as if empty, which hides what it showed. ' +
          'Give that node another, or null.',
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
    case 'FILTER_IN_STENCIL':
      return new QuadrilleError(
        'FILTER_IN_STENCIL',
        'Inside a stencil, filters, masks and `isolate` are not applied. Use a `mask` in place of ' +
          'the ClippingNode.',
      );
    case 'FILTERS_TOO_DEEP':
      return new QuadrilleError(
        'FILTERS_TOO_DEEP',
        'Nodes with filters, masks or `isolate` can be nested 16 deep, and deeper ones are not ' +
          'drawn. Put several of those on one node instead.',
      );
    case 'MASKS_TOO_DEEP':
      return new QuadrilleError(
        'MASKS_TOO_DEEP',
        `Masks within masks can go ${MAX_MASK_DEPTH} deep, and none may lead back to itself. The ` +
          'node that has the last is not drawn.',
      );
    case 'INVALID_STENCIL':
      return new QuadrilleError(
        'INVALID_STENCIL',
        'A mesh in a stencil covers nothing. Draw the stencil into a RenderTexture, and use a sprite of that.',
      );
    case 'TOO_MANY_LIGHTS':
      return new QuadrilleError(
        'TOO_MANY_LIGHTS',
        'A camera sees 8 lights besides ambient ones, and 4 with shadows. Hide the rest.',
      );
    case 'TOO_MANY_MESHES':
      return new QuadrilleError(
        'TOO_MANY_MESHES',
        'More meshes and joints are in view than this GPU can draw. Hide some.',
      );
    case 'TOO_MANY_VERTICES':
      return new QuadrilleError(
        'TOO_MANY_VERTICES',
        'A node is not drawn, as the scene has more vertices than this GPU can hold. Remove some.',
      );
    case 'FORMAT_MISMATCH':
      return formatMismatch(subject, detail);
    default:
      return shaderFailed(subject, detail);
  }
}
