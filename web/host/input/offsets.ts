// Where a mouse event is in an element. The browser undoes transforms in `offsetX`, but not zoom.
import type { Point } from '../../core/points.js';
import { ancestorsOf } from './ancestors.js';

let skipsBorder: boolean | undefined;

/** The standard measures offsets from inside the border, and WebKit from outside it. */
function offsetsSkipBorder(): boolean {
  const probe = document.documentElement.appendChild(document.createElement('div'));
  probe.style.cssText = 'all: initial; position: fixed; left: 0; top: 0; border: 20px solid';
  let offset = 0;
  probe.addEventListener('probe', (event) => (offset = (event as MouseEvent).offsetX));
  probe.dispatchEvent(new MouseEvent('probe', { clientX: probe.getBoundingClientRect().x }));
  probe.remove();
  return offset < -2;
}

/** Safari has `zoom` but no `currentCSSZoom`. */
function zoomOf(element: Element): number {
  // eslint-disable-next-line no-restricted-properties, tscompat/tscompat -- a browser that lacks it reads undefined
  const known = element.currentCSSZoom as number | undefined;
  if (known) return known;
  const own = (each: Element): number => Number(getComputedStyle(each).zoom) || 1;
  return ancestorsOf(element).reduce((zoom, each) => zoom * own(each), 1);
}

/** From the corner of the border box, in the target's own pixels. `border` is as in a Layout. */
export function offsetOf(event: MouseEvent, target: Element, border: Point): Point {
  const zoom = zoomOf(target);
  const addsBorder = border.x + border.y > 0 && (skipsBorder ??= offsetsSkipBorder());
  return {
    x: event.offsetX / zoom + (addsBorder ? border.x : 0),
    y: event.offsetY / zoom + (addsBorder ? border.y : 0),
  };
}
