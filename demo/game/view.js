// Two cameras on one scene: one draws the lights into a small texture, and one draws the island and
// multiplies it by that texture.
import { Camera, RenderTexture, Sprite } from 'quadrille';
import { atlas, map } from './art.js';
import { between, ease } from './maths.js';

const [ISLAND, LIGHTS] = [1, 2];
// Values of globalZOrder. They lift a part of a figure over the dark, and group what batches.
const [DARK, GLOW, BRIGHT, LIGHT] = [1, 2, 3, 4];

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
  isDay = false;
  #camera;
  #lightMap = new RenderTexture({ width: 4, height: 4, resolution: 0.25 });
  #lightCamera = new Camera({ cullingMask: LIGHTS, target: this.#lightMap, depth: -1 });
  #dark = new Sprite({ texture: this.#lightMap.texture, blendMode: 'multiply' });
  #daylight = 0;
  #shaking = 0;
  #calm = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(renderer) {
    this.#camera = Object.assign(renderer.camera, { cullingMask: ISLAND });
    renderer.background = map.backgroundColor;
    renderer.addCamera(this.#lightCamera);
    renderer.scene.addChild(this.#dark).globalZOrder = DARK;
    renderer.scene.onFrame((seconds) => this.#step(seconds));
  }

  layOut({ width, height }) {
    // Any screen shows about as much of the island, so a phone is not much harder.
    const zoom = (this.#camera.zoom = this.#lightCamera.zoom = Math.sqrt(width * height) / 1200);
    this.#lightMap.resize(width, height);
    Object.assign(this.#dark, { width: width / zoom, height: height / zoom });
    this.#placeDark();
  }

  shake(pixels) {
    if (!this.#calm.matches) this.#shaking = pixels;
  }

  follow(node) {
    this.#camera.follow(node, { smoothing: 0.2, offsetY: -50, onMove: () => this.#placeDark() });
  }

  #placeDark() {
    Object.assign(this.#lightCamera, { x: this.#camera.x, y: this.#camera.y });
    Object.assign(this.#dark, this.#camera.screenToWorld(0, 0));
  }

  #step(seconds) {
    const shaking = (this.#shaking = ease(this.#shaking, 0, 7, seconds));
    this.#camera.x += between(-shaking, shaking);
    this.#camera.y += between(-shaking, shaking);
    const day = (this.#daylight = ease(this.#daylight, Number(this.isDay), 1.2, seconds));
    this.#lightCamera.background = MOONLIGHT.reduce(
      (color, night, i) => (color << 8) | (night + (SUNRISE[i] - night) * day),
      0,
    );
  }
}
