export { MotionStreak, type MotionStreakProperties } from './motion-streak.js';
