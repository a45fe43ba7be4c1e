// An Effect with one set of defines, as wasm has it. Equal ones are one object, so they share their
// programs, and their nodes batch together.
import type { EffectPlan } from '../wasm/module.js';
import { wasm } from '../wasm/runtime.js';
import type { Uniform } from './glsl.js';

export interface Variant {
  id: number;
  name: string;
  /** Each pass's vertex and fragment code. */
  sources: readonly string[];
  uniforms: readonly Uniform[];
}

const byPlan = new Map<string, WeakRef<Variant>>();
const byId = new Map<number, WeakRef<Variant>>();
const registry = new FinalizationRegistry<{ id: number; key: string }>(({ id, key }) => {
  if (byPlan.get(key) === byId.get(id)) byPlan.delete(key);
  byId.delete(id);
  wasm.destroyEffect(id);
});

export function variantFor(plan: EffectPlan, facts: Omit<Variant, 'id'>): Variant {
  const key = JSON.stringify(plan);
  const known = byPlan.get(key)?.deref();
  if (known) return known;

  const variant = { ...facts, id: wasm.createEffect(plan) };
  const ref = new WeakRef(variant);
  byPlan.set(key, ref);
  byId.set(variant.id, ref);
  registry.register(variant, { id: variant.id, key });
  return variant;
}

/** Undefined for Quadrille's own shaders. */
export function variantWithId(id: number): Variant | undefined {
  return byId.get(id)?.deref();
}
