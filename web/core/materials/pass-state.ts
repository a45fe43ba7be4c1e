// A pass's stage, blending, depth and culling, as bindings/materials.cpp reads them.
import {
  BLEND_EQUATION_NAMES,
  BLEND_FACTOR_NAMES,
  CULL_NAMES,
  DEPTH_TEST_NAMES,
} from '../../generated/constants.js';
import { checkBoolean, checkChoice, checkOptions } from '../checks.js';
import { DIRECT_BLEND_MODES, type DirectBlendMode } from './blend-mode.js';
import { stageNumber } from './stages.js';

/** A GL blend factor. `'src'` and `'dst'` are the source and destination colours. */
export type BlendFactor = (typeof BLEND_FACTOR_NAMES)[number];

/** A custom blend for one pass of an Effect. Colours are premultiplied. */
export interface BlendOptions {
  /** What the shader's colour is multiplied by. */
  src: BlendFactor;
  /** What the colour behind it is multiplied by. */
  dst: BlendFactor;
  /** The source factor for alpha. By default, `src`. */
  srcAlpha?: BlendFactor;
  /** The destination factor for alpha. By default, `dst`. */
  dstAlpha?: BlendFactor;
  /** How the two products are combined. `'add'` by default. */
  equation?: (typeof BLEND_EQUATION_NAMES)[number];
}

/** How one pass of an Effect uses the depth buffer. */
export interface DepthOptions {
  /** The comparison that a fragment must pass. `'less-equal'` by default. */
  test?: (typeof DEPTH_TEST_NAMES)[number];
  /** Whether fragments write their depth. True by default. */
  write?: boolean;
}

export interface PassState {
  /** A camera draws its `stages` in order. `'transparent'` by default, with all 2D nodes. */
  stage?: string;
  /** By default, the node's `blendMode`. `'none'` replaces what is there. */
  blend?: DirectBlendMode | 'none' | BlendOptions;
  /** By default, depth is neither tested nor written. */
  depth?: DepthOptions;
  /** Which triangles are left out. The front is clockwise on the screen. */
  cull?: (typeof CULL_NAMES)[number];
}

function packBlend(blend: PassState['blend']): number[] {
  if (blend === undefined) return [];
  if (blend === 'none') return packBlend({ src: 'one', dst: 'zero' });
  if (typeof blend === 'string')
    return [checkChoice(blend, 'blend', [...DIRECT_BLEND_MODES, 'none'])];
  const keys = ['src', 'dst', 'srcAlpha', 'dstAlpha'];
  const given = checkOptions(blend, 'blend', [...keys, 'equation']);
  const { src, dst, srcAlpha = src, dstAlpha = dst, equation = 'add' } = given;
  return [
    ...[src, dst, srcAlpha, dstAlpha].map((one, i) =>
      checkChoice(one, `blend.${keys[i]}`, BLEND_FACTOR_NAMES),
    ),
    checkChoice(equation, 'blend.equation', BLEND_EQUATION_NAMES),
  ];
}

export function packState(state: PassState): number[] {
  const { stage = 'transparent', depth = { test: 'always', write: false }, cull = 'none' } = state;
  const { test = 'less-equal', write = true } = checkOptions(depth, 'depth', ['test', 'write']);
  return [
    stageNumber(stage),
    checkChoice(test, 'depth.test', DEPTH_TEST_NAMES),
    Number(checkBoolean(write, 'depth.write')),
    checkChoice(cull, 'cull', CULL_NAMES),
    ...packBlend(state.blend),
  ];
}
