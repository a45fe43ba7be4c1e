// How far a camera may move and still show nothing outside a rectangle. Following uses it on every
// frame, so its numbers are in a typed array, where they make no garbage.
import { CAMERA } from '../../generated/constants.js';
import { checkBounds } from '../points.js';
import { boundsOf, cornersOf } from '../polygons.js';
import { Node } from '../scene/node.js';
import type { Camera, ViewportOptions } from './camera.js';

/** A node that has a width, as a map has, stands for where it lies. */
function inWorld(bounds: ViewportOptions): ViewportOptions {
  if (!(bounds instanceof Node) || bounds.width === undefined) return bounds;
  const area = bounds.$area?.();
  return area
    ? boundsOf(cornersOf(area).map((corner) => bounds.toGlobal(corner)))
    : bounds.getBounds();
}

/** @internal */
export class CameraLimits {
  /** Left, top, right and bottom. Then the least and most `x` and `y`, as last measured. */
  readonly #numbers = Float64Array.of(-Infinity, -Infinity, Infinity, Infinity, 0, 0, 0, 0);
  readonly least = this.#numbers.subarray(4, 6);
  readonly most = this.#numbers.subarray(6, 8);

  constructor(bounds: ViewportOptions | null | undefined) {
    if (bounds === undefined || bounds === null) return;
    const { x, y, width, height } = checkBounds(inWorld(bounds), 'bounds');
    this.#numbers.set([x, y, x + width, y + height]);
  }

  /** Where the view is the larger, both limits centre the rectangle. The camera must have a size. */
  measure(camera: Camera): void {
    const { $data: data, $screen: screen } = camera;
    const own = camera.viewport ?? camera.target;
    const area = own ?? screen!;
    const seen = own ?? screen!.visibleBounds;
    const cos = Math.abs(Math.cos(data[CAMERA.rotation]!)) / (2 * data[CAMERA.zoom]!);
    const sin = Math.abs(Math.sin(data[CAMERA.rotation]!)) / (2 * data[CAMERA.zoom]!);
    for (let axis = 0; axis < 2; axis++) {
      const half = (axis ? area.height : area.width) / 2;
      const reach = axis
        ? seen.height * cos + seen.width * sin
        : seen.width * cos + seen.height * sin;
      let least = this.#numbers[axis]! + reach - half;
      let most = this.#numbers[axis + 2]! - reach - half;
      if (screen?.roundPixels) {
        // The view's corner is drawn on a grid, as in Camera::snap, and must not be rounded outwards.
        const step = Math.max(1, 1 / (data[CAMERA.zoom]! * (camera.target ?? screen).resolution));
        const toCorner = half - half / data[CAMERA.zoom]!;
        least = Math.ceil((least + toCorner) / step - 1e-6) * step - toCorner;
        most = Math.floor((most + toCorner) / step + 1e-6) * step - toCorner;
      }
      this.least[axis] = least > most ? (least + most) / 2 : least;
      this.most[axis] = least > most ? (least + most) / 2 : most;
    }
  }
}
