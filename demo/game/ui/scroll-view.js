// A clipped column that scrolls by the wheel, or by a drag that can end in a fling.
import { ClippingNode, DrawNode, Node } from 'quadrille';
import { clamp, ease } from '../maths.js';

// Pixels that a press may wander and still be a click, and the seconds that a fling carries on.
const [SLOP, FLING] = [6, 0.2];

export class ScrollView extends ClippingNode {
  content = this.addChild(new Node());
  #thumb = this.addChild(new DrawNode().roundRect(-4, 0, 4, 60, 2).fill('#c9c1ee88'));
  #length;
  #goal = 0;
  #drag = null;

  constructor({ width, length, ...properties }) {
    super({ rect: { width, height: length }, ...properties });
    this.#length = length;
    this.#thumb.x = width;
    // The gaps between rows can be dragged too.
    this.content.hitArea = { x: 0, y: 0, width, height: length };

    this.onFrame((seconds) => this.#step(seconds));
    this.on('wheel', ({ deltaY }) => this.#scrollTo(this.#goal + deltaY));
    this.on('pointerdown', ({ pointerId, local }) => {
      this.#goal = -this.content.y;
      this.#drag = { pointerId, from: local.y, start: this.#goal, speed: 0 };
    });
    this.on('pointermove', ({ pointerId, local, buttons }) => {
      const drag = this.#drag;
      if (buttons === 0 || pointerId !== drag?.pointerId) return;
      // Once it is captured, the release is no click on a row.
      if (Math.abs(local.y - drag.from) > SLOP) this.setPointerCapture(pointerId);
      if (this.hasPointerCapture(pointerId)) this.#scrollTo(drag.start + drag.from - local.y);
    });
    this.on('pointerup', () => {
      this.#scrollTo(this.#goal + FLING * (this.#drag?.speed ?? 0));
      this.#drag = null;
    });
    this.on('pointercancel', () => (this.#drag = null));
  }

  get #range() {
    return Math.max(0, this.#length - this.rect.height);
  }

  /** Scrolls no more than it takes to show a stretch of the content. */
  reveal(top, bottom) {
    this.#scrollTo(clamp(this.#goal, bottom - this.rect.height, top));
  }

  #step(seconds) {
    this.#scrollTo(this.#goal);
    const [drag, before] = [this.#drag, -this.content.y];
    const offset = ease(before, this.#goal, drag ? 60 : 12, seconds);
    if (drag && seconds > 0)
      drag.speed = ease(drag.speed, (offset - before) / seconds, 20, seconds);
    this.content.y = -offset;
    this.#thumb.visible = this.#range > 0;
    this.#thumb.y = (offset / (this.#range || 1)) * (this.rect.height - 60);
  }

  #scrollTo(offset) {
    this.#goal = clamp(offset, 0, this.#range);
  }
}
