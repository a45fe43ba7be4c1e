// Drags and pinches, from the events that bubble to a node. A press stays a click until it has
// moved a little, and belongs to any node that captures it or stops its event first.
import { captures, held, type Hold } from '../../core/input/captures.js';
import type { NodeEvent } from '../../core/input/node-event.js';
import type { Point } from '../../core/points.js';
import type { Node } from '../../core/scene/node.js';
import { listenQuietly } from '../../core/scene/node-events.js';

// In the canvas's units. A finger wanders more than a mouse.
const SLOP = { mouse: 4, other: 8 };
// Milliseconds. A fling has the speed of so much of the drag's end.
const FLING_SPAN = 100;

export interface Dragging {
  /** Where an event is, in the space of the other methods. */
  pointOf(event: NodeEvent): Point;
  /** Whether to follow this press. `isSecond` if one is being followed already. */
  press(event: NodeEvent, isSecond: boolean): boolean;
  /** Whether a press that has moved so far is a drag of ours. */
  takes(from: Point, to: Point, other: Point | undefined): boolean;
  /** With `other` if a second finger is down. */
  move(from: Point, to: Point, other: Point | undefined): void;
  /** When the last pointer is lifted, with units a second. */
  release(velocity: Point): void;
}

interface Press {
  hold: Hold;
  onCanvas: Point;
  /** Where it was last followed to. */
  point: Point;
  trail: (Point & { time: number })[];
}

function velocityOf({ trail }: Press, now: number): Point {
  const recent = trail.filter(({ time }) => now - time <= FLING_SPAN);
  const [first, last] = [recent[0], recent.at(-1)];
  if (!first || !last || last.time === first.time) return { x: 0, y: 0 };
  const seconds = (now - first.time) / 1000;
  return { x: (last.x - first.x) / seconds, y: (last.y - first.y) / seconds };
}

/** Returns a function that stops it. */
export function watchDrags(node: Node, dragging: Dragging): () => void {
  const presses = new Map<number, Press>();
  let pinchEnd = -Infinity;
  const take = (pointerId: number): void => {
    node.setPointerCapture(pointerId);
    held.get(pointerId)!.hasDragged = true;
  };
  // A press can end, or be captured, out of the node's hearing.
  const prune = (): void => {
    for (const [pointerId, { hold }] of presses) {
      const isOurs = (captures.get(pointerId) ?? node) === node;
      if (!isOurs || held.get(pointerId) !== hold) presses.delete(pointerId);
    }
  };

  const down = (event: NodeEvent): void => {
    prune();
    if (captures.get(event.pointerId) || presses.size === 2) return;
    if (!dragging.press(event, presses.size > 0)) return;
    const point = dragging.pointOf(event);
    const hold = held.get(event.pointerId)!;
    const trail = [{ ...point, time: event.timeStamp }];
    presses.set(event.pointerId, { hold, onCanvas: { x: event.x, y: event.y }, point, trail });
  };
  const move = (event: NodeEvent): void => {
    const { pointerId, timeStamp: time } = event;
    prune();
    const press = presses.get(pointerId);
    if (!press) return;
    const point = dragging.pointOf(event);
    if (Number.isNaN(point.x + point.y)) return;
    const other = [...presses.values()].find((one) => one !== press)?.point;
    if (!node.hasPointerCapture(pointerId)) {
      const distance = Math.hypot(event.x - press.onCanvas.x, event.y - press.onCanvas.y);
      if (distance < SLOP[event.pointerType === 'mouse' ? 'mouse' : 'other']) return;
      if (!dragging.takes(press.point, point, other)) return;
      for (const id of presses.keys()) take(id);
    }
    const from = press.point;
    press.point = point;
    press.trail = [
      ...press.trail.filter((one) => time - one.time <= FLING_SPAN),
      { ...point, time },
    ];
    dragging.move(from, point, other);
  };
  const up = (event: NodeEvent): void => {
    const press = presses.get(event.pointerId);
    presses.delete(event.pointerId);
    if (!press || !node.hasPointerCapture(event.pointerId)) return;
    // Fingers never lift at quite the same time, and the last of a pinch must not fling.
    if (presses.size > 0) pinchEnd = event.timeStamp;
    const flings = event.type === 'pointerup' && event.timeStamp - pinchEnd > 2 * FLING_SPAN;
    const end = flings ? event.timeStamp : Infinity;
    if (presses.size === 0) dragging.release(velocityOf(press, end));
  };

  const handlers = { pointerdown: down, pointermove: move, pointerup: up, pointercancel: up };
  const stops = Object.entries(handlers).map(([type, handler]) =>
    listenQuietly(node, type, handler),
  );
  return () => {
    for (const pointerId of presses.keys()) node.releasePointerCapture(pointerId);
    presses.clear();
    for (const stop of stops) stop();
  };
}
