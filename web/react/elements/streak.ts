import { MotionStreak as MotionStreakClass } from '../../kinds/streak/motion-streak.js';
import { defineElement } from '../define-element.js';
import type { ElementOf } from '../element-types.js';

/** A trail that follows its position. */
export const MotionStreak: ElementOf<typeof MotionStreakClass> = /* @__PURE__ */ defineElement(
  MotionStreakClass,
  { name: 'MotionStreak' },
);
export type MotionStreak = MotionStreakClass;
