import { checkText, invalid, listNames, show } from '../../core/checks.js';
import type { Color } from '../../core/color.js';
import { QuadrilleError } from '../../core/errors.js';
import { checkAlive } from '../../core/scene/columns.js';
import { refuseForeignNames } from '../../core/scene/misuse.js';
import { Node } from '../../core/scene/node.js';
import { NODE_PROPERTIES, type NodeProperties } from '../../core/scene/node-properties.js';
import { Palette } from './palette.js';
import { SvgElement } from './svg-element.js';
import { SvgNode } from './svg-node.js';

/** Options for `svg.clone()`. Each sets the property of the same name. */
export interface SvgProperties extends NodeProperties {
  fill?: Color | null;
  stroke?: Color | null;
  color?: Color | null;
}

/** @internal A file that has been read. An Svg and its clones share one. */
export interface SvgFile {
  url: string;
  width: number;
  height: number;
  /** Makes the nodes of a new Svg. */
  build(svg: Svg): void;
}

const PROPERTIES = ['fill', 'stroke', 'color', ...NODE_PROPERTIES];

/**
 * A drawing from an SVG file, with its top left at the origin. `loadSvg` makes one.
 *
 * @example
 * const icon = await loadSvg('cog.svg');
 * renderer.scene.addChild(icon.clone({ x: 40, color: 'gold' }));
 */
export class Svg extends SvgNode {
  static {
    refuseForeignNames(this.prototype, ['anchor']);
  }

  /** @internal */
  readonly $file: SvgFile;
  /** @internal By id. */
  readonly $elements = new Map<string, SvgElement>();
  /** @internal Every node that the file made, with the parent that it gave it. Masks have none. */
  readonly $homes = new Map<Node, Node | null>();

  /** @internal */
  constructor(file: SvgFile, properties?: SvgProperties) {
    if (typeof file?.build !== 'function')
      throw new QuadrilleError('INVALID_VALUE', 'Make an Svg with loadSvg(), or with clone().');
    super(new Palette(null));
    this.$file = file;
    try {
      file.build(this);
    } catch (error) {
      this.destroy();
      throw error;
    }
    this.$assign(properties, 'clone()', PROPERTIES);
  }

  /** The width that the file declares, in pixels and before any `scale`. */
  get width(): number {
    return this.$file.width;
  }

  /** The height that the file declares, in pixels and before any `scale`. */
  get height(): number {
    return this.$file.height;
  }

  /** The ids that `get` knows, in the file's order. */
  get ids(): string[] {
    return [...this.$elements.keys()];
  }

  /** The element with this id. It throws if there is none. */
  get(id: string): SvgElement {
    checkAlive(this);
    const element = this.$elements.get(checkText(id, 'The id'));
    if (element) return element;
    const message = `The SVG draws no element with the id ${show(id)}. ${listNames(this.ids, id)}`;
    throw new QuadrilleError('UNKNOWN_ELEMENT', message);
  }

  /** The innermost of its elements that is, or holds, a node such as an event's `target`. */
  elementOf(node: Node | null): SvgElement | null {
    if (node !== null && !(node instanceof Node)) throw invalid('The node', 'a Node or null', node);
    for (let at = node; at; at = at.$parent)
      if (at instanceof SvgElement && this.$homes.has(at)) return at;
    return null;
  }

  /** A new copy, without your changes. Nothing is fetched or parsed again. */
  clone(properties?: SvgProperties): Svg {
    return new Svg(this.$file, properties);
  }

  /** @internal No parent frees a mask. */
  override $release(): void {
    super.$release();
    for (const [node, home] of this.$homes) if (!home && !node.$parent) node.destroy();
  }
}
