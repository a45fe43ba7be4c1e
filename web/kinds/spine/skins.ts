import type { Skeleton, Skin } from '@esotericsoftware/spine-core';
import { invalid } from '../../core/checks.js';
import { resetSlots, runtime } from './runtime.js';
import type { SpineData } from './spine-data.js';

/** A skin's name; several, of which the later cover the earlier; or `null` for only the default. */
export type SpineSkin = string | readonly string[] | null;

/** @internal A list is copied. */
export function checkSkin(data: SpineData, value: SpineSkin): SpineSkin {
  if (value === null) return null;
  if (typeof value === 'string') return data.$find('skins', value).name;
  if (!Array.isArray(value)) throw invalid('skin', 'a name, a list of names or null', value);
  return Object.freeze(value.map((name: string) => data.$find('skins', name).name));
}

function makeSkin(data: SpineData, skin: SpineSkin): Skin | null {
  if (skin === null) return null;
  if (typeof skin === 'string') return data.$find('skins', skin);
  const mixed = new runtime.Skin(skin.join(' + ') || 'none');
  for (const name of skin) mixed.addSkin(data.$find('skins', name));
  return mixed;
}

/** @internal Its slots go back to the setup pose, so that nothing of the last skin is left. */
export function wear(skeleton: Skeleton, data: SpineData, skin: SpineSkin): void {
  skeleton.setSkin(makeSkin(data, skin));
  resetSlots(skeleton);
}
