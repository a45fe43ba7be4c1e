// Appends a node's paths and operations to the Shape of src/kinds/shape/shape.h. It calls into wasm
// only for more room.
import { invalid } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkAlive, markDirty } from '../../core/scene/columns.js';
import type { Node } from '../../core/scene/node.js';
import { flag, heap, wasm } from '../../core/wasm/runtime.js';
import {
  MAX_COORDINATE,
  MAX_PATH_POINTS,
  OPERATION,
  OPERATION_BYTES,
  PAINT,
  PAINT_NUMBERS,
  SHAPE,
} from '../../generated/constants.js';
import { type Paint, parsePaint } from './paint.js';
import { badNumbers, given, type PathCall } from './path-calls.js';

const OPERATION_DOUBLES = OPERATION_BYTES / 8;
// Enough for a rectangle that is filled and stroked.
const FIRST_ROOM = 12;
// A shape that is cleared keeps its room, unless it used far less of so much.
const LARGE_ROOM = 8192;

function tooManyPoints(): Error {
  return new QuadrilleError(
    'PATH_TOO_COMPLEX',
    `A path can have ${MAX_PATH_POINTS} points. Fill or stroke it in parts, or use a Polyline.`,
  );
}

/** @internal Places are indices in the view of doubles, unless a method says otherwise. */
export class ShapeWriter {
  /** The gradients and patterns, by operation. It keeps their textures alive. */
  paints: Map<number, Paint> | null = null;
  /** The colours that were given as text, by operation, so that they are saved as that. */
  colorTexts: (string | undefined)[] | null = null;
  operationCount = 0;

  readonly #node: Node;
  #numbers = 0;
  #size = SHAPE.firstNumber;
  #room = 0;
  #operations = 0;
  #operationRoom = 0;
  // Of the current path. Its end is known once it has been painted, and is zero until then.
  #first = SHAPE.firstNumber;
  #end = 0;
  #points = 0;
  #continues = false;

  constructor(node: Node) {
    this.#node = node;
  }

  /**
   * Adds a call to the path, with the numbers in `given`. It checks them first. It is one long
   * function so that V8 does not inline it, which would leave no room to inline its callers.
   */
  add(call: PathCall): void {
    const { method, verb, count, radii } = call;
    for (let i = 0; i < count; i++) {
      const value = given[i]!;
      if (!(value >= -MAX_COORDINATE && value <= MAX_COORDINATE))
        throw badNumbers(method, given[i]);
      if (value < 0 && (radii >> i) & 1) throw invalid('The radius', '0 or more', given[i]);
    }
    if (this.#size + count >= this.#room) {
      checkAlive(this.#node);
      this.#setRoom(Math.max(this.#size + count + 1, 2 * this.#room, FIRST_ROOM));
    }
    if (this.#points === MAX_PATH_POINTS && this.#end === 0) throw tooManyPoints();
    if (this.#end !== 0) {
      this.#first = this.#size;
      this.#end = this.#points = 0;
      this.#continues = true;
    }
    const { f64 } = heap;
    const at = this.#numbers + this.#size + 1;
    f64[at - 1] = verb;
    if (count === 2) {
      f64[at] = given[0]!;
      f64[at + 1] = given[1]!;
    } else {
      for (let i = 0; i < count; i++) f64[at + i] = given[i]!;
    }
    this.#size += count + 1;
    this.#points++;
  }

  /** Makes room for so many calls and numbers, so that adding them cannot fail. */
  reserve(points: number, numbers: number): void {
    checkAlive(this.#node);
    if ((this.#end === 0 ? this.#points : 0) + points > MAX_PATH_POINTS) throw tooManyPoints();
    this.#needNumbers(numbers);
  }

  /** Begins a path with Verbs and numbers that have already been checked. */
  setPath(numbers: ArrayLike<number>): void {
    this.beginPath();
    this.reserve(0, numbers.length);
    heap.f64.set(numbers, this.#numbers + this.#size);
    this.#size += numbers.length;
  }

  beginPath(): void {
    if (this.#end === 0) this.#size = this.#first;
    this.#first = this.#size;
    this.#end = this.#points = 0;
    this.#continues = false;
  }

  /**
   * Paints the path with a FillStyle, which it checks, and returns the operation's index in the view of bytes. Its other fields are
   * zero, and `extras` numbers follow for extrasOf().
   */
  paint(type: number, style: unknown, name: string, extras: number): number {
    const paint = parsePaint(style, name);
    const isPlain = typeof paint === 'number';
    if (!isPlain || extras > 0 || this.operationCount === this.#operationRoom)
      this.#needOperation(extras + (isPlain ? 0 : PAINT_NUMBERS));
    if (this.#end === 0) this.#end = this.#size;
    const { u8, u32, f64 } = heap;
    const at = this.operationAt(this.operationCount);
    const word = at >> 2;
    f64[at >> 3] = 0;
    u8[at + OPERATION.type] = type;
    u8[at + OPERATION.continues] = this.#continues ? 1 : 0;
    u32[word + OPERATION.color] = isPlain ? paint : -1;
    u32[word + OPERATION.first] = this.#first;
    u32[word + OPERATION.end] = this.#end;
    u32[word + OPERATION.extras] = extras > 0 ? this.#size : 0;
    this.#size += extras;
    if (typeof style === 'string') (this.colorTexts ??= [])[this.operationCount] = style;
    else if (this.colorTexts) this.colorTexts[this.operationCount] = undefined;
    if (!isPlain) this.#addPaint(at, paint);
    f64[this.#numbers + SHAPE.count] = ++this.operationCount;
    markDirty(this.#node, flag.content);
    return at;
  }

  /** In the view of bytes. */
  operationAt(index: number): number {
    return (this.#operations + index * OPERATION_DOUBLES) << 3;
  }

  /** Zero if the operation has none. */
  extrasOf(operation: number): number {
    const place = heap.u32[(operation >> 2) + OPERATION.extras]!;
    return place === 0 ? 0 : this.#numbers + place;
  }

  clear(): void {
    checkAlive(this.#node);
    if (this.#room === 0) return this.beginPath();
    const used = this.#size;
    heap.f64[this.#numbers + SHAPE.count] = this.operationCount = 0;
    heap.f64[this.#numbers + SHAPE.cleared] = 1;
    this.#first = SHAPE.firstNumber;
    this.#end = 0;
    this.beginPath();
    this.paints = null;
    markDirty(this.#node, flag.content);
    if (this.#room > LARGE_ROOM && used < this.#room / 8) this.#setRoom(2 * used + FIRST_ROOM);
  }

  /** Once the node has been destroyed. Every call then needs room, and so finds that out. */
  release(): void {
    this.#room = this.#operationRoom = this.operationCount = 0;
    this.paints = null;
  }

  #needNumbers(count: number): void {
    const needed = this.#size + count;
    if (needed >= this.#room) this.#setRoom(Math.max(needed + 1, 2 * this.#room, FIRST_ROOM));
  }

  #setRoom(room: number): void {
    this.#numbers = wasm.setNumberRoom(this.#node.$id, room) >> 3;
    this.#room = room;
  }

  #needOperation(numbers: number): void {
    checkAlive(this.#node);
    this.#needNumbers(numbers);
    if (this.operationCount < this.#operationRoom) return;
    const room = Math.max(2, 2 * this.#operationRoom);
    this.#operations = wasm.setOperationRoom(this.#node.$id, room) >> 3;
    this.#operationRoom = room;
  }

  #addPaint(operation: number, paint: Paint): void {
    const { u8, u32, f64 } = heap;
    const at = this.#numbers + this.#size;
    u8[operation + OPERATION.paintType] = paint.type;
    u32[(operation >> 2) + OPERATION.paint] = this.#size;
    this.#size += PAINT_NUMBERS;
    f64[at + PAINT.frame] = paint.texture.$frame;
    f64[at + PAINT.isOpaque] = Number(paint.isOpaque);
    f64[at + PAINT.repeats] = Number(paint.repeats);
    f64[at + PAINT.spread] = paint.spread;
    f64[at + PAINT.focus] = paint.focus;
    f64.set(paint.placement, at + PAINT.placement);
    (this.paints ??= new Map()).set(this.operationCount, paint);
  }
}
