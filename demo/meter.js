// Shows a renderer's pace and uploads in the panel, a few times a second.
import { show } from './page.js';

/** Returns a function to call after each frame, with the milliseconds that it took. */
export function createMeter({ stats }) {
  let since = performance.now();
  let frames = 0;
  let busy = 0;
  return (milliseconds) => {
    frames++;
    busy += milliseconds;
    const now = performance.now();
    if (now - since < 400) return;
    show('frame-time', `${(busy / frames).toFixed(2)} ms`);
    show('frame-rate', Math.round((1000 * frames) / (now - since)));
    show('uploaded', `${Math.round(stats.uploadedBytes / 1000).toLocaleString('en')} kB`);
    [since, frames, busy] = [now, 0, 0];
  };
}
