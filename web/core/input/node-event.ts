import type { Input } from '../../host/input/page-link.js';
import { invalid } from '../checks.js';
import { pathOf } from '../scene/ancestors.js';
import { throughWindows, type Window } from '../picking/pick.js';
import type { Point } from '../points.js';
import type { Camera } from '../renderer/camera.js';
import { checkAlive } from '../scene/columns.js';
import { Node } from '../scene/node.js';
import { emit, type NodeEventType } from '../scene/node-events.js';
import { result } from '../wasm/runtime.js';

/** @internal One input, and the camera through which it meets its target. */
export interface Happening {
  input: Input;
  camera: Camera;
  /** As in Found. */
  windows: readonly Window[];
  native?: Event | undefined;
}

/** @internal The target, and the nodes to which its events bubble: out of a RenderTexture, to its sprite. */
export function routeOf(target: Node, windows: readonly Window[]): Node[] {
  if (windows.length === 0) return pathOf(target);
  const paths = [...windows.map(({ sprite }) => sprite), target].map(pathOf);
  const outer = new Set<Node>();
  const own = paths.map((path, i) => {
    const end = i === 0 ? -1 : path.findIndex((node) => node.$isOffscreen);
    const kept = path.slice(0, end + 1 || Infinity).filter((node) => !outer.has(node));
    for (const node of kept) outer.add(node);
    return kept;
  });
  return own.reverse().flat();
}

/** What the listeners of a node's pointer and keyboard events receive. */
export class NodeEvent {
  /** The event's name, such as `'pointerdown'`. */
  declare readonly type: NodeEventType;
  /** The node that it happened to. */
  declare readonly target: Node;
  /** The node whose listener is being called: the target, or an ancestor. */
  declare currentTarget: Node;
  /** The camera that shows the target. */
  declare readonly camera: Camera;
  /** The pointer's x on the canvas, in the scene's units. For the keyboard, the target's centre. */
  declare readonly x: number;
  /** The pointer's y on the canvas, in the scene's units. For the keyboard, the target's centre. */
  declare readonly y: number;
  /** Identifies the mouse, pen or finger. Pass it to `setPointerCapture`. */
  declare readonly pointerId: number;
  /** `'mouse'`, `'pen'` or `'touch'`, or `''` for the wheel and the keyboard. */
  declare readonly pointerType: string;
  /** True for the mouse, and for the first finger of a touch. */
  declare readonly isPrimary: boolean;
  /** The button that changed, as in the DOM: 0 is the main one, 1 the middle and 2 the right. */
  declare readonly button: number;
  /** A bit for each button that is held, as in the DOM: 1 is the main one, and 2 the right. */
  declare readonly buttons: number;
  /** How hard a pen or finger presses, from 0 to 1. */
  declare readonly pressure: number;
  /** How far the wheel scrolls to the right, always in pixels. */
  declare readonly deltaX: number;
  /** How far the wheel scrolls down, always in pixels. */
  declare readonly deltaY: number;
  /** The horizontal motion since the last `pointermove`, also under a pointer lock. */
  declare readonly movementX: number;
  /** The vertical motion since the last `pointermove`, also under a pointer lock. */
  declare readonly movementY: number;
  /** In milliseconds, on the page's clock. */
  declare readonly timeStamp: number;
  /** For a key event, the character or name of the key, such as `'a'` or `'Enter'`. */
  declare readonly key: string;
  /** For a key event, the physical key, such as `'KeyA'`. */
  declare readonly code: string;
  /** Whether a key event comes from the key being held down. */
  declare readonly repeat: boolean;
  /** Whether Alt or Option is held. */
  declare readonly altKey: boolean;
  /** Whether Control is held. */
  declare readonly ctrlKey: boolean;
  /** Whether Command or the Windows key is held. */
  declare readonly metaKey: boolean;
  /** Whether Shift is held. */
  declare readonly shiftKey: boolean;

  /** The DOM's own event. There is none in a worker. */
  readonly nativeEvent: Event | undefined;

  readonly #windows: readonly Window[];
  #isStopped = false;

  private constructor(type: string, target: Node, { input, camera, windows, native }: Happening) {
    Object.assign(this, input, { type, target, camera });
    this.nativeEvent = native;
    this.#windows = windows;
  }

  /** @internal */
  static $send(type: string, target: Node, happening: Happening): void {
    const event = new NodeEvent(type, target, happening);
    const bubbles = !/enter|leave|focus|blur/.test(type);
    for (const node of bubbles ? routeOf(target, happening.windows) : [target]) {
      event.currentTarget = node;
      emit(node, type, event);
      if (event.#isStopped) return;
    }
  }

  /** The point in the world, through `camera`. */
  get world(): Point {
    const point = throughWindows(this.#windows, this);
    return Number.isNaN(point.x + point.y) ? point : this.camera.screenToWorld(point.x, point.y);
  }

  /** The point in the space of `currentTarget`. */
  get local(): Point {
    return this.pointIn(this.currentTarget);
  }

  /** The point in a node's space, through `camera`. NaN if the node is flat or edge-on. */
  pointIn(node: Node): Point {
    if (!(node instanceof Node)) throw invalid('The node', 'a Node', node);
    checkAlive(node);
    // A sprite that shows the target, and what is around that, are seen through an outer camera.
    const outer = this.#windows.findIndex(
      ({ sprite }) => node !== this.target && pathOf(sprite).includes(node),
    );
    const { x, y } = throughWindows(
      outer < 0 ? this.#windows : this.#windows.slice(0, outer),
      this,
    );
    (this.#windows[outer]?.camera ?? this.camera).$findIn(node, x, y);
    return { x: result(0), y: result(1) };
  }

  /** Stops the event from bubbling to the ancestors of `currentTarget`. */
  stopPropagation(): void {
    this.#isStopped = true;
  }

  /** Prevents what the browser would do. In a worker it comes too late, and does nothing. */
  preventDefault(): void {
    this.nativeEvent?.preventDefault();
  }
}
