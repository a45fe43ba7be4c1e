// Describes one scene's accessible nodes to the page, and gives them what comes back.
import type { Camera } from '../renderer/camera.js';
import type { Bounds, Point } from '../points.js';
import type { Node } from '../scene/node.js';
import type { Size } from '../textures/images.js';
import { NodeEvent } from './node-event.js';
import { demand, inputOf, nodesWith } from './node-input.js';
import { compareKeys, isShown, pathOf, treeKey } from './order.js';
import type { Input, Mirror } from './page-link.js';

interface Screen extends Size {
  scene: Node;
  $camerasOnTop(): readonly Camera[];
}

interface Shown {
  node: Node;
  camera: Camera;
  middle: Point;
}

function cornersOf({ x, y, width, height }: Bounds): Point[] {
  return [0, 1, 2, 3].map((i) => ({ x: x + (i & 1) * width, y: y + (i >> 1) * height }));
}

/** In the world. */
function outlineOf(node: Node): Point[] {
  const area = inputOf(node).hitArea;
  if (!area) return cornersOf(node.getBounds());
  if ('points' in area) {
    const { points } = area;
    return Array.from({ length: points.length / 2 }, (_, i) =>
      node.toGlobal(points[2 * i]!, points[2 * i + 1]!),
    );
  }
  const { x = 0, y = 0, radius = 0 } = area;
  const circle = { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  const box = 'width' in area ? { ...area, x, y } : circle;
  return cornersOf(box).map((corner) => node.toGlobal(corner));
}

/** Within the canvas, or the browser would scroll the page to where a clip hides a node. */
function span(given: number[], limit: number): [start: number, length: number] {
  const values = given.map((value) => Math.max(0, Math.min(value, limit)));
  const start = Math.min(...values) || 0;
  return [start, Math.max(...values) - start || 0];
}

export class Mirrors {
  readonly #ids = new WeakMap<Node, number>();
  #lastId = 0;
  #shown = new Map<number, Shown>();

  constructor(private readonly screen: Screen) {}

  /** In the order of the tree. */
  list(): Mirror[] {
    const { scene, width, height } = this.screen;
    const cameras = this.screen.$camerasOnTop().filter((camera) => !camera.target);
    const found = nodesWith('accessibleLabel').flatMap((node) => {
      const showing = cameras.filter((camera) => isShown(node, scene, camera.cullingMask));
      // Not in a minimap, if it is also in the main view.
      const camera = showing.find((each) => !each.viewport) ?? showing[0];
      return camera ? { node, camera, key: treeKey(node) } : [];
    });
    this.#shown = new Map();
    if (demand.focus?.destroyed) demand.focus = null;
    const way = pathOf(demand.clicked);
    const clicked = way.find((node) => inputOf(node).accessibleLabel !== null);
    if (way.at(-1) === scene || way[0]?.destroyed) demand.clicked = null;
    found.sort((a, b) => compareKeys(a.key, b.key));
    const modal = found.findLast(({ node }) => inputOf(node).accessibleState?.modal)?.node;
    return found
      .filter(({ node }) => !modal || pathOf(node).includes(modal))
      .map(({ node, camera }) => {
        if (!this.#ids.has(node)) this.#ids.set(node, ++this.#lastId);
        const id = this.#ids.get(node)!;
        const points = outlineOf(node).map((point) => camera.worldToScreen(point));
        const [x, across] = span(
          points.map((point) => point.x),
          width,
        );
        const [y, down] = span(
          points.map((point) => point.y),
          height,
        );
        this.#shown.set(id, { node, camera, middle: { x: x + across / 2, y: y + down / 2 } });
        const { accessibleLabel, accessibleRole: role, accessibleState: state } = inputOf(node);
        const box = { x: x / width, y: y / height, width: across / width, height: down / height };
        const above = pathOf(node.parent).map((each) => this.#ids.get(each) ?? 0);
        const parent = above.find((each) => this.#shown.has(each)) ?? 0;
        const takesFocus = demand.focus === node ? 'always' : node === clicked ? 'ifFree' : null;
        if (takesFocus === 'always') demand.focus = null;
        return { id, parent, takesFocus, label: accessibleLabel!, role, state, box };
      });
  }

  receive(input: Input, native: Event | undefined): void {
    const { node, camera, middle } = this.#shown.get(input.mirror!) ?? {};
    if (!node || node.destroyed) return;
    // The element of a node that has just been hidden lingers for a moment.
    if (input.type !== 'blur' && !isShown(node, this.screen.scene, camera!.cullingMask)) return;
    if (input.type === 'click' && inputOf(node).accessibleState?.disabled) return;
    NodeEvent.$send(input.type, node, { input: { ...input, ...middle }, camera: camera!, native });
  }
}
