import { SpriteBatchNode as SpriteBatchNodeClass } from '../../kinds/batch/sprite-batch-node.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

/** A group of sprites that are batched. */
export const SpriteBatchNode: ElementOf<typeof SpriteBatchNodeClass> =
  /* @__PURE__ */ defineElement(SpriteBatchNodeClass, { name: 'SpriteBatchNode' });
export type SpriteBatchNode = SpriteBatchNodeClass;
