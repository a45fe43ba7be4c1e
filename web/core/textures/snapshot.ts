// Copies an image, canvas or video frame as it is now. Without the copy, a canvas that its owner
// went on to reuse would be uploaded with the wrong picture: at first draw, or after a lost
// context.
import { invalid } from '../checks.js';
import { messageOf, QuadrilleError } from '../errors.js';
import { checkImageSize, type Size } from './images.js';

/** What `Texture.from` can copy. */
export type TextureSource =
  | HTMLImageElement
  | HTMLCanvasElement
  | HTMLVideoElement
  | OffscreenCanvas
  | ImageBitmap
  | ImageData
  | VideoFrame;

// By tag, as instanceof fails in a worker and for elements of another frame.
const SIZE_KEYS = new Map<string, [string, string]>([
  ['HTMLImageElement', ['naturalWidth', 'naturalHeight']],
  ['HTMLVideoElement', ['videoWidth', 'videoHeight']],
  ['VideoFrame', ['displayWidth', 'displayHeight']],
  ['HTMLCanvasElement', ['width', 'height']],
  ['OffscreenCanvas', ['width', 'height']],
  ['ImageBitmap', ['width', 'height']],
  ['ImageData', ['width', 'height']],
]);

let copier: OffscreenCanvasRenderingContext2D | undefined;

/** @internal */
export function kindOf(source: unknown): string {
  return Object.prototype.toString.call(source).slice('[object '.length, -1);
}

function measure(source: TextureSource): Size {
  const keys = SIZE_KEYS.get(kindOf(source));
  if (!keys) {
    const expected =
      'an image, canvas, video, ImageBitmap or ImageData (use loadTexture for a URL)';
    throw invalid('The source of a texture', expected, source);
  }
  const [width = 0, height = 0] = keys.map((key) => Reflect.get(source, key) as number);
  const loading =
    ('complete' in source && !source.complete) ||
    ('readyState' in source && source.readyState < source.HAVE_CURRENT_DATA);
  if (loading || width === 0 || height === 0) {
    throw new QuadrilleError(
      'INVALID_IMAGE',
      'The source of the texture has no pixels. It is empty, closed or still loading: ' +
        "await image.decode(), or a video's 'loadeddata' event.",
    );
  }
  checkImageSize('The source of the texture', { width, height });
  return { width, height };
}

/** @internal In place of what the context has. It takes the source's size. */
export function copyOnto(context: OffscreenCanvasRenderingContext2D, source: TextureSource): void {
  const size = measure(source);
  const { canvas } = context;
  // Setting even the same size makes its buffer afresh.
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  else context.clearRect(0, 0, size.width, size.height);
  if (kindOf(source) === 'ImageData') context.putImageData(source as ImageData, 0, 0);
  else context.drawImage(source as CanvasImageSource, 0, 0, size.width, size.height);
}

/** @internal The copy is in main memory, where it survives a reset of the GPU. */
export function snapshot(source: TextureSource): ImageBitmap | ImageData {
  copier ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  try {
    copyOnto(copier, source);
    const { canvas } = copier;
    // WebKit would upload a transferred bitmap with straight alpha. Chromium's number is 537.
    if (navigator.userAgent.includes('AppleWebKit/6'))
      return copier.getImageData(0, 0, canvas.width, canvas.height);
    const bitmap = canvas.transferToImageBitmap();
    // Cloning is the one way to learn, without reading pixels back, that WebGL would refuse it.
    return structuredClone(bitmap, { transfer: [bitmap] });
  } catch (cause) {
    if (cause instanceof QuadrilleError) throw cause;
    copier = undefined; // it may be tainted
    throw new QuadrilleError(
      'INVALID_IMAGE',
      `The source of the texture cannot be read (${messageOf(cause)}). ` +
        "One from another origin needs crossOrigin = 'anonymous' and a server that allows CORS.",
      { cause },
    );
  }
}
