import { checkFinite } from '../../core/checks.js';
import { isGone } from '../../core/scene/columns.js';
import {
  Textured,
  TEXTURED_PROPERTIES,
  type TexturedProperties,
} from '../../core/scene/textured.js';
import { wasm } from '../../core/wasm/runtime.js';

export interface BarProperties extends TexturedProperties {
  length?: number;
  growth?: number;
}

const PROPERTIES = ['length', 'growth', ...TEXTURED_PROPERTIES];

/** Its texture, stretched over a bar that grows as time passes. */
export class Bar extends Textured {
  #growth = 0;

  constructor(properties?: BarProperties) {
    super();
    wasm.makeBar(this.$id);
    this.$assign(properties, 'new Bar()', PROPERTIES);
  }

  get length(): number {
    return isGone(this) ? 0 : wasm.barLength(this.$id);
  }
  set length(value: number) {
    if (!isGone(this)) wasm.setBar(this.$id, checkFinite(value, 'length'), this.#growth);
  }

  /** In a second. */
  get growth(): number {
    return this.#growth;
  }
  set growth(value: number) {
    this.#growth = checkFinite(value, 'growth');
    if (!isGone(this)) wasm.setBar(this.$id, this.length, value);
  }
}
