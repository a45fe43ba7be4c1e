import { DrawNode, Label, Node, Sprite } from 'quadrille';

/** A card with two faces. `turnTo(showsFront)` flips it, and `step(seconds)` moves it. */
export class Card extends Node {
  #front = this.addChild(new DrawNode());
  #back = this.addChild(new DrawNode());
  #target = Math.PI;

  constructor({ text, texture, color, ...properties }) {
    super({ rotationY: Math.PI, ...properties });
    this.#front.roundRect(-55, -75, 110, 150, 12).fill('#fff8ef').stroke({ color, width: 4 });
    this.#front.addChild(new Sprite({ texture, y: -16, scale: 1.1 }));
    this.#front.addChild(
      new Label({ text, y: 46, anchor: 0.5, fontSize: 19, fontWeight: 700, color: '#2a1c52' }),
    );
    this.#back.roundRect(-55, -75, 110, 150, 12).fill('#3a2a78').stroke({ color, width: 4 });
    for (const size of [16, 32, 48]) {
      this.#back
        .moveTo(0, -1.3 * size)
        .lineTo(0.85 * size, 0)
        .lineTo(0, 1.3 * size)
        .lineTo(-0.85 * size, 0)
        .closePath();
      this.#back.stroke({ color, width: 1.5 });
    }
  }

  turnTo(showsFront) {
    this.#target = showsFront ? 0 : Math.PI;
  }

  step(seconds, camera) {
    this.rotationY += (this.#target - this.rotationY) * Math.min(1, 4 * seconds);
    // Off to one side, the eye sees a face for more than a quarter turn.
    const [left, right] = [-9, 9].map((x) => camera.worldToScreen(this.toGlobal(x, 0)).x);
    this.#front.visible = left < right;
    this.#back.visible = left >= right;
  }
}
