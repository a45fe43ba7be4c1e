// Lays an element exactly over its sibling, a canvas, however the page places and transforms that.
import type { Point } from '../../core/points.js';
import type { Size } from '../../core/textures/images.js';

/** The transforms of ancestors apply to both elements already. */
const COPIED = [
  ...['transform', 'transform-origin', 'translate', 'rotate', 'scale', 'zoom', 'z-index'],
  ...['offset-path', 'offset-distance', 'offset-rotate', 'offset-anchor'],
];
/** In pixels of the viewport. */
const TOLERANCE = 0.05;
const MAX_STEPS = 8;

/** An element that takes no room and no pointer. */
export function createCover(): HTMLElement {
  const element = document.createElement('div');
  element.style.all = 'revert'; // or the page's rules for its own elements could hide the picture
  Object.assign(element.style, { position: 'absolute', margin: '0', pointerEvents: 'none' });
  return element;
}

export function clipPathOf(polygon: Point[], origin: Point = { x: 0, y: 0 }): string {
  const corners = polygon.map(({ x, y }) => `${x - origin.x}px ${y - origin.y}px`);
  return `polygon(${corners.join() || '0 0'})`;
}

function middleOf(element: Element): Point {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * No API gives an element's exact place before transforms. So this finds the `left` and `top` at
 * which the two are seen in one place, by Newton's method. That takes no step if nothing has moved,
 * one if something has, and a few under a perspective.
 */
function align(cover: HTMLElement, canvas: HTMLElement): void {
  const { style } = cover;
  const gapAt = (left: number, top: number): Point => {
    Object.assign(style, { left: `${left}px`, top: `${top}px` });
    const [from, to] = [middleOf(cover), middleOf(canvas)];
    return { x: to.x - from.x, y: to.y - from.y };
  };
  let [left, top] = [parseFloat(style.left), parseFloat(style.top)];
  if (Number.isNaN(left)) [left, top] = [canvas.offsetLeft, canvas.offsetTop];
  for (let step = 0; step < MAX_STEPS; step++) {
    const gap = gapAt(left, top);
    if (Math.hypot(gap.x, gap.y) < TOLERANCE) return;
    // Trials go up and to the left, where they cannot bring scroll bars.
    const [across, down] = [gapAt(left - 1, top), gapAt(left, top - 1)];
    const [a, b, c, d] = [across.x - gap.x, across.y - gap.y, down.x - gap.x, down.y - gap.y];
    const determinant = a * d - b * c;
    if (determinant === 0) break; // an ancestor is flat or edge-on
    left += (d * gap.x - c * gap.y) / determinant;
    top += (a * gap.y - b * gap.x) / determinant;
  }
  gapAt(canvas.offsetLeft, canvas.offsetTop); // the best guess, and a fresh start for next time
}

/** Gives `cover` the canvas's border box, whose size is `size`. */
export function coverCanvas(cover: HTMLElement, canvas: HTMLCanvasElement, size: Size): void {
  if (cover.parentNode !== canvas.parentNode) canvas.after(cover);
  if (cover.slot !== canvas.slot) cover.slot = canvas.slot;
  const style = getComputedStyle(canvas);
  for (const name of COPIED) cover.style.setProperty(name, style.getPropertyValue(name));
  Object.assign(cover.style, {
    position: style.position === 'fixed' ? 'fixed' : 'absolute',
    width: `${size.width}px`,
    height: `${size.height}px`,
  });
  align(cover, canvas);
}
