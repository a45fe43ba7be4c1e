// Drags and pinches, from the events of a node.

// Pixels that a press may wander and still be a click.
const SLOP = 5;

/**
 * Calls `move(event, previous)` as a pressed pointer moves, with where it last was on the canvas.
 * If another is down too, that is the third argument.
 */
export function onDrag(node, move) {
  const pressed = new Map();
  node.on('pointerdown', ({ pointerId, x, y }) => pressed.set(pointerId, { x, y }));
  node.on('pointermove', (event) => {
    const { pointerId, x, y } = event;
    // A press can end out of the node's hearing before it has been captured.
    if (event.buttons === 0) pressed.delete(pointerId);
    const previous = pressed.get(pointerId);
    if (!previous) return;
    if (!node.hasPointerCapture(pointerId)) {
      if (Math.hypot(x - previous.x, y - previous.y) < SLOP) return;
      // From here on, the release is no click on what was pressed.
      node.setPointerCapture(pointerId);
    }
    const other = [...pressed.values()].find((point) => point !== previous);
    pressed.set(pointerId, { x, y });
    move(event, previous, other);
  });
  for (const type of ['pointerup', 'pointercancel']) {
    node.on(type, ({ pointerId }) => pressed.delete(pointerId));
  }
}

/** Dragging pans the camera, and the wheel or a pinch zooms it. Each then calls `onChange`. */
export function panAndZoom({ scene, camera }, { least = 0.05, most = 32, onChange } = {}) {
  const zoomBy = (factor) => (camera.zoom = Math.max(least, Math.min(most, camera.zoom * factor)));
  onDrag(scene, ({ x, y }, previous, other) => {
    const [from, to] = [camera.screenToWorld(previous), camera.screenToWorld(x, y)];
    const share = other ? 0.5 : 1;
    camera.x += share * (from.x - to.x);
    camera.y += share * (from.y - to.y);
    if (other) {
      const spread = (point) => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
      zoomBy(spread({ x, y }) / spread(previous));
    }
    onChange?.();
  });
  scene.on('wheel', ({ deltaY }) => {
    zoomBy(Math.exp(-deltaY / 600));
    onChange?.();
  });
}
