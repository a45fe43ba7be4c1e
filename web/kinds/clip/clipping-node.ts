import { checkBoolean, checkEased, invalid } from '../../core/checks.js';
import { liveRect } from '../../core/live-rect.js';
import type { ClipShape } from '../../core/picking/clip-shape.js';
import type { Bounds } from '../../core/points.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { Node } from '../../core/scene/node.js';
import { NODE_PROPERTIES, type NodeProperties } from '../../core/scene/node-properties.js';
import { refusal } from '../../core/scene/tree.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { wasm } from '../../core/wasm/runtime.js';

/** The rectangle of a ClippingNode, in that node's space. Its fields can be set and tweened. */
export interface ClipRect extends Bounds {
  /** The radius of the corners. */
  radius: number;
}

/** A rectangle to clip to. `x`, `y` and `radius` are 0 if left out. */
export type ClipRectOptions = Partial<ClipRect> & Pick<ClipRect, 'width' | 'height'>;

/** Options for `new ClippingNode()`. Each sets the property of the same name. */
export interface ClippingNodeProperties extends NodeProperties {
  rect?: ClipRectOptions | null;
  stencil?: Node | null;
  alphaThreshold?: number;
  inverted?: boolean;
}

const PROPERTIES = ['rect', 'stencil', 'alphaThreshold', 'inverted', ...NODE_PROPERTIES];

/**
 * Shows its descendants only inside a rectangle, or where another node would be drawn.
 *
 * @example
 * const view = renderer.scene.addChild(new ClippingNode({ rect: { width: 300, height: 200 } }));
 * view.addChild(list);
 */
export class ClippingNode extends Node {
  #rect: ClipRect | null = null;
  #stencil: Node | null = null;
  #alphaThreshold = 0.5;
  #inverted = false;

  constructor(properties?: ClippingNodeProperties) {
    super();
    wasm.makeClip(this.$id);
    this.$assign(properties, 'new ClippingNode()', PROPERTIES);
  }

  /**
   * The rectangle to clip to, in this node's space. Its fields can be set. Assigning one removes
   * any `stencil`.
   */
  get rect(): ClipRect | null {
    return this.#rect;
  }
  set rect(value: ClipRectOptions | null) {
    if (isGone(this)) return;
    const changed = (values: ClipRect, live: ClipRect): void => {
      if (live === this.#rect) this.#sendRect(values);
    };
    const rect =
      value === null ? null : liveRect(value, 'rect', { x: 0, y: 0, radius: 0 }, changed);
    if (rect && this.#stencil) this.stencil = null;
    this.#sendRect((this.#rect = rect));
  }

  /**
   * A node with no parent, whose pixels are the shape to clip to. It is positioned like a child, is
   * not drawn, and can be shared. Assigning one removes any `rect`.
   */
  get stencil(): Node | null {
    return this.#stencil;
  }
  set stencil(value: Node | null) {
    if (value !== null && !(value instanceof Node))
      throw invalid('stencil', 'a Node or null', value);
    if (isGone(this)) return;
    if (value) checkAlive(value);
    checkNotDrawing('change a stencil');
    const status = wasm.setStencil(this.$id, value?.$id ?? 0);
    if (status !== 0) throw refusal(status, value!);
    this.#stencil = value;
    this.#sendRect((this.#rect = value ? null : this.#rect));
  }

  /**
   * The lowest alpha at which a stencil's pixel counts. 0.5 by default. Transparent pixels never
   * count.
   */
  get alphaThreshold(): number {
    return this.#alphaThreshold;
  }
  set alphaThreshold(value: number) {
    const threshold = checkEased(value, 'alphaThreshold', 0, 1);
    if (isGone(this)) return;
    wasm.setClipMode(this.$id, (this.#alphaThreshold = threshold), this.#inverted);
  }

  /** True shows what is outside the shape instead. */
  get inverted(): boolean {
    return this.#inverted;
  }
  set inverted(value: boolean) {
    checkBoolean(value, 'inverted');
    if (isGone(this)) return;
    wasm.setClipMode(this.$id, this.#alphaThreshold, (this.#inverted = value));
  }

  /** @internal */
  override get $clip(): ClipShape {
    return this;
  }

  #sendRect(rect: ClipRect | null): void {
    if (isGone(this)) return;
    if (rect)
      wasm.setClipRect(this.$id, true, rect.x, rect.y, rect.width, rect.height, rect.radius);
    else wasm.setClipRect(this.$id, false, 0, 0, 0, 0, 0);
  }
}
