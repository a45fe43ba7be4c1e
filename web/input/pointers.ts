// Turns what happens on one canvas into the events of its scene's nodes.
import type { Camera } from '../renderer/camera.js';
import type { Node } from '../scene/node.js';
import { hasListeners, POINTER_EVENTS } from '../scene/node-events.js';
import { captures } from './captures.js';
import { contains } from './hit-area.js';
import { type Happening, NodeEvent } from './node-event.js';
import { demand, inputOf, wantInput } from './node-input.js';
import { pathOf } from './order.js';
import type { Input, Wishes } from './page-link.js';
import type { Search } from './pick.js';

/** A renderer, as far as input is concerned. */
export interface Stage {
  scene: Node;
  camera: Camera;
  width: number;
  height: number;
  $find(x: number, y: number, wants?: Search['wants']): Search;
}

interface Pointer extends Happening {
  /** The target and its ancestors, as they were when it came to them. */
  over: Node[];
  /** The same, for the press of the main button. */
  pressed: Node[];
  captor: Node | null;
}

function listens(node: Node): boolean {
  for (; node.$parent; node = node.$parent) {
    if (inputOf(node).cursor || hasListeners(node, POINTER_EVENTS)) return true;
  }
  return false;
}

function anyHears(path: Node[], type: string): boolean {
  return path.some((node) => hasListeners(node, [type]));
}

export class Pointers {
  readonly #stage: Stage;
  readonly #pointers = new Map<number, Pointer>();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Whether there is any for `refresh` to look under. */
  get isActive(): boolean {
    return this.#pointers.size > 0;
  }

  receive(input: Input, native: Event | undefined): Wishes {
    const { type, pointerId, button, buttons } = input;
    if (type === 'wheel' || type === 'dblclick') {
      const happening = { input, native, camera: this.#stage.camera };
      const path = pathOf(this.#targetOf(happening));
      const wheel = anyHears(path, 'wheel');
      NodeEvent.$send(type, path[0]!, happening);
      return { ...this.#wishes(), wheel };
    }
    const fresh: Omit<Pointer, 'input'> = {
      over: [],
      pressed: [],
      captor: null,
      camera: this.#stage.camera,
    };
    const pointer = Object.assign(this.#pointers.get(pointerId) ?? fresh, { input, native });
    this.#pointers.set(pointerId, pointer);
    if (type === 'pointerdown') captures.set(pointerId, null);

    if (type !== 'pointerleave') {
      // The browser says nothing true of where a cancelled pointer is.
      if (type !== 'pointercancel') this.#follow(pointer);
      const { over, pressed } = pointer;
      if (type === 'pointerdown') pointer.pressed = button === 0 ? over : [];
      NodeEvent.$send(type, over[0] ?? this.#stage.scene, pointer);
      this.#noteCaptor(pointer);
      if (buttons === 0 && type !== 'pointerdown') this.#release(pointer);
      const clicked = over.find((node) => pressed.includes(node) && !node.destroyed);
      if (type === 'pointerup' && button === 0 && clicked) this.#click(clicked, pointer);
    }
    const hasLeft = type === 'pointerleave' || type === 'pointercancel';
    if (hasLeft || (type === 'pointerup' && input.pointerType === 'touch')) {
      this.#release(pointer);
      this.#moveOver(pointer, null);
      this.#pointers.delete(pointerId);
    } else if (type === 'pointerup') {
      this.#follow(pointer);
    }
    return this.#wishes();
  }

  /** The scene may have moved under a pointer that has not. */
  refresh(): Wishes {
    for (const pointer of this.#pointers.values()) this.#follow(pointer);
    return this.#wishes();
  }

  close(): void {
    for (const pointerId of this.#pointers.keys()) captures.delete(pointerId);
    this.#pointers.clear();
  }

  #click(node: Node, pointer: Pointer): void {
    const stage = this.#stage;
    // The scene is the target outside the canvas too.
    if (node === stage.scene && !contains(stage, pointer.input.x, pointer.input.y)) return;
    if (demand.labels) demand.clicked = node;
    wantInput(demand.labels);
    NodeEvent.$send('click', node, pointer);
  }

  #targetOf(happening: Happening): Node {
    const stage = this.#stage;
    const { x, y } = happening.input;
    let found = stage.$find(x, y, listens);
    if (!found.node && hasListeners(stage.scene, POINTER_EVENTS)) found = stage.$find(x, y);
    happening.camera = found.node ? found.camera! : stage.camera;
    return found.node ?? stage.scene;
  }

  /** A captured pointer keeps the camera that it had. */
  #follow(pointer: Pointer): void {
    const { pointerId } = pointer.input;
    const wanted = captures.get(pointerId);
    if (wanted && pathOf(wanted).at(-1) !== this.#stage.scene) captures.set(pointerId, null);
    this.#noteCaptor(pointer);
    this.#moveOver(pointer, pointer.captor ?? this.#targetOf(pointer));
  }

  #noteCaptor(pointer: Pointer): void {
    const { captor } = pointer;
    pointer.captor = captures.get(pointer.input.pointerId) ?? null;
    if (captor && captor !== pointer.captor) NodeEvent.$send('lostpointercapture', captor, pointer);
  }

  #release(pointer: Pointer): void {
    const { pointerId } = pointer.input;
    captures.delete(pointerId);
    this.#noteCaptor(pointer);
    pointer.pressed = [];
  }

  #moveOver(pointer: Pointer, target: Node | null): void {
    const [from, to] = [pointer.over, pathOf(target)];
    pointer.over = to;
    const send = (type: string, node?: Node): void => node && NodeEvent.$send(type, node, pointer);
    const only = (path: Node[], other: Node[]): Node[] => {
      const shared = new Set(other);
      return path.filter((node) => !shared.has(node));
    };
    if (from[0] !== to[0]) send('pointerout', from[0]);
    for (const node of only(from, to)) send('pointerleave', node);
    if (from[0] !== to[0]) send('pointerover', to[0]);
    for (const node of only(to, from).reverse()) send('pointerenter', node);
  }

  #wishes(): Wishes {
    const wishes: Wishes = { cursor: null, wheel: false, fingers: false };
    for (const [pointerId, { over, input }] of this.#pointers) {
      if (input.pointerType !== 'mouse')
        wishes.fingers ||= !!captures.get(pointerId) || anyHears(over, 'pointermove');
      for (const node of over) wishes.cursor ??= inputOf(node).cursor;
      wishes.wheel ||= anyHears(over, 'wheel');
    }
    return wishes;
  }
}
