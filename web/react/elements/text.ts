import { Label as LabelClass } from '../../kinds/text/label.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

/** Text, from `text`, `spans`, `markup` or its children. */
export const Label: ElementOf<typeof LabelClass> = /* @__PURE__ */ defineElement(LabelClass, {
  name: 'Label',
});
export type Label = LabelClass;
