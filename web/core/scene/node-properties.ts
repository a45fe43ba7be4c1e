// What every node's constructor takes.
import type { Color } from '../color.js';
import type { Filter } from '../filters/filter-list.js';
import { type AccessibleState, INPUT_DEFAULTS } from '../input/node-input.js';
import type { BlendMode } from '../materials/blend-mode.js';
import type { HitArea } from '../picking/hit-area.js';
import type { MaskMode } from './isolation.js';
import type { Node } from './node.js';

/** Options for `new Node()`. Each sets the property of the same name. */
export interface NodeProperties {
  x?: number;
  y?: number;
  z?: number;
  rotation?: number;
  rotationX?: number;
  rotationY?: number;
  angle?: number;
  scale?: number;
  scaleX?: number;
  scaleY?: number;
  scaleZ?: number;
  skewX?: number;
  skewY?: number;
  pivotX?: number;
  pivotY?: number;
  timeScale?: number;
  opacity?: number;
  tint?: Color;
  visible?: boolean;
  name?: string;
  localZOrder?: number;
  globalZOrder?: number | null;
  cullingMask?: number | null;
  filters?: readonly Filter[] | null;
  blendMode?: BlendMode;
  isolate?: boolean;
  mask?: Node | null;
  maskMode?: MaskMode;
  hitArea?: HitArea | null;
  pickable?: boolean;
  cursor?: string | null;
  accessibleLabel?: string | null;
  accessibleRole?: string;
  accessibleState?: AccessibleState | null;
}

/** @internal */
export const NODE_PROPERTIES: readonly (keyof NodeProperties)[] = [
  'x',
  'y',
  'z',
  'rotation',
  'rotationX',
  'rotationY',
  'angle',
  'scale',
  'scaleX',
  'scaleY',
  'scaleZ',
  'skewX',
  'skewY',
  'pivotX',
  'pivotY',
  'timeScale',
  'opacity',
  'tint',
  'visible',
  'name',
  'localZOrder',
  'globalZOrder',
  'cullingMask',
  'filters',
  'blendMode',
  'isolate',
  'mask',
  'maskMode',
  ...(Object.keys(INPUT_DEFAULTS) as (keyof NodeProperties)[]),
];
