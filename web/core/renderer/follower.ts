// Moves a camera after a node. It runs on every frame, so its numbers are in typed arrays, x and
// then y, where they make no garbage.
import { CAMERA } from '../../generated/constants.js';
import { checkFinite, checkFunction, checkOptions, checkRange } from '../checks.js';
import type { Node } from '../scene/node.js';
import { drawing } from '../wasm/drawing.js';
import { result, wasm } from '../wasm/runtime.js';
import type { Camera, ViewportOptions } from './camera.js';
import { CameraLimits } from './camera-limits.js';

/** Options for `camera.follow()`. */
export interface FollowOptions {
  /** Seconds by which the camera lags behind a node at a steady speed. 0 by default. */
  smoothing?: number;
  /** A rectangle of the world, or a TileMap, that the view stays inside. */
  bounds?: ViewportOptions | null;
  /** Added to the node's x to give the point that is kept in the centre. 0 by default. */
  offsetX?: number;
  /** Added to the node's y to give the point that is kept in the centre. 0 by default. */
  offsetY?: number;
  /** Called after the camera has moved, and before the frame is drawn. */
  onMove?: () => void;
}

const OPTIONS = ['smoothing', 'bounds', 'offsetX', 'offsetY', 'onMove'];
// In units. Nearer than this it arrives, so that a scene at rest is no longer drawn.
const NEAR = 0.01;

/** @internal */
export class Follower {
  readonly #smoothing: number;
  readonly #onMove: (() => void) | undefined;
  readonly #limits: CameraLimits;
  readonly #offset: Float64Array;
  /** The camera's x and y before any rounding, and as they were last set. */
  readonly #exact = new Float64Array(2);
  readonly #written = new Float64Array(2);
  /** Where `roundPixels` draws the node. */
  readonly #rounded = new Float64Array(2);

  constructor(
    private readonly camera: Camera,
    readonly node: Node,
    options: FollowOptions | undefined,
    private jumps: boolean,
  ) {
    const {
      smoothing = 0,
      bounds,
      offsetX = 0,
      offsetY = 0,
      onMove,
    } = checkOptions(options, 'follow()', OPTIONS);
    this.#smoothing = checkRange(smoothing, 'smoothing', 0, 1000);
    this.#onMove = onMove === undefined ? onMove : checkFunction(onMove, 'onMove');
    this.#limits = new CameraLimits(bounds);
    this.#offset = Float64Array.of(
      checkFinite(offsetX, 'offsetX'),
      checkFinite(offsetY, 'offsetY'),
    );
  }

  step(seconds: number): void {
    const { camera, node } = this;
    const { $data: data, $screen: screen } = camera;
    const area = camera.viewport ?? camera.target ?? screen;
    if (node.destroyed) camera.$follower = null;
    if (node.destroyed || !area) return;
    this.#limits.measure(camera);
    wasm.measurePace(node.$id);
    const lags = !this.jumps && this.#smoothing > 0;
    const left = lags ? Math.exp((-seconds * result(0)) / this.#smoothing) : 0;
    let hasMoved = this.jumps;
    if (screen?.roundPixels) {
      wasm.locateRounded(node.$id);
      for (let axis = 0; axis < 2; axis++) this.#rounded[axis] = result(axis);
    }
    wasm.locateNode(node.$id);
    for (let axis = 0; axis < 2; axis++) {
      const half = (axis ? area.height : area.width) / 2;
      const least = this.#limits.least[axis]!;
      const most = this.#limits.most[axis]!;
      const wanted = result(axis) + this.#offset[axis]! - half;
      const goal = Math.min(Math.max(wanted, least), most);
      // A program may nudge the camera, as for a shake, and it then eases back.
      const now = data[CAMERA.x + axis]!;
      const before = this.#exact[axis]! + now - this.#written[axis]!;
      let exact = Math.abs(before - goal) < NEAR ? goal : goal + (before - goal) * left;
      exact = Math.min(Math.max(exact, least), most);
      let shown = exact;
      if (screen?.roundPixels && left > 0) {
        // Rounded apart, the node and the camera would jitter against each other. So the lag is
        // rounded, and the camera never steps back for it.
        const steady = this.#rounded[axis]! - result(axis) + wanted + Math.round(exact - wanted);
        shown =
          exact > before ? Math.max(now, steady) : exact < before ? Math.min(now, steady) : now;
      } else if (screen?.roundPixels && exact === wanted) {
        shown += this.#rounded[axis]! - result(axis);
      }
      shown = Math.min(Math.max(shown, least), most);
      hasMoved ||= shown !== this.#written[axis];
      this.#exact[axis] = exact;
      data[CAMERA.x + axis] = this.#written[axis] = shown;
    }
    this.jumps = false;
    try {
      if (hasMoved) this.#onMove?.();
    } catch (error) {
      drawing.errors.push(error);
    }
  }
}
