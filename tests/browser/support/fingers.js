// Real touches, through Chromium's DevTools protocol.

/** Returns `touch(phase, points)`. The phase is 'Start', 'Move' or 'End', and a point's index is its finger. */
export async function touchesOn(page) {
  const devtools = await page.context().newCDPSession(page);
  return (phase, points = [], timestamp) =>
    devtools.send('Input.dispatchTouchEvent', {
      type: `touch${phase}`,
      touchPoints: points.map((point, id) => ({ ...point, id })),
      timestamp,
    });
}
