import { invalid } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import type { Size } from '../textures/images.js';
import { heap, type WasmRenderer } from '../wasm/runtime.js';
import { Camera } from './camera.js';

/** The cameras of the renderer that is drawing. Wasm names one by its index here. */
export const drawnCameras: { list: readonly Camera[] } = { list: [] };

/** One renderer's cameras. */
export class CameraList {
  readonly #cameras = new Set<Camera>();
  #list: readonly Camera[] | null = null;

  constructor(private readonly screen: Size) {}

  /** A new array after each change, so that a frame in progress keeps the one it began with. */
  get list(): readonly Camera[] {
    return (this.#list ??= Object.freeze([...this.#cameras]));
  }

  add(camera: Camera): void {
    if (!(camera instanceof Camera)) throw invalid('The camera', 'a Camera', camera);
    if (camera.$screen && camera.$screen !== this.screen) {
      throw new QuadrilleError(
        'WRONG_RENDERER',
        'Another renderer has the camera. Remove it there first.',
      );
    }
    camera.$screen = this.screen;
    this.#cameras.delete(camera);
    this.#cameras.add(camera);
    this.#list = null;
  }

  remove(camera: Camera): void {
    if (!this.#cameras.delete(camera)) {
      throw new QuadrilleError('INVALID_VALUE', 'That is not one of the cameras of this renderer.');
    }
    camera.$screen = null;
    this.#list = null;
  }

  /** Before each frame. */
  send(core: WasmRenderer): void {
    const { list } = this;
    const first = core.cameraAddress(list.length) >> 3;
    for (let i = 0; i < list.length; i++) {
      const data = list[i]!.$read();
      heap.f64.set(data, first + i * data.length);
    }
    drawnCameras.list = list;
  }
}
