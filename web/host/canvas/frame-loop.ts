// A longer gap is a pause that no event told of, such as a hidden frame's or a debugger's.
const MAX_SECONDS = 0.25;

/** Calls back once for each animation frame, with the seconds since the last. */
export class FrameLoop {
  private request = 0;
  private last = NaN;

  constructor(private readonly step: (seconds: number) => void) {}

  get running(): boolean {
    return this.request !== 0;
  }

  start(): void {
    if (this.running) return;
    this.resetClock();
    this.request = requestAnimationFrame(this.tick);
    globalThis.document?.addEventListener('visibilitychange', this.resetClock);
  }

  stop(): void {
    cancelAnimationFrame(this.request);
    this.request = 0;
    globalThis.document?.removeEventListener('visibilitychange', this.resetClock);
  }

  // Time spent stopped or in a hidden tab does not count, or everything would leap on return.
  private readonly resetClock = (): void => {
    this.last = NaN;
  };

  private readonly tick = (now: number): void => {
    // First, so that nothing thrown below can end the loop.
    this.request = requestAnimationFrame(this.tick);
    const seconds = Math.min(Math.max(0, (now - this.last) / 1000), MAX_SECONDS) || 0;
    this.last = now;
    this.step(seconds);
  };
}
