// Turns drags, flings, the wheel and keys into a ScrollView's motion.
import { held } from '../../core/input/captures.js';
import type { NodeEvent } from '../../core/input/node-event.js';
import { inputOf } from '../../core/input/node-input.js';
import { pathOf } from '../../core/scene/ancestors.js';
import type { Node } from '../../core/scene/node.js';
import { listenQuietly } from '../../core/scene/node-events.js';
import { watchDrags } from '../../host/input/drag.js';
import { Glide } from '../../host/input/glide.js';
import type { ScrollAxis } from './scroll-axis.js';

// The units of an arrow key, and the share of the view that a page is.
const [LINE, PAGE] = [40, 0.875];
// Milliseconds. Until the wheel has rested so long, it stays with the view that it has scrolled.
const WHEEL_REST = 300;
// These take the arrows for themselves.
const KEYED_ROLES = ['slider', 'spinbutton', 'textbox', 'combobox'];

/** @internal */
export interface Scrolled {
  view: Node;
  x: ScrollAxis;
  y: ScrollAxis;
  measure: () => void;
  /** Returns whether it moved. */
  moveBy: (x: number, y: number) => boolean;
}

function listenToDrags({ view, x, y, ...scrolled }: Scrolled, glide: Glide): void {
  let thumb: ScrollAxis | undefined;
  let overshoot = 0;
  watchDrags(view, {
    pointOf: (event) => event.pointIn(view),
    press(event, isSecond) {
      if (isSecond || event.button !== 0) return false;
      // A press that stops a fling is no click.
      if (glide.running) held.get(event.pointerId)!.hasDragged = true;
      glide.stop();
      scrolled.measure();
      thumb = [x, y].find((axis) => axis.thumb === event.target);
      overshoot = 0;
      return x.range + y.range > 0;
    },
    // A drag across a list is left to whatever is around it.
    takes: (from, to) =>
      thumb !== undefined || (Math.abs(to.x - from.x) > Math.abs(to.y - from.y) ? x : y).range > 0,
    move(from, to) {
      if (!thumb) return void scrolled.moveBy(from.x - to.x, from.y - to.y);
      // Past its track's end, the thumb waits for the pointer to come back.
      const step = (to[thumb.key] - from[thumb.key]) * thumb.gearing + overshoot;
      const before = thumb.offset;
      scrolled.moveBy(thumb === x ? step : 0, thumb === y ? step : 0);
      overshoot = before + step - thumb.offset;
    },
    release(velocity) {
      if (!thumb) glide.start({ x: x.range && -velocity.x, y: y.range && -velocity.y });
    },
  });
}

const verticalAxes = new WeakMap<Node, ScrollAxis>();

/** Whether the view, or any around it, has a use for a vertical wheel. */
const scrollsDown = (view: Node): boolean =>
  pathOf(view).some((node) => (verticalAxes.get(node)?.range ?? 0) > 0);

function listenToWheel({ view, x, y, ...scrolled }: Scrolled, glide: Glide): void {
  verticalAxes.set(view, y);
  let movedAt = -Infinity;
  let heardAt = -Infinity;
  listenQuietly(view, 'wheel', (event) => {
    const { deltaX, deltaY, timeStamp } = event;
    if (event.ctrlKey || event.metaKey) return; // a pinch
    glide.stop();
    if (timeStamp - heardAt > WHEEL_REST) scrolled.measure();
    heardAt = timeStamp;
    const goesAcross = deltaX === 0 && x.range > 0 && (event.shiftKey || !scrollsDown(view));
    // A swipe is seldom straight, and belongs to whatever scrolls the way that it mostly goes.
    const isOurs = (Math.abs(deltaX) > Math.abs(deltaY) ? x : y).range > 0;
    const hasMoved = goesAcross
      ? scrolled.moveBy(deltaY, 0)
      : isOurs && scrolled.moveBy(deltaX, deltaY);
    if (!hasMoved && timeStamp - movedAt > WHEEL_REST) return;
    movedAt = timeStamp;
    event.stopPropagation();
  });
}

function stepOfKey(event: NodeEvent, { view, x, y }: Scrolled): [number, number] | undefined {
  const main = y.range > 0 ? y : x;
  const along = (step: number): [number, number] => (main === y ? [0, step] : [step, 0]);
  const page = PAGE * main.viewLength;
  const steps: Record<string, [number, number] | undefined> = {
    ...{ ArrowLeft: [-LINE, 0], ArrowRight: [LINE, 0], ArrowUp: [0, -LINE], ArrowDown: [0, LINE] },
    ...{ PageUp: along(-page), PageDown: along(page) },
    ...{ Home: along(-main.range), End: along(main.range) },
    // On anything else, it is a click.
    ' ': event.target === view ? along(event.shiftKey ? -page : page) : undefined,
  };
  return steps[event.key];
}

function listenToKeys(scrolled: Scrolled, glide: Glide): void {
  listenQuietly(scrolled.view, 'keydown', (event) => {
    if (event.altKey || event.nativeEvent?.defaultPrevented) return;
    if (KEYED_ROLES.includes(inputOf(event.target).accessibleRole)) return;
    scrolled.measure();
    const step = stepOfKey(event, scrolled);
    if (!step) return;
    glide.stop();
    if (!scrolled.moveBy(...step)) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

/** @internal Returns what carries a fling on. */
export function listenToScrolling(scrolled: Scrolled): Glide {
  const glide = new Glide((x, y) => !scrolled.view.destroyed && scrolled.moveBy(x, y));
  for (const listenTo of [listenToDrags, listenToWheel, listenToKeys]) listenTo(scrolled, glide);
  return glide;
}
