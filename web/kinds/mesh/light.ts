import {
  checkBoolean,
  checkChoice,
  checkEased,
  checkPositive,
  invalid,
} from '../../core/checks.js';
import type { Color } from '../../core/color.js';
import { isGone } from '../../core/scene/columns.js';
import { Node } from '../../core/scene/node.js';
import { NODE_PROPERTIES, type NodeProperties } from '../../core/scene/node-properties.js';
import { heap, wasm } from '../../core/wasm/runtime.js';
import { LIGHT_TYPE_NAMES } from '../../generated/constants.js';
import { linearColor } from './mesh-material.js';
import { idToEdit } from './solid.js';

/** The properties that a Light has besides those of every node. */
export interface LightSettings {
  /** `'directional'` by default, or `'ambient'`, `'point'` or `'spot'`. */
  type: (typeof LIGHT_TYPE_NAMES)[number];
  /** The light's colour. White by default. */
  color: Color;
  /** At 1, a white light shows a surface that faces it in its own colour. */
  intensity: number;
  /** The way that a directional or spot light shines, in its own space. */
  direction: readonly [x: number, y: number, z: number];
  /** The distance at which a point or spot light has faded to nothing. `null` never fades. */
  range: number | null;
  /** Radians from the axis of a spot light's cone to its edge, up to 1.37. 0.5 by default. */
  spread: number;
  /** The fraction of `spread` over which a spot light's edge fades. 0.2 by default. */
  softness: number;
  /** Whether a directional or spot light casts shadows. False by default. */
  shadows: boolean;
}

/** Options for `new Light()`. Each sets the property of the same name. */
export type LightProperties = NodeProperties & Partial<LightSettings>;

/** @internal */
export const LIGHT_DEFAULTS: LightSettings = {
  type: 'directional',
  color: 0xffffff,
  intensity: 1,
  direction: Object.freeze([1, 2, 2] as const),
  range: null,
  spread: 0.5,
  softness: 0.2,
  shadows: false,
};
const SETTINGS = Object.keys(LIGHT_DEFAULTS) as (keyof LightSettings)[];
const PROPERTIES = [...SETTINGS, ...NODE_PROPERTIES];

/** As the Light of src/material/mesh_data.h. */
function floatsOf({
  type,
  color,
  intensity,
  direction,
  range,
  spread,
  softness,
  shadows,
}: LightSettings): number[] {
  const kind = checkChoice(type, 'type', LIGHT_TYPE_NAMES);
  if (checkBoolean(shadows, 'shadows') && type !== 'directional' && type !== 'spot') {
    throw invalid('The type of a light with shadows', "'directional' or 'spot'", type);
  }
  const way: readonly number[] =
    Array.isArray(direction) && direction.length === 3 ? direction : [];
  if (!(way.every(Number.isFinite) && Math.hypot(...way) > 0))
    throw invalid('direction', '[x, y, z], longer than zero', direction);
  const edge = Math.cos(checkPositive(spread, 'spread', 1.37));
  return [
    ...way,
    0,
    ...linearColor(color, 'color')
      .slice(0, 3)
      .map((level) => level * intensity),
    Math.cos(spread * (1 - softness)) + 1e-6,
    edge,
    range === null ? 0 : 1 / checkPositive(range, 'range', 1e9),
    kind,
    Number(shadows),
  ];
}

// eslint-disable-next-line @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unsafe-declaration-merging -- the static block defines them
export interface Light extends LightSettings {}

/**
 * Lights the meshes of its scene, or of the RenderTexture that it is in. Flat nodes are never lit.
 *
 * @example
 * scene.addChild(new Light({ type: 'directional', direction: [1, 2, 1], shadows: true }));
 */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging
export class Light extends Node {
  #settings = LIGHT_DEFAULTS;

  static {
    for (const key of SETTINGS) {
      Object.defineProperty(this.prototype, key, {
        get(this: Light) {
          return this.#settings[key];
        },
        set(this: Light, value: unknown) {
          this.#change({ [key]: value });
        },
      });
    }
  }

  constructor(properties?: LightProperties) {
    super();
    wasm.makeLight(this.$id);
    this.$assign(properties ?? {}, 'new Light()', PROPERTIES, SETTINGS, (given) =>
      this.#change(
        Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
      ),
    );
  }

  #change(changes: Partial<LightSettings>): void {
    if (isGone(this)) return;
    const settings = { ...this.#settings, ...changes };
    settings.intensity = checkEased(settings.intensity, 'intensity', 0, 1e9);
    settings.softness = checkEased(settings.softness, 'softness', 0, 1);
    const floats = floatsOf(settings);
    heap.f32.set(floats, wasm.editLight(idToEdit(this)) >> 2);
    if (changes.direction) settings.direction = Object.freeze([...changes.direction] as const);
    this.#settings = settings;
  }
}
