// Turns held keys, or a held pointer, into the way that the bearer should go, and notices when
// the player turns to something else.
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
// By their places, so that they form a cross on any layout.
const LETTERS = { KeyA: 'ArrowLeft', KeyD: 'ArrowRight', KeyW: 'ArrowUp', KeyS: 'ArrowDown' };
// She slows down within this many pixels of the map from the pointer.
const BRAKING = 70;

/** Whether a key is meant for something else: the browser, or a control of the page. */
function isSpokenFor({ target, key, defaultPrevented, ctrlKey, metaKey, altKey }) {
  const presses = (key === 'Enter' || key === ' ') && target.closest('a, button');
  const isTyped = target.closest('input, select, textarea, dialog');
  return defaultPrevented || ctrlKey || metaKey || altKey || presses || isTyped;
}

export class Controls {
  #camera;
  #held = new Map();
  #pointer = null;
  #popovers = new Set();

  /**
   * `onKey(key)` hears each press, and returns whether it had a use for it. `onAway()` hears when
   * the window is left or hidden, or a dialog or a popover of the page opens.
   */
  constructor({ scene, camera }, { onKey, onAway }) {
    this.#camera = camera;
    addEventListener('keydown', (event) => {
      if (this.isCovered || isSpokenFor(event)) return;
      const key = LETTERS[event.code] ?? event.key;
      const direction = DIRECTIONS[key];
      if (direction) this.#held.set(event.code, direction);
      else if (event.repeat) return;
      if (onKey(key) || direction) event.preventDefault();
    });
    addEventListener('keyup', ({ code }) => this.#held.delete(code));
    const leave = () => {
      this.#held.clear();
      onAway();
    };
    const notePopover = ({ target, newState }) => {
      if (!target.popover) return;
      if (newState === 'closed') return void this.#popovers.delete(target);
      this.#popovers.add(target);
      leave();
    };
    addEventListener('blur', leave);
    addEventListener('visibilitychange', () => document.hidden && leave());
    addEventListener('focusin', ({ target }) => target.closest('dialog') && leave());
    // It does not bubble, so it is captured.
    addEventListener('beforetoggle', notePopover, true);

    scene.on('pointerdown', ({ pointerId, button, x, y }) => {
      if (button !== 0) return;
      scene.setPointerCapture(pointerId);
      this.#pointer = { pointerId, x, y };
    });
    scene.on('pointermove', ({ pointerId, x, y }) => {
      if (pointerId === this.#pointer?.pointerId) this.#pointer = { pointerId, x, y };
    });
    scene.on('lostpointercapture', ({ pointerId }) => {
      if (pointerId === this.#pointer?.pointerId) this.#pointer = null;
    });
  }

  /** Whether a popover is open, which then has the keyboard. */
  get isCovered() {
    return this.#popovers.size > 0;
  }

  /** A vector that is at most 1 long. */
  headingOf(bearer) {
    let [x, y] = [0, 0];
    for (const [dx, dy] of this.#held.values()) [x, y] = [x + dx, y + dy];
    if (this.#pointer) {
      // The camera moves under a still pointer, so its place on the island is found anew.
      const goal = this.#camera.screenToWorld(this.#pointer);
      [x, y] = [(goal.x - bearer.x) / BRAKING, (goal.y + 50 - bearer.y) / BRAKING];
    }
    const length = Math.max(1, Math.hypot(x, y));
    return { x: x / length, y: y / length };
  }
}
