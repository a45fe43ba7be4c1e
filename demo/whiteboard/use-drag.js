import { useRef } from 'react';

/**
 * Event props for a drag. If `start` returns true, the node captures the pointer, which keeps the
 * press from PanZoom. `move` is also given the point of the world where the pointer last was.
 */
export function useDrag({ start, move, end }) {
  const drag = useRef(null);
  const isOurs = (event) => event.pointerId === drag.current?.pointerId;

  function onPointerDown(event) {
    if (!event.isPrimary || event.button !== 0 || !start(event)) return;
    event.target.setPointerCapture(event.pointerId);
    drag.current = { pointerId: event.pointerId, last: event.world };
  }

  function onPointerMove(event) {
    if (!isOurs(event)) return;
    move(event, drag.current.last);
    drag.current.last = event.world;
  }

  function onPointerUp(event) {
    if (!isOurs(event)) return;
    drag.current = null;
    end?.(event);
  }

  return { onPointerDown, onPointerMove, onPointerUp, onPointerCancel: onPointerUp };
}
