// What is left of a drag after it ends in a fling. It runs in real time, so that it still works
// while a game's clocks are paused.
import type { Point } from '../../core/points.js';
import { FrameLoop } from '../canvas/frame-loop.js';

// Seconds in which it slows to 1/e of its speed. So it goes as far as the drag would in this time.
const DECAY = 0.325;
// In units a second.
const [LEAST_TO_START, LEAST, MOST] = [120, 8, 8000];

export class Glide {
  readonly #loop = new FrameLoop((seconds) => this.#step(seconds));
  #velocity: Point = { x: 0, y: 0 };

  /** `moveBy` returns false if it can go no further. */
  constructor(private readonly moveBy: (x: number, y: number) => boolean) {}

  get running(): boolean {
    return this.#loop.running;
  }

  start({ x, y }: Point): void {
    const speed = Math.hypot(x, y);
    const share = Math.min(1, MOST / speed);
    this.#velocity = { x: x * share, y: y * share };
    if (speed >= LEAST_TO_START) this.#loop.start();
  }

  stop(): void {
    this.#loop.stop();
  }

  #step(seconds: number): void {
    if (seconds === 0) return;
    const velocity = this.#velocity;
    const left = Math.exp(-seconds / DECAY);
    const goesOn = this.moveBy(velocity.x * DECAY * (1 - left), velocity.y * DECAY * (1 - left));
    velocity.x *= left;
    velocity.y *= left;
    if (!goesOn || Math.hypot(velocity.x, velocity.y) < LEAST) this.stop();
  }
}
