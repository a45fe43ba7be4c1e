// Three cameras on one scene: one draws the lights into a small texture, one draws the island and
// multiplies it by that texture, and one draws the interface, which stays put.
import { Camera, Node, RenderTexture, Sprite } from 'quadrille';
import { atlas, map } from './art.js';
import { between, clamp, ease } from './maths.js';

const [ISLAND, LIGHTS, INTERFACE] = [1, 2, 4];
// Values of globalZOrder. They lift a part of a figure over the dark, and group what batches.
const [DARK, GLOW, BRIGHT, LIGHT, TOP] = [1, 2, 3, 4, 5];

/** Properties for what adds its colour to the picture, and for what the dark does not dim. */
export const GLOWING = { globalZOrder: GLOW, blendMode: 'add' };
export const UNDIMMED = { globalZOrder: BRIGHT };

const [MOONLIGHT, SUNRISE] = [
  [58, 56, 132],
  [255, 196, 186],
];

export const halo = (radius, properties) =>
  new Sprite({ texture: atlas.get('glow'), scale: radius / 64, ...GLOWING, ...properties });

/** Lights the island around whatever it is added to. */
export const light = (radius, tint, properties) =>
  halo(radius, { tint, cullingMask: LIGHTS, globalZOrder: LIGHT, ...properties });

export class View {
  /** The root of what is placed in pixels of the canvas. */
  overlay = new Node({ cullingMask: INTERFACE, globalZOrder: TOP });
  isDay = false;
  #renderer;
  #lightMap = new RenderTexture({ width: 4, height: 4, resolution: 0.25 });
  #lightCamera = new Camera({ cullingMask: LIGHTS, target: this.#lightMap, depth: -1 });
  #dark = new Sprite({ texture: this.#lightMap.texture, blendMode: 'multiply' });
  #focus = { ...map.getObject('start') };
  #daylight = 0;
  #shaking = 0;
  #calm = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(renderer) {
    this.#renderer = renderer;
    renderer.background = map.backgroundColor;
    renderer.camera.cullingMask = ISLAND;
    renderer.addCamera(this.#lightCamera);
    renderer.addCamera(new Camera({ cullingMask: INTERFACE, depth: 1 }));
    renderer.scene.addChild(this.#dark).globalZOrder = DARK;
    renderer.scene.addChild(this.overlay);
  }

  layOut({ width, height }) {
    // Any screen shows about as much of the island, so a phone is not much harder.
    const zoom = clamp(Math.sqrt(width * height) / 1200, 0.4, 1.4);
    this.#renderer.camera.zoom = this.#lightCamera.zoom = zoom;
    this.#lightMap.resize(Math.ceil(width), Math.ceil(height));
    Object.assign(this.#dark, { width: width / zoom, height: height / zoom });
  }

  shake(pixels) {
    if (!this.#calm.matches) this.#shaking = pixels;
  }

  follow(target, seconds) {
    const { camera } = this.#renderer;
    const focus = this.#focus;
    focus.x = ease(focus.x, target.x, 5, seconds);
    focus.y = ease(focus.y, target.y - 50, 5, seconds);
    const shaking = (this.#shaking = ease(this.#shaking, 0, 7, seconds));
    const [x, y] = [focus.x + between(-shaking, shaking), focus.y + between(-shaking, shaking)];
    camera.centerOn(x, y);
    this.#lightCamera.centerOn(x, y);
    Object.assign(this.#dark, camera.screenToWorld(0, 0));

    const day = (this.#daylight = ease(this.#daylight, Number(this.isDay), 1.2, seconds));
    this.#lightCamera.background = MOONLIGHT.reduce(
      (color, night, i) => (color << 8) | (night + (SUNRISE[i] - night) * day),
      0,
    );
  }
}
