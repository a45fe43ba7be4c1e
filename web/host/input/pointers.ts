// Turns what happens on one canvas into the events of its scene's nodes.
import { beginHold, captures, endHold, held } from '../../core/input/captures.js';
import { type Happening, NodeEvent, routeOf } from '../../core/input/node-event.js';
import { demand, inputOf, wantInput } from '../../core/input/node-input.js';
import { type Found, type Search, throughWindows } from '../../core/picking/pick.js';
import type { Camera } from '../../core/renderer/camera.js';
import { inherited } from '../../core/scene/ancestors.js';
import type { Node } from '../../core/scene/node.js';
import { hasListeners, POINTER_EVENTS } from '../../core/scene/node-events.js';
import { result } from '../../core/wasm/runtime.js';
import type { Claim, Input, Wishes } from './page-link.js';

/** A renderer, as far as input is concerned. */
export interface Stage {
  scene: Node;
  camera: Camera;
  $roots: readonly Node[];
  $find(x: number, y: number, search: Search): Found | null;
}

interface Pointer extends Happening {
  /** The target and its ancestors, as they were when it came to them. */
  over: Node[];
  /** The same, for the press of the main button. */
  pressed: Node[];
  captor: Node | null;
  /** For a finger or pen. It only grows until that is lifted, wherever it drifts. */
  claim: Claim;
}

const HOLD_EVENTS = ['pointerdown', 'pointerup'];

/** Returns a test of whether a node, or an ancestor below the scene, has a listener or a cursor. */
function listeningTest(): (node: Node) => boolean {
  const listens = (node: Node): boolean =>
    Boolean(inputOf(node).cursor) || hasListeners(node, POINTER_EVENTS);
  return inherited(
    false,
    (node, above) => above || ((node.$parent !== null || node.$isOffscreen) && listens(node)),
  );
}

function anyHears(path: Node[], types: string[]): boolean {
  return path.some((node) => hasListeners(node, types));
}

function takenBy(path: Node[]): string[] {
  return ['wheel', 'contextmenu'].filter((type) => anyHears(path, [type]));
}

/** What a finger's press on `path[0]` claims. The scene hears every press, so it claims less. */
function claimOfPress(path: Node[]): Claim {
  if (anyHears(path.slice(0, -1), HOLD_EVENTS)) return 'always';
  return anyHears(path, [...HOLD_EVENTS, 'click']) ? 'unlessScrolling' : 'never';
}

function isOverLink({ over: [node], camera, windows, input }: Pointer): boolean {
  if (!node?.$hasLinks || node.destroyed) return false;
  const { x, y } = throughWindows(windows, input);
  camera.$findIn(node, x, y);
  return node.$isLinkAt!(result(0), result(1));
}

export class Pointers {
  readonly #stage: Stage;
  readonly #pointers = new Map<number, Pointer>();
  #lastEndedDrag = false;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Whether there is any for `refresh` to look under. */
  get isActive(): boolean {
    return this.#pointers.size > 0;
  }

  receive(input: Input, native: Event | undefined): Wishes {
    const { type, pointerId, button, buttons } = input;
    if (type === 'wheel' || type === 'dblclick' || type === 'contextmenu') {
      const happening: Happening = { input, native, camera: this.#stage.camera, windows: [] };
      const path = routeOf(this.#targetOf(happening), happening.windows);
      const takes = takenBy(path);
      if (type !== 'dblclick' || !this.#lastEndedDrag) NodeEvent.$send(type, path[0]!, happening);
      return { ...this.#wishes(), takes };
    }
    const fresh: Omit<Pointer, 'input'> = {
      over: [],
      pressed: [],
      captor: null,
      claim: 'never',
      camera: this.#stage.camera,
      windows: [],
    };
    const known = this.#pointers.get(pointerId);
    // While another button is held, the main one goes down and up in a pointermove.
    const mainChange =
      type === 'pointermove' ? (buttons & 1) - ((known?.input.buttons ?? 0) & 1) : 0;
    const presses = button === 0 && (type === 'pointerdown' || mainChange > 0);
    const lifts = button === 0 && (type === 'pointerup' || mainChange < 0);
    const pointer = Object.assign(known ?? fresh, { input, native });
    this.#pointers.set(pointerId, pointer);
    if (type === 'pointerdown') beginHold(pointerId);

    if (type !== 'pointerleave') {
      // The browser says nothing true of where a cancelled pointer is.
      if (type !== 'pointercancel') this.#follow(pointer);
      const { over } = pointer;
      const pressed = new Set(lifts ? pointer.pressed : []);
      if (presses || lifts || type === 'pointerdown') pointer.pressed = presses ? over : [];
      if (type === 'pointerdown') pointer.claim = claimOfPress(over);
      NodeEvent.$send(type, over[0] ?? this.#stage.scene, pointer);
      this.#noteCaptor(pointer);
      if (pointer.captor || anyHears(over, ['pointermove'])) pointer.claim = 'always';
      const endsDrag = held.get(pointerId)?.hasDragged;
      if (lifts) this.#lastEndedDrag = endsDrag ?? false;
      if (buttons === 0 && type !== 'pointerdown') this.#release(pointer);
      const clicked = over.find((node) => pressed.has(node) && !node.destroyed);
      if (clicked) this.#click(clicked, pointer, endsDrag);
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
    for (const pointerId of this.#pointers.keys()) endHold(pointerId);
    this.#pointers.clear();
  }

  /** The end of a drag moves the focus too, but sends nothing. */
  #click(node: Node, pointer: Pointer, endsDrag = false): void {
    // The scene is the target outside the picture too.
    if (node === this.#stage.scene && pointer.input.isOffPicture) return;
    if (demand.labels) demand.clicked = node;
    wantInput(demand.labels);
    if (!endsDrag) NodeEvent.$send('click', node, pointer);
  }

  #targetOf(happening: Happening): Node {
    const stage = this.#stage;
    const { x, y, isOffPicture } = happening.input;
    const find = (search: Search): Found | null =>
      isOffPicture ? null : stage.$find(x, y, search);
    let found = find({ wants: listeningTest(), entersWindow: () => true });
    const listening = stage.$roots.filter((root) => hasListeners(root, POINTER_EVENTS));
    if (!found && listening.length > 0) {
      const wants = inherited(false, (node, above) => above || listening.includes(node));
      found = find({ wants, entersWindow: (sprite) => !wants(sprite) });
    }
    happening.camera = found?.camera ?? stage.camera;
    happening.windows = found?.windows ?? [];
    return found?.node ?? stage.scene;
  }

  /** A captured pointer keeps the camera that it had. */
  #follow(pointer: Pointer): void {
    const { pointerId } = pointer.input;
    const wanted = captures.get(pointerId);
    const isShown = (node: Node): boolean =>
      this.#stage.$roots.includes(routeOf(node, pointer.windows).at(-1)!);
    if (wanted && (wanted.destroyed || !isShown(wanted))) captures.set(pointerId, null);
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
    endHold(pointerId);
    this.#noteCaptor(pointer);
    pointer.pressed = [];
  }

  #moveOver(pointer: Pointer, target: Node | null): void {
    const [from, to] = [pointer.over, target ? routeOf(target, pointer.windows) : []];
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
    const wishes: Wishes = { cursor: null, takes: [], fingers: new Map() };
    for (const [pointerId, pointer] of this.#pointers) {
      const { over, input, claim, captor } = pointer;
      if (input.pointerType !== 'mouse') wishes.fingers.set(pointerId, captor ? 'always' : claim);
      if (isOverLink(pointer)) wishes.cursor ??= 'pointer';
      for (const node of over) wishes.cursor ??= inputOf(node).cursor;
      wishes.takes.push(...takenBy(over));
    }
    return wishes;
  }
}
