import { DIRTY, NODE_STORE, VALUE_STRIDE } from '../../generated/constants.js';
import { checkText, invalid, isList, OUR_NAMES, show } from '../checks.js';
import { whenCollected } from '../collector.js';
import { QuadrilleError } from '../errors.js';
import { heap, requireWasm, result, wasm } from '../wasm/runtime.js';
import { findSetter } from './assign.js';
import { checkAlive } from './columns.js';
import { addNodeProperties, type DirectProperty, findDirectProperty } from './node-fields.js';
import { Node } from './node.js';
import { depths } from './rare-columns.js';
import type { Shaded } from './shaded.js';

/** A typed array or a plain one. */
export interface WritableNumbers {
  /** The number of elements. */
  readonly length: number;
  [index: number]: number;
}

/** How a name is reached: in wasm, through each node's own setters, or as an attribute. */
type Route = { direct?: DirectProperty; keys: readonly string[] } | 'attribute';

const free = (list: number): void => wasm.destroyNodeList(list);

/** Leaves the numbers in the scratch memory, and returns whether they are floats there. */
function sendNumbers(name: string, values: ArrayLike<number>): boolean {
  const areFloats = values instanceof Float32Array;
  const address = wasm.scratchAddress(2 * values.length);
  if (areFloats) heap.f32.set(values, address >> 2);
  else heap.f64.set(values, address >> 3);
  let bad = wasm.firstNotFinite(areFloats, values.length);
  // Copying would take null or '1' for a number.
  for (let i = 0; Array.isArray(values) && i < bad; i++) if (typeof values[i] !== 'number') bad = i;
  if (bad < values.length)
    throw invalid(`Value ${bad} for ${name}`, 'a finite number', values[bad]);
  for (let i = 0; name === 'tint' && i < values.length; i++) {
    const value = values[i]!;
    if (value !== (value & 0xffffff))
      throw invalid(`Value ${i} for tint`, 'a whole number, 0xRRGGBB', value);
  }
  return areFloats;
}

/**
 * A fixed list of nodes, for copying one property of them all from or to a typed array.
 *
 * @example
 * const crowd = new NodeArray(sprites);
 * crowd.set('position', xy); // x, y, x, y, …
 */
export class NodeArray<T extends Node = Node> {
  /** The nodes, as a frozen array. */
  readonly nodes: readonly T[];

  readonly #id: number;
  readonly #prototypes: object[];
  readonly #routes = new Map<string, Route>();
  #hasDepths = false;

  static {
    addNodeProperties(Node.prototype);
  }

  constructor(nodes: Iterable<T>) {
    requireWasm('new NodeArray()');
    if (!(Symbol.iterator in Object(nodes))) throw invalid('The nodes', 'an array of nodes', nodes);
    this.nodes = Object.freeze([...nodes]);
    const prototypes = new Set<object>();
    for (const node of this.nodes) {
      if (!(node instanceof Node)) throw invalid('Each of the nodes', 'a Node', node);
      checkAlive(node);
      prototypes.add(Object.getPrototypeOf(node) as object);
    }
    this.#prototypes = [...prototypes];
    this.#id = wasm.createNodeList();
    whenCollected(this, free, this.#id);
    this.#sendNodes();
  }

  /** The number of nodes. */
  get length(): number {
    return this.nodes.length;
  }

  /**
   * Sets `'position'`, any number property, `'tint'` or an effect's attribute. `values` has one number
   * for each node, or as many as the position or the attribute has. If any is bad, none is written.
   */
  set(name: string, values: ArrayLike<number>): void {
    const route = this.#prepare(name, values);
    const areFloats = sendNumbers(name, values);
    if (route === 'attribute') return void this.#copyAttribute(name, 'write', areFloats);
    if (!route.direct) return this.#setEach(route.keys, values);
    const { fields } = route.direct;
    if (fields[0]!.store === NODE_STORE.depths && !this.#hasDepths) {
      depths.ensure(this.nodes);
      this.#hasDepths = true;
    }
    for (let i = 0; i < fields.length; i++) {
      const { store, offset, width, flags } = fields[i]!;
      wasm.writeNodes(this.#id, 0, this.length, areFloats, store, offset, width, flags);
    }
  }

  /** Reads what `set` sets, into `out` or a new Float64Array. A destroyed node gives zeros. */
  get(name: string): Float64Array;
  get<Out extends WritableNumbers>(name: string, out: Out): Out;
  get(name: string, given?: WritableNumbers): WritableNumbers {
    const route = this.#prepare(name, given, true);
    const count = this.length * this.#widthOf(name, route);
    const out = given ?? new Float64Array(count);
    const at = wasm.scratchAddress(2 * count) >> 3;
    heap.f64.fill(0, at, at + count);
    if (route === 'attribute') {
      this.#copyAttribute(name, 'read', false);
    } else if (route.direct?.isReadable) {
      const { store, offset, width } = route.direct.fields[0]!;
      wasm.readNodes(this.#id, 0, this.length, store, offset, width);
    } else {
      return this.#getEach(route.keys, out);
    }
    const { f64 } = heap;
    for (let i = 0; i < count; i++) out[i] = f64[at + i]!;
    return out;
  }

  #sendNodes(): void {
    const { nodes } = this;
    const at = wasm.scratchAddress(nodes.length) >> 2;
    for (let i = 0; i < nodes.length; i++) heap.u32[at + i] = nodes[i]!.$id;
    wasm.assignNodeList(this.#id, nodes.length);
  }

  #prepare(name: string, values: ArrayLike<number> | undefined, isOptional = false): Route {
    if (!wasm.refreshNodeList(this.#id)) this.#sendNodes();
    const route = this.#routes.get(name) ?? this.#addRoute(checkText(name, 'The property'));
    if (values === undefined && isOptional) return route;
    if (!isList(values) || values instanceof BigInt64Array || values instanceof BigUint64Array)
      throw invalid('The values', 'a typed array or an array of numbers', values);
    const width = this.#widthOf(name, route);
    if (width === 0 || values.length === width * this.length) return route;
    const expected = `${width * this.length}, which is ${width} for each of ${this.length} nodes`;
    throw invalid(`The number of values for ${name}`, expected, values.length);
  }

  #addRoute(name: string): Route {
    const keys = name === 'position' ? ['x', 'y'] : [name];
    const lacking = this.#prototypes.filter((prototype) => !findSetter(prototype, keys[0]!));
    if (lacking.length > 0 && lacking.length < this.#prototypes.length) {
      const index = this.nodes.findIndex((node) => Object.getPrototypeOf(node) === lacking[0]);
      const message = `Node ${index} of the array is a ${lacking[0]!.constructor.name}, which has no ${name}.`;
      throw new QuadrilleError('INVALID_VALUE', message);
    }
    const direct = findDirectProperty(name, this.#prototypes);
    const route = lacking.length > 0 ? 'attribute' : { keys, ...(direct && { direct }) };
    this.#routes.set(name, route);
    return route;
  }

  /** The place of an attribute of one node, as in Material.$places. */
  #placeOf(name: string, index: number): number {
    const place = (this.nodes[index] as Node as Partial<Shaded>).$material?.$places[name];
    if (place !== undefined) return place;
    const singular = name.replace(/s$/, '');
    const isPlural = singular === 'position' || singular in this.nodes[index]!;
    const ours = OUR_NAMES.get(name) ?? (isPlural && singular);
    const hint = ours ? ` Use ${ours}.` : '';
    const message = `Node ${index} of the array has no property ${show(name)}, and no material with such an attribute.${hint}`;
    throw new QuadrilleError('UNKNOWN_ATTRIBUTE', message);
  }

  /** For an attribute it checks every node, and is zero if none is left. */
  #widthOf(name: string, route: Route): number {
    return route === 'attribute' ? this.#copyAttribute(name, 'check', false) : route.keys.length;
  }

  #copyAttribute(name: string, way: 'check' | 'read' | 'write', areFloats: boolean): number {
    let width = 0;
    for (let end = 0; ;) {
      wasm.nextWithOneMaterial(this.#id, end);
      const first = result(0) | 0;
      end = result(1) | 0;
      if (first === end) return width;
      const place = this.#placeOf(name, first);
      const size = (place & 3) + 1;
      if (width !== 0 && width !== size)
        throw invalid(`The size of ${name} in node ${first}`, `${width}, as in the others`, size);
      width = size;
      const offset = ((place & ~3) / VALUE_STRIDE) | 0;
      if (way === 'read') wasm.readNodes(this.#id, first, end, NODE_STORE.values, offset, size);
      if (way === 'write')
        wasm.writeNodes(
          this.#id,
          first,
          end,
          areFloats,
          NODE_STORE.values,
          offset,
          size,
          DIRTY.values,
        );
    }
  }

  /** A setter may refuse a number that is out of its range, and the earlier nodes are then put back. */
  #setEach(keys: readonly string[], values: ArrayLike<number>): void {
    const before: unknown[] = [];
    const nodeOf = (i: number): Node => this.nodes[Math.floor(i / keys.length)]!;
    let i = 0;
    try {
      for (; i < values.length; i++) {
        const [node, key] = [nodeOf(i), keys[i % keys.length]!];
        if (node.destroyed) continue;
        const old: unknown = Reflect.get(node, key);
        Reflect.set(node, key, typeof old === 'boolean' ? values[i] !== 0 : values[i]);
        before[i] = old;
      }
    } catch (error) {
      before.forEach((old, at) => Reflect.set(nodeOf(at), keys[at % keys.length]!, old));
      if (!(error instanceof QuadrilleError)) throw error;
      throw new QuadrilleError(error.code, `Value ${i} is refused. ${error.message}`, {
        cause: error,
      });
    }
  }

  #getEach(keys: readonly string[], out: WritableNumbers): WritableNumbers {
    for (let i = 0; i < out.length; i++) {
      const [node, key] = [this.nodes[Math.floor(i / keys.length)]!, keys[i % keys.length]!];
      const value: unknown = node.destroyed ? 0 : Reflect.get(node, key);
      if (typeof value !== 'number' && typeof value !== 'boolean' && value !== null)
        throw invalid(`The ${key} of a node`, 'a number, to be read into an array', value);
      out[i] = Number(value ?? NaN);
    }
    return out;
  }
}
