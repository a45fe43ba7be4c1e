// The filters of each node that has any. Few do, so nodes have no field for them.
import { invalid } from '../checks.js';
import { Effect } from '../materials/effect.js';
import { invalidEffect } from '../materials/glsl.js';
import { Material } from '../materials/material.js';
import { isGone } from '../scene/columns.js';
import { checkCanIsolate } from '../scene/isolation.js';
import type { Node } from '../scene/node.js';
import { wasm } from '../wasm/runtime.js';
import { putWords } from '../wasm/scratch.js';
import { BuiltInFilter } from './filter.js';

/** An item of `node.filters`: a built-in filter, an Effect, or a Material to set its uniforms. */
export type Filter = BuiltInFilter | Effect | Material;

const MAX_FILTERS = 16;
const NO_FILTERS: readonly Filter[] = Object.freeze([]);

const lists = new WeakMap<Node, readonly Filter[]>();
const defaultMaterials = new WeakMap<Effect, Material>();

function idOf(filter: unknown): number {
  if (filter instanceof BuiltInFilter) return filter.$values.id;
  if (filter instanceof Effect) {
    if (!defaultMaterials.has(filter)) defaultMaterials.set(filter, new Material(filter));
    return idOf(defaultMaterials.get(filter));
  }
  if (!(filter instanceof Material)) {
    throw invalid('A filter', 'one such as new BlurFilter(), an Effect or a Material', filter);
  }
  if (filter.effect.$attributes.length > 0) {
    throw invalidEffect('An effect with attributes cannot be a filter. Make them uniforms.');
  }
  return filter.$values.id;
}

export function filtersOf(node: Node): readonly Filter[] {
  return lists.get(node) ?? NO_FILTERS;
}

export function setFilters(node: Node, filters: readonly Filter[] | null): void {
  const given: unknown = filters ?? NO_FILTERS;
  if (filters === undefined || !Array.isArray(given) || given.length > MAX_FILTERS) {
    throw invalid('filters', `null or an array of at most ${MAX_FILTERS} filters`, filters);
  }
  if (isGone(node)) return;
  const list = Object.freeze([...(given as Filter[])]);
  const before = filtersOf(node);
  if (list.length === before.length && list.every((one, i) => one === before[i])) return;
  checkCanIsolate(node, 'filters');
  putWords(list.map(idOf));
  wasm.setFilters(node.$id, list.length);
  lists.set(node, list);
  node.$reblend();
}
