// Draws a picture of any size, tile by tile on the renderer's own canvas. The canvas and the tree
// are put back before anything else can run, so neither is ever seen changed.
import type { Canvas } from '../../host/canvas/context.js';
import { parseColor } from '../color.js';
import { QuadrilleError } from '../errors.js';
import type { Bounds } from '../points.js';
import { withAlone } from '../scene/alone.js';
import { describe } from '../scene/columns.js';
import { runUpdates } from '../scene/deferred.js';
import type { Node } from '../scene/node.js';
import type { Size } from '../textures/images.js';
import { result, wasm } from '../wasm/runtime.js';
import { Camera, USUAL_FOV } from './camera.js';
import { CameraList } from './camera-list.js';
import type { FrameRunner, Outlook } from './frame-runner.js';
import type { Renderer } from './renderer.js';
import { createSheet, type SnapshotRequest } from './snapshot-file.js';

// In pixels. Every GPU can draw a tile. They overlap, for filters that read what is behind them.
const TILE = 2048;
const OVERLAP = 128;

interface Studio {
  renderer: Renderer<Canvas>;
  runner: FrameRunner;
  cameras: CameraList;
}

/** Along one axis, in pixels of the picture. */
interface Span {
  start: number;
  /** The part of the tile that is used. */
  from: number;
  length: number;
}

function spansOf(length: number): Span[] {
  const step = length > TILE ? TILE - 2 * OVERLAP : length;
  return Array.from({ length: Math.ceil(length / step) }, (_, i) => {
    const start = Math.max(0, Math.min(i * step - OVERLAP, length - TILE));
    return { start, from: i * step - start, length: Math.min(step, length - i * step) };
  });
}

/** The eye stands further back from a larger picture. This one has room for what is `nearness` nearer. */
function roomInPerspective({ x, y, width, height }: Bounds, nearness: number): Bounds {
  const down = nearness * Math.tan(USUAL_FOV / 2);
  const across = height > 0 ? (down * width) / height : down;
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

/** With its corner on a whole pixel, so that what was sharp stays so. */
function measure(root: Node, { node, scale }: SnapshotRequest, roundPixels: boolean): Bounds {
  runUpdates();
  const nearness = wasm.measureInk(root.$id);
  const ink = { x: result(0), y: result(1), width: result(2), height: result(3) };
  const { x: left, y: top, width, height } = roomInPerspective(ink, nearness);
  if (width === 0 && height === 0) {
    const message = `There is no picture of ${describe(node!)}: nothing in it has a size. Give \`bounds\`.`;
    throw new QuadrilleError('INVALID_VALUE', message);
  }
  const grid = roundPixels ? 1 : scale;
  const [x = 0, y = 0] = [left, top].map((edge) => Math.floor(edge * grid + 1e-3) / grid);
  // Rounding can move what is drawn on to the next unit.
  const end = (edge: number): number => (roundPixels ? Math.ceil(edge - 1e-3) : edge);
  return { x, y, width: end(left + width) - x, height: end(top + height) - y };
}

/** `aim` is told the area and the tile in units, and says what to draw that through. */
function drawTiles(
  { renderer, runner }: Studio,
  request: SnapshotRequest,
  { x, y, ...given }: Bounds,
  aim: (area: Bounds, tile: Bounds) => Outlook & { whole: Bounds },
): OffscreenCanvas {
  const { node, scale, type, padding } = request;
  const pixels = (length: number): number =>
    Math.max(1, Math.ceil((length + 2 * padding) * scale - 1e-3));
  const size = { width: pixels(given.width), height: pixels(given.height) };
  const inUnits = ({ width, height }: Size, left: number, top: number): Bounds => ({
    ...{ x: x - padding + left / scale, y: y - padding + top / scale },
    ...{ width: width / scale, height: height / scale },
  });
  const sheet = createSheet(size, request);
  const usual = !node || type === 'image/jpeg' ? renderer.background : null;
  const { background = usual } = request;
  const color = background === null ? 0 : parseColor(background, 'background') >>> 0;

  const { canvas } = renderer;
  const before = { width: canvas.width, height: canvas.height };
  const tile = { width: Math.min(size.width, TILE), height: Math.min(size.height, TILE) };
  Object.assign(canvas, tile);
  try {
    for (const row of spansOf(size.height)) {
      for (const column of spansOf(size.width)) {
        const part = inUnits(tile, column.start, row.start);
        const { whole, ...outlook } = aim(inUnits(size, 0, 0), part);
        const [left, top] = [(whole.x - part.x) * scale, (whole.y - part.y) * scale];
        runner.setScreen({ ...whole, left, top, resolution: scale }, color);
        const problems = runner.run('renderFinal', 1, outlook);
        runner.checkDrawn(problems);
        runner.note(problems);
        const [across, down] = [column.length, row.length];
        const place = [column.start + column.from, row.start + row.from, across, down] as const;
        sheet.drawImage(canvas, column.from, row.from, across, down, ...place);
      }
    }
  } finally {
    Object.assign(canvas, before);
  }
  return sheet.canvas;
}

function drawRoot(studio: Studio, request: SnapshotRequest, root: Node): OffscreenCanvas {
  const { renderer, runner } = studio;
  const { stages } = renderer.camera;
  // It shows what the main camera would, and all that shares a bit with the node's own mask.
  const cullingMask = renderer.camera.cullingMask | (request.node!.cullingMask ?? 1);
  const cameraOn = ({ x, y, width, height }: Bounds): Camera =>
    new Camera({ x, y, viewport: { width, height }, cullingMask, stages });
  const bounds = request.bounds ?? measure(root, request, renderer.roundPixels);
  runner.enter().showInstead(root.$id);
  try {
    return drawTiles(studio, request, bounds, (whole, tile) => {
      const cameras = new CameraList(renderer);
      cameras.add(cameraOn(whole));
      const seen = { roots: [root], cameras: [cameraOn(tile)], overlayCamera: cameras.fixed };
      return { whole, cameras, viewer: { ...seen, resolution: request.scale } };
    });
  } finally {
    runner.enter().showInstead(0);
  }
}

/** @internal It leaves the renderer's screen to be set again, and the canvas to be painted. */
export function drawSnapshot(studio: Studio, request: SnapshotRequest): OffscreenCanvas {
  const { renderer, runner, cameras } = studio;
  const { node } = request;
  if (node) return withAlone(node, renderer.$roots, (root) => drawRoot(studio, request, root));
  const whole = { x: 0, y: 0, width: renderer.width, height: renderer.height };
  const bounds = request.bounds ?? renderer.visibleBounds;
  return drawTiles(studio, request, bounds, () => ({ whole, cameras, viewer: runner }));
}
