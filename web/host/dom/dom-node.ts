import { checkChoice, checkFinite, invalid } from '../../core/checks.js';
import { liveRenderers, rendererHooks } from '../../core/renderer/hooks.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { Node } from '../../core/scene/node.js';
import { NODE_PROPERTIES, type NodeProperties } from '../../core/scene/node-properties.js';
import { ancestorsOf } from '../input/ancestors.js';
import { afterFrame, Lodger } from './dom-layer.js';

/** What `new DomNode()` takes. Each is also a property. */
export interface DomNodeProperties extends NodeProperties {
  /** The element to show. The node takes it from wherever it is in the page. */
  element?: Element | null;
  /** Sets `anchorX` and `anchorY` together. */
  anchor?: number;
  /** The point of the element that lies at the node's position: 0 is its left edge, and 1 its right. */
  anchorX?: number;
  /**
   * The point of the element that is placed at the node's position: 0 is its top, and 1 its bottom.
   */
  anchorY?: number;
  /** `'local'`, the default, scales and turns it with the scene. `'screen'` only moves it. */
  space?: 'local' | 'screen';
}

function holdsCanvas(element: Element): boolean {
  const canvases = [...liveRenderers].flatMap(({ canvas }) => ('style' in canvas ? canvas : []));
  return [document.body, ...canvases].some((inner) => ancestorsOf(inner).includes(element));
}

const PROPERTIES = ['element', 'anchor', 'anchorX', 'anchorY', 'space', ...NODE_PROPERTIES];

/**
 * An HTML element that follows a place in the scene, such as a text field or a tooltip. It lies
 * over the canvas, and so over all that is drawn there.
 *
 * @example
 * const field = card.addChild(new DomNode({ element: document.createElement('input') }));
 * field.focus();
 */
export class DomNode extends Node {
  #lodger: Lodger | undefined;
  #element: Element | null = null;
  #anchorX = 0;
  #anchorY = 0;
  #space: 'local' | 'screen' = 'local';

  static {
    rendererHooks.push({ afterFrame });
  }

  constructor(properties?: DomNodeProperties) {
    super();
    this.$assign(properties, 'new DomNode()', PROPERTIES);
  }

  /**
   * The element to show. It is in the page while the node is in a scene, and keeps its own styles.
   */
  get element(): Element | null {
    return this.#element;
  }
  set element(value: Element | null) {
    // An element of another frame is no instance of this one's class.
    if (value !== null && value?.nodeType !== 1)
      throw invalid('element', 'an Element or null', value);
    if (value && holdsCanvas(value))
      throw invalid('element', 'inside the body, and have no renderer in it', value);
    if (isGone(this) || value === this.#element) return;
    this.#lodger?.close();
    this.#element = value;
    this.#lodger = value ? new Lodger(this, value) : undefined;
  }

  /** Sets `anchorX` and `anchorY` together, and reads as `anchorX`. */
  get anchor(): number {
    return this.#anchorX;
  }
  set anchor(value: number) {
    this.anchorX = this.anchorY = checkFinite(value, 'anchor');
  }

  /** The point of the element that lies at the node's position: 0 is its left edge, and 1 its right. */
  get anchorX(): number {
    return this.#anchorX;
  }
  set anchorX(value: number) {
    this.#anchorX = checkFinite(value, 'anchorX');
    this.#lodger?.invalidate();
  }

  /**
   * The point of the element that is placed at the node's position: 0 is its top, and 1 its bottom.
   */
  get anchorY(): number {
    return this.#anchorY;
  }
  set anchorY(value: number) {
    this.#anchorY = checkFinite(value, 'anchorY');
    this.#lodger?.invalidate();
  }

  /** `'local'` scales and turns it with the scene. `'screen'` keeps it upright, at its CSS size. */
  get space(): 'local' | 'screen' {
    return this.#space;
  }
  set space(value: 'local' | 'screen') {
    checkChoice(value, 'space', ['local', 'screen']);
    this.#space = value;
    this.#lodger?.invalidate();
  }

  /** Gives the focus to the element, or else to the first control in it, as soon as it is shown. */
  override focus(): void {
    checkAlive(this);
    if (this.#lodger) this.#lodger.focus();
    else super.focus();
  }

  /** @internal */
  override $release(): void {
    this.#lodger?.close();
  }
}
