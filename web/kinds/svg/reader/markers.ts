// The copies of markers at the vertices of a path.
import { readPathData } from '../../shape/svg-path.js';
import {
  type Context,
  lengthOf,
  type LentPaints,
  NEEDS_BROWSER,
  type OrBrowser,
  readChildren,
  styleInPlace,
} from './context.js';
import type { Group, Item, Shape } from './drawing.js';
import {
  boxAt,
  heightOf,
  invert,
  multiply,
  NO_BOX,
  rotation,
  scaling,
  transformBox,
  translation,
  widthOf,
} from './geometry.js';
import { clipped, group } from './groups.js';
import { type Vertex, verticesOf } from './path-measures.js';
import { findUrl } from './references.js';
import { clipsOverflow } from './style.js';
import { DEGREE, fitViewBox, readViewBox } from './values.js';

const PLACES = ['marker-start', 'marker-mid', 'marker-end'];
const ANGLE_UNITS = [
  ['grad', Math.PI / 200],
  ['rad', 1],
  ['turn', 2 * Math.PI],
] as const;

function angleAt({ arrives, leaves }: Vertex, orient: string, isStart: boolean): number {
  if (!orient.startsWith('auto'))
    return (
      (parseFloat(orient) || 0) *
      (ANGLE_UNITS.find(([unit]) => orient.endsWith(unit))?.[1] ?? DEGREE)
    );
  const [from, to] = [arrives ?? leaves ?? 0, leaves ?? arrives ?? 0];
  const halfway = (from + to) / 2 + (Math.abs(to - from) > Math.PI ? Math.PI : 0);
  return halfway + (isStart && orient === 'auto-start-reverse' ? Math.PI : 0);
}

function readMarker(
  marker: Element,
  vertex: Vertex,
  isStart: boolean,
  { width: penWidth, space }: Shape['pen'],
  context: Context,
): Item | null {
  const { source } = context;
  const [width = 3, height = 3] = ['markerWidth', 'markerHeight'].map((name) =>
    lengthOf(marker, name, context),
  );
  if (!(width > 0 && height > 0) || source.open.has(marker)) return null;
  source.budget.addElement();
  const viewBox = readViewBox(marker);
  const fit = fitViewBox(marker, viewBox, { width, height });
  const [x = 0, y = 0] = ['refX', 'refY'].map((name) => lengthOf(marker, name, context));
  const matrix = multiply(
    translation(vertex.x, vertex.y),
    rotation(angleAt(vertex, marker.getAttribute('orient') ?? '0', isStart)),
    scaling(
      marker.getAttribute('markerUnits') === 'userSpaceOnUse'
        ? 1
        : penWidth / (space === 'screen' ? context.scale : 1),
    ),
    translation(-fit[0] * x - fit[4], -fit[3] * y - fit[5]),
  );
  const style = styleInPlace(marker, source);
  const port = boxAt(0, 0, width, height);
  const clips = clipsOverflow(style);
  source.open.add(marker);
  const children = readChildren(marker, {
    ...context,
    style,
    names: 'none',
    viewport: viewBox ? { width: widthOf(viewBox), height: heightOf(viewBox) } : { width, height },
    visible: transformBox(
      clips ? port : context.visible,
      invert(clips ? fit : multiply(matrix, fit)),
    ),
  });
  source.open.delete(marker);
  const content = group(children, fit);
  return group([clips ? clipped(content, port) : content], matrix);
}

/** `data` is the text of the shape's path. */
export function readMarkers(data: string, shape: Shape, context: Context): OrBrowser<Group | null> {
  const { inherited } = context.style;
  if (!PLACES.some((place) => inherited[place])) return null;
  const markers = PLACES.map((place) => findUrl(inherited[place], context.source.ids));
  if (!markers.some(Boolean)) return null;
  const vertices = verticesOf(readPathData(data, true));
  const places = [vertices.slice(0, 1), vertices.slice(1, -1), vertices.slice(-1)];
  const paints: LentPaints = { fill: shape.fill, stroke: shape.stroke };
  const inner = { ...context, paints };
  const items = markers.flatMap((marker, place) =>
    marker?.localName === 'marker'
      ? places[place]!.flatMap(
          (vertex) => readMarker(marker, vertex, place === 0, shape.pen, inner) ?? [],
        )
      : [],
  );
  return paints.needsBrowser ? NEEDS_BROWSER : { ...group(items), box: NO_BOX };
}
