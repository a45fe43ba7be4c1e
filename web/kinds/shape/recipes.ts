// A DrawNode's operations, as a scene file has them.
import { type Color, formatColor } from '../../core/color.js';
import type { Texture } from '../../core/textures/texture.js';
import { heap, wasm } from '../../core/wasm/runtime.js';
import {
  ALIGN_NAMES,
  CAP_NAMES,
  FILL_RULE_NAMES,
  JOIN_NAMES,
  OPERATION,
  OPERATION_TYPE,
  STROKE,
  VERB,
} from '../../generated/constants.js';
import type { DrawNode } from './draw-node.js';
import {
  type FillRule,
  type ShadowStyle,
  type StrokeStyle,
  USUAL_MITER_LIMIT,
} from './operations.js';
import type { Gradient } from '../../core/gradient.js';
import type { Pattern } from './paint.js';
import { CALLS, given } from './path-calls.js';

type Point = [x: number, y: number];

/** A straight line, unless it has the control points of a cubic curve, or an arc. */
interface Segment {
  end: Point;
  controls?: [Point, Point];
  arc?: { centre: Point; radii: Point; rotation: number; start: number; sweep: number };
}

interface Subpath {
  start: Point;
  segments: Segment[];
  closed: boolean;
  /** In place of segments: a rectangle from `start`. Its width and height, and then four radii. */
  box?: number[];
}

/** @internal A stroke or a shadow if it has one, and otherwise a fill. */
export interface Recipe {
  path: Subpath[];
  color: Color | Gradient;
  /** In place of the colour. Its texture is an index in the node's list. */
  pattern?: Omit<Pattern, 'texture'> & { texture: number };
  rule?: FillRule;
  stroke?: StrokeStyle;
  shadow?: ShadowStyle;
}

function readPath(node: DrawNode, operation: number): Subpath[] {
  const count = wasm.spellPath(node.$id, operation);
  let at = wasm.scratchAddress(0) >> 3;
  const number = (): number => heap.f64[at++]!;
  const point = (): Point => [number(), number()];
  const subpaths: Subpath[] = [];
  for (const end = at + count; at < end;) {
    const verb = number();
    const last = subpaths.at(-1)!;
    if (verb === VERB.move) subpaths.push({ start: point(), segments: [], closed: false });
    else if (verb === VERB.box)
      subpaths.push({
        start: point(),
        segments: [],
        closed: true,
        box: Array.from({ length: 6 }, number),
      });
    else if (verb === VERB.close) last.closed = true;
    else if (verb === VERB.line) last.segments.push({ end: point() });
    else if (verb === VERB.cubic)
      last.segments.push({ controls: [point(), point()], end: point() });
    else {
      const arc = {
        centre: point(),
        radii: point(),
        rotation: number(),
        start: number(),
        sweep: number(),
      };
      last.segments.push({ arc, end: point() });
    }
  }
  return subpaths;
}

function readStroke(at: number, extras: number): StrokeStyle {
  const { u8, f64 } = heap;
  const extra = (field: number, usual = 0): number => (extras === 0 ? usual : f64[extras + field]!);
  const dashes = extras + STROKE.dashes;
  const stroke: StrokeStyle = {
    width: f64[(at >> 3) + OPERATION.width],
    cap: CAP_NAMES[u8[at + OPERATION.cap]!],
    join: JOIN_NAMES[u8[at + OPERATION.join]!],
    miterLimit: extra(STROKE.miterLimit, USUAL_MITER_LIMIT),
    dash: Array.from(f64.subarray(dashes, dashes + extra(STROKE.dashCount))),
    dashOffset: extra(STROKE.dashOffset),
  };
  if (u8[at + OPERATION.align]) stroke.align = ALIGN_NAMES[u8[at + OPERATION.align]!];
  if (u8[at + OPERATION.isOnScreen]) stroke.space = 'screen';
  if (extra(STROKE.hitWidth)) stroke.hitWidth = extra(STROKE.hitWidth);
  return stroke;
}

/** @internal */
export function readRecipes(node: DrawNode): { operations: Recipe[]; textures: Texture[] } {
  const writer = node.$writer;
  const textures = new Map<Texture, number>();
  const paintOf = (index: number, at: number): Pick<Recipe, 'color' | 'pattern'> => {
    const source = writer.paints?.get(index)?.source;
    if (!source)
      return {
        color: writer.colorTexts?.[index] ?? formatColor(heap.u32[(at >> 2) + OPERATION.color]!),
      };
    if (!('texture' in source)) return { color: source };
    if (!textures.has(source.texture)) textures.set(source.texture, textures.size);
    return { color: 0xffffff, pattern: { ...source, texture: textures.get(source.texture)! } };
  };
  const operations = Array.from({ length: writer.operationCount }, (_, index): Recipe => {
    const at = writer.operationAt(index);
    const extras = writer.extrasOf(at);
    const recipe = { path: readPath(node, index), ...paintOf(index, at) };
    const { u8, f64 } = heap;
    const type = u8[at + OPERATION.type];
    if (type === OPERATION_TYPE.fill)
      return { ...recipe, rule: FILL_RULE_NAMES[u8[at + OPERATION.rule]!] };
    if (type === OPERATION_TYPE.stroke) return { ...recipe, stroke: readStroke(at, extras) };
    return {
      ...recipe,
      shadow: {
        blur: f64[(at >> 3) + OPERATION.width],
        offsetX: f64[extras],
        offsetY: f64[extras + 1],
      },
    };
  });
  return { operations, textures: [...textures.keys()] };
}

function drawSubpath(
  node: DrawNode,
  { start, segments, closed, box }: Subpath,
  isFirst: boolean,
): void {
  if (box) {
    node.roundRect(...start, box[0]!, box[1]!, box.slice(2));
    return;
  }
  // An arc brings its own line to where it starts, or begins a path there.
  if (!isFirst || !segments[0]?.arc) node.moveTo(...start);
  segments.forEach(({ end, controls, arc }, i) => {
    if (arc) {
      given.set([...arc.centre, ...arc.radii, arc.rotation, arc.start, arc.sweep]);
      node.$writer.add(CALLS.ellipse);
    } else if (controls) {
      node.bezierCurveTo(...controls[0], ...controls[1], ...end);
    } else if (!segments[i + 1]?.arc) {
      node.lineTo(...end);
    }
  });
  if (closed) node.closePath();
}

/** @internal */
export function paintRecipes(node: DrawNode, recipes: Recipe[], textures: Texture[]): void {
  let lastPath = '';
  for (const { path, color, pattern, rule, stroke, shadow } of recipes) {
    // A fill and a stroke of one path may share their marks.
    const text = JSON.stringify(path);
    if (text !== lastPath) node.beginPath();
    if (text !== lastPath) path.forEach((subpath, i) => drawSubpath(node, subpath, i === 0));
    lastPath = text;

    const paint = pattern ? { ...pattern, texture: textures[pattern.texture]! } : color;
    if (shadow) node.shadow({ ...shadow, color: color as Color });
    else if (stroke) node.stroke({ ...stroke, color: paint });
    else node.fill(paint, rule);
  }
}
