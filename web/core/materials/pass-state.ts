// A pass's stage, blending, depth and culling, as bindings/material_bindings.cpp reads them.
import { checkBoolean, checkChoice, checkOptions } from '../checks.js';
import { BLEND_MODES, type BlendMode } from './blend-mode.js';
import { stageNumber } from './stages.js';

// Each list is in the order of its enum in src/.
export const FACTORS = [
  'zero',
  'one',
  'src',
  'one-minus-src',
  'src-alpha',
  'one-minus-src-alpha',
  'dst-alpha',
  'one-minus-dst-alpha',
  'dst',
  'one-minus-dst',
] as const;
const EQUATIONS = ['add', 'subtract', 'reverse-subtract', 'min', 'max'] as const;
const TESTS = [
  'never',
  'less',
  'equal',
  'less-equal',
  'greater',
  'not-equal',
  'greater-equal',
  'always',
] as const;
const SIDES = ['none', 'back', 'front'] as const;

export type BlendFactor = (typeof FACTORS)[number];

export interface BlendOptions {
  src: BlendFactor;
  dst: BlendFactor;
  /** By default, the same as for colour. */
  srcAlpha?: BlendFactor;
  dstAlpha?: BlendFactor;
  equation?: (typeof EQUATIONS)[number];
}

export interface DepthOptions {
  /** `'less-equal'` by default. */
  test?: (typeof TESTS)[number];
  /** True by default. */
  write?: boolean;
}

export interface PassState {
  /** A camera draws its `stages` in order. `'transparent'` by default, with all 2D nodes. */
  stage?: string;
  /** By default, the node's `blendMode`. `'none'` replaces what is there. */
  blend?: BlendMode | 'none' | BlendOptions;
  /** By default, depth is neither tested nor written. */
  depth?: DepthOptions;
  /** Which triangles are left out. The front is clockwise on the screen. */
  cull?: (typeof SIDES)[number];
}

function packBlend(blend: PassState['blend']): number[] {
  if (blend === undefined) return [];
  if (blend === 'none') return packBlend({ src: 'one', dst: 'zero' });
  if (typeof blend === 'string') return [checkChoice(blend, 'blend', [...BLEND_MODES, 'none'])];
  const keys = ['src', 'dst', 'srcAlpha', 'dstAlpha'];
  const given = checkOptions(blend, 'blend', [...keys, 'equation']);
  const { src, dst, srcAlpha = src, dstAlpha = dst, equation = 'add' } = given;
  return [
    ...[src, dst, srcAlpha, dstAlpha].map((one, i) =>
      checkChoice(one, `blend.${keys[i]}`, FACTORS),
    ),
    checkChoice(equation, 'blend.equation', EQUATIONS),
  ];
}

export function packState(state: PassState): number[] {
  const { stage = 'transparent', depth = { test: 'always', write: false }, cull = 'none' } = state;
  const { test = 'less-equal', write = true } = checkOptions(depth, 'depth', ['test', 'write']);
  return [
    stageNumber(stage),
    checkChoice(test, 'depth.test', TESTS),
    Number(checkBoolean(write, 'depth.write')),
    checkChoice(cull, 'cull', SIDES),
    ...packBlend(state.blend),
  ];
}
