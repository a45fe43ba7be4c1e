import { checkBoolean, checkPositive } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { rendererHooks } from '../../core/renderer/hooks.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { Node } from '../../core/scene/node.js';
import type { Off, On } from '../../core/scene/node-events.js';
import { NODE_PROPERTIES, type NodeProperties } from '../../core/scene/node-properties.js';
import {
  checkImageSize,
  checkSampling,
  type ImageUser,
  imageUsers,
  setBitmap,
  type Size,
  sizeOfImage,
  type TextureOptions,
} from '../../core/textures/images.js';
import { Texture } from '../../core/textures/texture.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { wasm } from '../../core/wasm/runtime.js';
import { WeakList } from '../../core/weak-list.js';

declare module '../../core/renderer/camera.js' {
  interface CameraTargets {
    renderTexture: RenderTexture;
  }
}

/** Options for `new RenderTexture()`. Each sets the property of the same name. */
export interface RenderTextureProperties extends NodeProperties, Pick<TextureOptions, 'filter'> {
  width: number;
  height: number;
  resolution?: number;
  autoUpdate?: boolean;
  clear?: boolean;
}

const TOGETHER = ['width', 'height', 'resolution', 'filter'];
const PROPERTIES = [...TOGETHER, 'autoUpdate', 'clear', ...NODE_PROPERTIES];

const all = new WeakList<RenderTexture>();

function pixelsFor(width: unknown, height: unknown, resolution: unknown): Size {
  const scale = checkPositive(resolution, 'resolution', 16);
  const texels = (length: unknown, name: string): number =>
    Math.max(1, Math.round(checkPositive(length, name, 1e6) * scale));
  const size = { width: texels(width, 'width'), height: texels(height, 'height') };
  checkImageSize('The RenderTexture', size);
  return size;
}

/**
 * A node whose children are drawn into its `texture`, and not on the screen.
 *
 * @example
 * const canvas = new RenderTexture({ width: 256, height: 256 });
 * canvas.addChild(portrait);
 * renderer.scene.addChild(new Sprite({ texture: canvas.texture }));
 */
export class RenderTexture extends Node {
  /**
   * Adds a listener, and returns a function that removes it. Besides a node's events,
   * `'contentlost'` fires after a lost context, if this texture cannot redraw itself.
   */
  declare on: On<'contentlost'>;
  /** Removes a listener that `on` added. */
  declare off: Off<'contentlost'>;

  /** @internal */
  $filter: TextureOptions['filter'];
  #texture: Texture | undefined;
  #width = 1;
  #height = 1;
  #resolution = 1;
  #autoUpdate = true;
  #clear = true;

  static {
    const alive = (): RenderTexture[] => all.filter((node) => !node.destroyed);
    rendererHooks.push({
      offscreenRoots: alive,
      nodesWithPixelsIn: (renderer) =>
        alive().filter((node) => !(node.#autoUpdate && node.#clear) && renderer.holds(node.$id)),
    });
  }

  constructor(properties: RenderTextureProperties) {
    super();
    wasm.makeTarget(this.$id);
    this.$assign(properties ?? {}, 'new RenderTexture()', PROPERTIES, TOGETHER, (given) => {
      const { width, height, resolution = 1, filter } = given as RenderTextureProperties;
      const pixels = pixelsFor(width, height, resolution);
      this.#texture = Texture.$forTarget(this, pixels, checkSampling({ filter }));
      this.$filter = filter;
      this.#setSize(width, height, resolution);
    });
    all.add(this);
  }

  /**
   * The result, for sprites to show. It belongs to the first renderer that uses it, and is
   * destroyed with this node.
   */
  get texture(): Texture {
    return this.#texture!;
  }

  /** The texture's width in units. Resizing keeps the existing pixels at the top left. */
  get width(): number {
    return this.#width;
  }
  set width(value: number) {
    if (!isGone(this)) this.resize(value, this.#height);
  }

  /** The texture's height in units. Resizing keeps the existing pixels at the top left. */
  get height(): number {
    return this.#height;
  }
  set height(value: number) {
    if (!isGone(this)) this.resize(this.#width, value);
  }

  /** Texels to a unit, fixed when it is made. Pass `renderer.resolution` to match the screen. */
  get resolution(): number {
    return this.#resolution;
  }

  /** True draws the children whenever they have changed. False waits for `update()`. */
  get autoUpdate(): boolean {
    return this.#autoUpdate;
  }
  set autoUpdate(value: boolean) {
    checkBoolean(value, 'autoUpdate');
    if (isGone(this)) return;
    wasm.setTargetMode(this.$id, (this.#autoUpdate = value), this.#clear);
  }

  /** False draws over what is there. With `autoUpdate`, that then happens on every frame. */
  get clear(): boolean {
    return this.#clear;
  }
  set clear(value: boolean) {
    checkBoolean(value, 'clear');
    if (isGone(this)) return;
    wasm.setTargetMode(this.$id, this.#autoUpdate, (this.#clear = value));
  }

  /** Sets `width` and `height` together. */
  resize(width: number, height: number): void {
    checkAlive(this);
    checkNotDrawing('resize a RenderTexture');
    this.texture.$checkAlive();
    if (width !== this.#width || height !== this.#height)
      this.#setSize(width, height, this.#resolution);
  }

  /** Draws the children as they are now. */
  update(): void;
  update(node?: unknown): void {
    if (node instanceof Node)
      throw new QuadrilleError('INVALID_VALUE', 'update() draws the children. Add the node first.');
    const owner = this.#findOwner();
    wasm.requestUpdate(this.$id);
    owner?.renderTarget(this.$id);
  }

  /** Makes the texture transparent. */
  erase(): void {
    const owner = this.#findOwner();
    wasm.requestErase(this.$id);
    owner?.renderTarget(this.$id);
  }

  /**
   * Its texels, brought up to date if it has `autoUpdate`: top row first, alpha not premultiplied.
   */
  readPixels(): ImageData {
    const owner = this.#findOwner();
    if (owner) return owner.readTarget(this.$id, sizeOfImage(this.texture.$image));
    throw new QuadrilleError(
      'WRONG_RENDERER',
      "The RenderTexture has no renderer yet. Add it to a renderer's scene.",
    );
  }

  /** @internal */
  override $ownEvents(): readonly string[] {
    return ['contentlost'];
  }

  /** @internal */
  override $release(): void {
    this.#texture?.destroy();
  }

  /** @internal */
  override get $isOffscreen(): boolean {
    return true;
  }

  #setSize(width: number, height: number, resolution: number): void {
    const pixels = pixelsFor(width, height, resolution);
    const { texture } = this;
    wasm.sizeTarget(this.$id, texture.$frame, pixels.width, pixels.height, resolution);
    setBitmap(texture.$image, pixels);
    texture.$measure();
    this.#width = width;
    this.#height = height;
    this.#resolution = resolution;
  }

  /** Undefined while it is not clear which renderer it belongs to. Work then waits for a frame. */
  #findOwner(): ImageUser | undefined {
    checkAlive(this);
    this.texture.$checkAlive();
    checkNotDrawing('draw a RenderTexture');
    let root: Node | null = this.$parent;
    while (root?.$parent) root = root.$parent;
    const users = [...imageUsers];
    return (
      users.find((user) => user.holds(this.$id)) ??
      users.find((user) => user.roots.includes(root!) || users.length === 1)
    );
  }
}
