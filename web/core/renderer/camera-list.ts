import { invalid } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import { heap, type WasmRenderer } from '../wasm/runtime.js';
import { Camera, type Screen } from './camera.js';

/** The cameras of the renderer that is drawing. Wasm names one by its index here. */
export const drawnCameras: { list: readonly Camera[] } = { list: [] };

/** One renderer's cameras. */
export class CameraList {
  /** The overlay's, which is on no list. */
  readonly fixed = new Camera();
  readonly #cameras = new Set<Camera>();
  #list: readonly Camera[] | null = null;

  constructor(private readonly screen: Screen) {
    this.fixed.$screen = screen;
  }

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

  /** Moves those that follow a node. With no seconds, only what is instant happens. */
  follow(seconds: number): void {
    const { list } = this;
    for (let i = 0; i < list.length; i++) list[i]!.$follower?.step(seconds);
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
