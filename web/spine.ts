// `quadrille/spine`: Spine figures, over the runtime that the app has installed.
import { addSeparateKind } from './core/saving/separate-kinds.js';
import { saved } from './kinds/spine/saving.js';

export { BakedSpine, type BakedSpineProperties } from './kinds/spine/baked-spine.js';
export type { SpineEvent } from './kinds/spine/events.js';
export { loadSpine, type LoadSpineOptions } from './kinds/spine/load-spine.js';
export type { SpineSkin } from './kinds/spine/skins.js';
export {
  Spine,
  type SpinePlayOptions,
  type SpineProperties,
  type SpineQueueOptions,
} from './kinds/spine/spine.js';
export { SpineData } from './kinds/spine/spine-data.js';
export { SpineSlot } from './kinds/spine/spine-slot.js';

addSeparateKind(saved);
