// Keeps the browser from taking a finger that the scene wants. A browser that starts to scroll or
// zoom cancels every finger, and it starts even where there is nothing to scroll. `touch-action`
// cannot help, as it is fixed for the whole canvas before the touch.
import { ancestorsOf } from './ancestors.js';
import type { Wishes } from './page-link.js';

function canScroll(element: Element): boolean {
  const isPage = element === document.scrollingElement;
  let style = getComputedStyle(isPage ? document.documentElement : element);
  // The viewport takes the body's overflow if the root element has none.
  if (isPage && style.overflow === 'visible') style = getComputedStyle(document.body);
  const scrolls = isPage ? /auto|scroll|visible/ : /auto|scroll/;
  return (
    (scrolls.test(style.overflowX) && element.scrollWidth > element.clientWidth) ||
    (scrolls.test(style.overflowY) && element.scrollHeight > element.clientHeight)
  );
}

/** A frame cannot tell whether the page around it scrolls. */
function canScrollFrom(canvas: HTMLCanvasElement): boolean {
  const isZoomed = (visualViewport?.scale ?? 1) > 1;
  return window !== window.parent || isZoomed || ancestorsOf(canvas).some(canScroll);
}

/** `claims` gives nothing until the scene is there to hear of fingers. */
export function keepFingers(
  canvas: HTMLCanvasElement,
  claims: () => Wishes['fingers'] | undefined,
  signal: AbortSignal,
): void {
  const down = new Set<number>();
  const isKept = (pointerId: number): boolean => {
    // A busy worker may not have answered yet. A scroll can start late, but cannot be taken back.
    const claim = claims()?.get(pointerId) ?? (claims() ? 'always' : 'never');
    return claim === 'always' || (claim === 'unlessScrolling' && !canScrollFrom(canvas));
  };
  const keep = (event: Event): void => {
    if (event.cancelable && [...down].some(isKept)) event.preventDefault();
  };
  const options = { signal, passive: false };
  const press = ({ pointerId, pointerType }: PointerEvent): void => {
    if (pointerType === 'mouse') return;
    down.add(pointerId);
    // A finger off the canvas could scroll too. This listener slows scrolling, so it does not stay.
    window.addEventListener('touchmove', keep, options);
  };
  const lift = ({ pointerId }: PointerEvent): void => {
    down.delete(pointerId);
    if (down.size === 0) window.removeEventListener('touchmove', keep);
  };
  canvas.addEventListener('touchmove', keep, options);
  canvas.addEventListener('pointerdown', press, options);
  window.addEventListener('pointerup', lift, { signal, capture: true });
  window.addEventListener('pointercancel', lift, { signal, capture: true });
}
