// An effect once its GLSL has been read, in the form that src/material/effect_builder.h takes.

/** A name and its number of floats, which is 0 for a sampler. */
export interface Variable {
  name: string;
  size: number;
}

/** A PassSource of src/material/effect_builder.h. */
export interface PassPlan {
  vertex: string;
  fragment: string;
  output: string;
  defines: string;
  readsPosition: boolean;
  readsUv: boolean;
  state: number[];
}

export interface EffectPlan {
  attributes: Variable[];
  uniforms: Variable[];
  passes: PassPlan[];
  padding: number;
}
