// A figure whose bones are plain nodes. Each bone carries one sprite, which a skin replaces.
import { Node, Sprite } from 'quadrille';

export class Dancer extends Node {
  #parts = [];
  #sides;

  constructor(properties) {
    super(properties);
    this.hips = this.addChild(new Node());
    this.skirt = this.#bone(this.hips, 'skirt', { localZOrder: 1 });
    this.torso = this.#bone(this.hips, 'torso');
    this.head = this.#bone(this.torso, 'head', { y: -27 });
    // The left limbs are the right ones in a mirror.
    this.#sides = [1, -1].map((scaleX) => {
      const shoulder = this.torso.addChild(new Node({ x: 11 * scaleX, y: -23, scaleX }));
      const hip = this.hips.addChild(new Node({ x: 5 * scaleX, y: 6, scaleX, localZOrder: -1 }));
      const arm = this.#bone(shoulder, 'arm');
      const thigh = this.#bone(hip, 'thigh');
      const hand = this.#bone(arm, 'hand', { y: 16 });
      return { arm, hand, thigh, shin: this.#bone(thigh, 'shin', { y: 24 }) };
    });
  }

  /** Where a hand is, for things to be held. */
  get grip() {
    return this.#sides[0].hand;
  }

  wear(atlas, skin) {
    for (const sprite of this.#parts) sprite.texture = atlas.get(`${skin}/${sprite.name}`);
  }

  pose(beat) {
    const sway = Math.sin(beat);
    this.hips.x = 7 * sway;
    this.hips.y = -57 - 4 * sway ** 2;
    this.torso.rotation = -0.16 * sway;
    this.head.rotation = -0.2 * Math.sin(beat - 0.7);
    this.skirt.rotation = 0.2 * Math.sin(beat - 0.9);
    this.#sides.forEach(({ arm, hand, thigh, shin }, i) => {
      const own = beat + i * Math.PI;
      const kick = Math.max(0, -Math.sin(own));
      arm.rotation = -1.55 - 0.85 * Math.sin(own);
      hand.rotation = -0.5 - 0.55 * Math.sin(own - 0.6);
      thigh.rotation = 0.12 * Math.sin(own) - 0.85 * kick ** 2;
      shin.rotation = 1.3 * kick ** 2;
    });
  }

  #bone(parent, name, properties) {
    const bone = parent.addChild(new Node(properties));
    this.#parts.push(bone.addChild(new Sprite({ name })));
    return bone;
  }
}
