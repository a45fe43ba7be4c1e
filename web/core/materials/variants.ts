// An Effect with one set of defines, as wasm has it. Equal ones are one object, so they share their
// programs, and their nodes batch together.
import { whenCollected } from '../collector.js';
import { leaveNumber, wasm } from '../wasm/runtime.js';
import { putWordsAndTexts } from '../wasm/scratch.js';
import type { EffectPlan } from './effect-plan.js';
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

function free({ id, key }: { id: number; key: string }): void {
  if (byPlan.get(key) === byId.get(id)) byPlan.delete(key);
  byId.delete(id);
  wasm.destroyEffect(id);
}

function createEffect({ attributes, uniforms, passes, padding }: EffectPlan): number {
  const texts = [
    ...[...attributes, ...uniforms].map(({ name }) => name),
    ...passes.flatMap((pass) => [pass.vertex, pass.fragment, pass.output, pass.defines]),
  ];
  const words = [
    ...[attributes, uniforms].flatMap((list) => [list.length, ...list.map(({ size }) => size)]),
    passes.length,
    ...passes.flatMap(({ readsPosition, readsUv, state }) => [
      +readsPosition,
      +readsUv,
      state.length,
      ...state,
    ]),
  ];
  leaveNumber(padding);
  return wasm.createEffect(putWordsAndTexts(words, texts));
}

export function variantFor(plan: EffectPlan, facts: Omit<Variant, 'id'>): Variant {
  const key = JSON.stringify(plan);
  const known = byPlan.get(key)?.deref();
  if (known) return known;

  const variant = { ...facts, id: createEffect(plan) };
  const ref = new WeakRef(variant);
  byPlan.set(key, ref);
  byId.set(variant.id, ref);
  whenCollected(variant, free, { id: variant.id, key });
  return variant;
}

/** Undefined for Quadrille's own shaders. */
export function variantWithId(id: number): Variant | undefined {
  return byId.get(id)?.deref();
}
