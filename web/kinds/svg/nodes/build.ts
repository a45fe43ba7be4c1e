// Makes the nodes of a Drawing. A group gets a node only if it needs one, and neighbouring shapes
// in one space share theirs.
import { Node } from '../../../core/scene/node.js';
import { wasm } from '../../../core/wasm/runtime.js';
import { ClippingNode } from '../../clip/clipping-node.js';
import { DrawNode } from '../../shape/draw-node.js';
import { ShapeWriter } from '../../shape/shape-writer.js';
import { Label } from '../../text/label.js';
import { Palette } from '../palette.js';
import {
  type Drawing,
  type Group,
  type Item,
  type Raster,
  roleOf,
  type Shape,
  type Text,
} from '../reader/drawing.js';
import {
  areEqual,
  determinant,
  heightOf,
  IDENTITY,
  type Matrix,
  multiply,
  widthOf,
} from '../reader/geometry.js';
import type { Svg } from '../svg.js';
import { SvgElement } from '../svg-element.js';
import { SvgNode } from '../svg-node.js';
import { canBake, baked } from './baking.js';
import { colorOf, type Layer, paintLayer } from './painting.js';
import { maskOwners } from './raster-fit.js';
import { RasterView } from './raster-view.js';

const MAX_ICON_SHAPES = 32;

/** Where items go, and what the groups that have no node of their own pass down to them. */
interface Place {
  parent: Node;
  matrix: Matrix;
  opacity: number;
  /** Null in a mask, which a program's colours must not change. */
  palette: Palette | null;
  /** The raster that it is the outline of. */
  raster: RasterView | null;
}

function setMatrix(node: Node, matrix: Matrix): void {
  if (matrix === IDENTITY) return;
  const [a, b, c, d, e, f] = matrix;
  const flip = determinant(matrix) < 0 ? -1 : 1;
  const rotation = Math.atan2(b, a);
  const skew = Math.atan2(flip * (a * c + b * d), flip * determinant(matrix));
  node.x = e;
  node.y = f;
  node.rotation = rotation;
  node.scaleX = Math.hypot(a, b);
  node.scaleY = flip * Math.hypot(c, d);
  if (Math.abs(skew) > 1e-9) node.skewX = skew;
}

class Builder {
  readonly #painters: (() => void)[] = [];
  /** The layer that the next shape can join, if it goes in the same place. */
  #open: { layer: Layer; place: Place; isSmooth: boolean } | null = null;

  constructor(
    readonly svg: Svg,
    readonly isIcon: boolean,
  ) {}

  add(item: Item, outer: Place): void {
    const place = { ...outer, matrix: multiply(outer.matrix, item.matrix) };
    if (item.type === 'group') this.#addGroup(item, place);
    else if (item.type === 'shape' && canBake(item, place.matrix))
      this.#addShape(baked(item, place.matrix), { ...place, matrix: IDENTITY });
    else if (item.type === 'shape') this.#addShape(item, place);
    else if (item.type === 'text') this.#addText(item, place);
    else this.#addRaster(item, place);
  }

  /** Only now does each palette know whether its element has a fill and a stroke. */
  paint(): void {
    for (const paint of this.#painters) paint();
  }

  #attach<T extends Node>(node: T, { parent, matrix }: Place): T {
    setMatrix(node, matrix);
    this.svg.$homes.set(node, parent);
    this.#open = null;
    return parent.addChild(node);
  }

  #addPainter(node: Node, palette: Palette | null, paint: () => void): void {
    const painter = (): void => void (node.destroyed || paint());
    this.#painters.push(painter);
    for (const each of palette?.chain() ?? []) each.painters.push(painter);
  }

  #addGroup(group: Group, outer: Place): void {
    const { id, clip, mask, opacity = 1, isolate = false } = group;
    let place = { ...outer, opacity: outer.opacity * opacity };
    if (id !== undefined || clip || mask || isolate) {
      const palette = id === undefined ? outer.palette : new Palette(outer.palette);
      const node = this.#attach(this.#nodeFor(group, palette), outer);
      if (id !== undefined) outer.raster?.palettes.set(id, palette!);
      node.opacity = place.opacity;
      if (isolate && !mask) node.isolate = true;
      if (group.blendMode) node.blendMode = group.blendMode;
      if (group.isHidden) node.visible = false;
      if (mask) this.#addMask(node, group);
      place = { parent: node, matrix: IDENTITY, opacity: 1, palette, raster: outer.raster };
    }
    for (const child of group.children) this.add(child, place);
  }

  #nodeFor({ id, clip }: Group, palette: Palette | null): Node {
    if (clip) {
      const { left: x, top: y, radius } = clip;
      return new ClippingNode({
        rect: { x, y, width: widthOf(clip), height: heightOf(clip), radius },
      });
    }
    if (id === undefined) return new Node();
    const element = new SvgElement(palette!);
    this.svg.$elements.set((element.name = id), element);
    return element;
  }

  #addMask(node: Node, { mask, maskMode }: Group): void {
    const parent = new Node();
    this.svg.$homes.set(parent, null);
    maskOwners.set(parent, node);
    this.add(mask!, { parent, matrix: IDENTITY, opacity: 1, palette: null, raster: null });
    node.mask = parent;
    node.maskMode = maskMode!;
  }

  #addShape(shape: Shape, place: Place): void {
    for (let palette = place.palette; palette; palette = palette.parent) {
      if (shape.fill) palette.has[roleOf(shape, 'fill')] = true;
      if (shape.stroke) palette.has[roleOf(shape, 'stroke')] = true;
    }
    const open = this.#open;
    const joins =
      open?.place.parent === place.parent &&
      open.place.raster === place.raster &&
      open.isSmooth === shape.isSmooth &&
      areEqual(open.place.matrix, place.matrix);
    const layer = joins ? open.layer : this.#openLayer(place, shape.isSmooth);
    layer.shapes.push([shape, place.raster ? 0 : place.opacity]);
  }

  #openLayer(place: Place, isSmooth: boolean): Layer {
    const { parent, palette } = place;
    let node: SvgNode | DrawNode;
    if (
      parent instanceof SvgNode &&
      !parent.$writer &&
      !parent.$children &&
      areEqual(place.matrix, IDENTITY)
    ) {
      node = parent;
      wasm.makeShape(node.$id);
      node.$writer = new ShapeWriter(node);
    } else {
      node = this.#attach(new DrawNode(), place);
    }
    if (this.isIcon) wasm.markAsIcon(node.$id);
    if (!isSmooth) wasm.setShapeSmooth(node.$id, false);
    const layer: Layer = { writer: node.$writer!, palette, shapes: [] };
    this.#addPainter(node, palette, () => paintLayer(layer));
    this.#open = { layer, place, isSmooth };
    return layer;
  }

  #addText({ text, font, fill, fillOpacity }: Text, place: Place): void {
    const { palette } = place;
    const opacity = place.raster ? 0 : place.opacity * fillOpacity;
    const label = this.#attach(new Label({ text, ...font, opacity }), place);
    for (const each of palette?.chain() ?? []) each.has.fill = true;
    this.#addPainter(
      label,
      palette,
      () => (label.color = colorOf(fill, palette?.find('fill'), palette, 1)),
    );
  }

  #addRaster(raster: Raster, place: Place): void {
    const node = this.#attach(new RasterView(raster, place.palette), place);
    node.opacity = place.opacity;
    // Its shapes are picked in its place, unless it has what only the browser can measure.
    if (raster.box) node.pickable = false;
    const start = this.#painters.length;
    for (const item of raster.outline) this.add(item, { ...place, raster: node });
    const painter = (): void => node.recolor();
    for (const each of [...(place.palette?.chain() ?? []), ...node.palettes.values()])
      each.painters.push(painter);
    if (this.#painters.length === start) node.pickable = true;
  }
}

export function buildNodes(svg: Svg, { root, shapeCount }: Drawing): void {
  const builder = new Builder(svg, shapeCount <= MAX_ICON_SHAPES);
  builder.add(root, {
    parent: svg,
    matrix: IDENTITY,
    opacity: 1,
    palette: svg.$palette,
    raster: null,
  });
  builder.paint();
}
