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

/**
 * Where a copy is kept. One on the GPU is quick to take from a video or another canvas, and is lost
 * if the GPU is reset.
 */
export type Place = 'memory' | 'gpu';

const copiers: Partial<Record<Place, OffscreenCanvasRenderingContext2D>> = {};

function kindOf(source: unknown): string {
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
  return { width, height };
}

function copierIn(place: Place): OffscreenCanvasRenderingContext2D {
  const options = { willReadFrequently: place === 'memory' };
  return (copiers[place] ??= new OffscreenCanvas(1, 1).getContext('2d', options)!);
}

/** @internal */
export function snapshot(source: TextureSource, place: Place = 'memory'): ImageBitmap | ImageData {
  const size = measure(source);
  checkImageSize('The source of the texture', size);
  const isData = kindOf(source) === 'ImageData';
  if (isData) place = 'memory';
  const context = copierIn(place);
  // It would upload a transferred bitmap with straight alpha. Chromium's number is 537.
  const isWebKit = navigator.userAgent.includes('AppleWebKit/6');
  try {
    const { canvas } = context;
    // A transfer has left it clear, and setting even the same size makes its buffer afresh.
    if (isWebKit || canvas.width !== size.width || canvas.height !== size.height)
      Object.assign(canvas, size);
    if (isData) context.putImageData(source as ImageData, 0, 0);
    else context.drawImage(source as CanvasImageSource, 0, 0, size.width, size.height);
    if (isWebKit) return context.getImageData(0, 0, size.width, size.height);
    const bitmap = canvas.transferToImageBitmap();
    // Cloning is the one way to learn, without reading pixels back, that WebGL would refuse it.
    return structuredClone(bitmap, { transfer: [bitmap] });
  } catch (cause) {
    delete copiers[place]; // it may be tainted, or lost with the GPU
    if (place === 'gpu') return snapshot(source);
    throw new QuadrilleError(
      'INVALID_IMAGE',
      `The source of the texture cannot be read (${messageOf(cause)}). ` +
        "One from another origin needs crossOrigin = 'anonymous' and a server that allows CORS.",
      { cause },
    );
  }
}
