// Describes one scene's accessible nodes to the page, and gives them what comes back.
import { NodeEvent } from '../../core/input/node-event.js';
import {
  accessibleNodes,
  demand,
  inputOf,
  type LinkPart,
  type NodeLink,
} from '../../core/input/node-input.js';
import type { RootView } from '../../core/picking/pick.js';
import type { Point } from '../../core/points.js';
import { boundsOf, cornersOf, cropBox, intersect } from '../../core/polygons.js';
import type { Camera } from '../../core/renderer/camera.js';
import { branchesTo, pathOf, placeAmongSiblings } from '../../core/scene/ancestors.js';
import type { Node } from '../../core/scene/node.js';
import { hasListeners } from '../../core/scene/node-events.js';
import type { Size } from '../../core/textures/images.js';
import type { Sizing } from '../canvas/sizing.js';
import { clipRegion, outlineOf, project, showsNode, worldOutlineOf } from './outlines.js';
import type { Input, Mirror } from './page-link.js';

interface Screen extends Size {
  $roots: readonly Node[];
  $sizing: Sizing;
  $views(): RootView[];
}

/** A camera, and the convex region of the canvas that its viewport and the clips so far leave. */
interface View {
  camera: Camera;
  region: Point[];
}

/** An accessible node that a camera shows. */
interface Found extends View {
  node: Node;
  /** If it is only this part of the node. */
  link?: NodeLink;
  /** The nearest such ancestor. */
  parent: Found | undefined;
}

interface Shown {
  node: Node;
  camera: Camera;
  middle: Point;
  link: NodeLink | undefined;
  isClicked: boolean;
}

// In CSS pixels. A link that is shown smaller cannot be read.
const LEAST_LINK_HEIGHT = 4;

/** Only those that can be seen and read, as a large view may have thousands. */
function findLinks(node: Node, { camera, region }: View): NodeLink[] {
  const corners = cornersOf(node.getBounds()).map((point) => camera.worldToScreen(point));
  if (intersect(corners, region).length === 0) return [];
  const isSeen = ({ box }: LinkPart): boolean => {
    const outline = project(cornersOf(box), node, camera);
    return boundsOf(outline).height >= LEAST_LINK_HEIGHT && intersect(outline, region).length > 0;
  };
  return node.$links!()
    .map((link) => ({ ...link, parts: link.parts.filter(isSeen) }))
    .filter(({ parts }) => parts.length > 0);
}

function outlineOfLink({ parts }: NodeLink, node: Node, camera: Camera): Point[] {
  return project(cornersOf(boundsOf(parts.flatMap(({ box }) => cornersOf(box)))), node, camera);
}

/** One that fills the canvas, so never a minimap. In a split screen, the largest that has the node in view. */
function chooseView(node: Node, views: View[]): View | undefined {
  const main = views.find(({ camera }) => !camera.viewport);
  if (main || views.length < 2) return main ?? views[0];
  const sizeOf = ({ camera }: View): number => camera.viewport!.width * camera.viewport!.height;
  const largestFirst = [...views].sort((a, b) => sizeOf(b) - sizeOf(a));
  const sees = ({ camera, region }: View): boolean =>
    intersect(outlineOf(node, camera), region).length > 0;
  return largestFirst.find(sees) ?? largestFirst[0];
}

/** In the order of the tree. It visits each ancestor once, however many nodes lie below it. */
function findAccessible(scene: Node, views: View[]): Found[] {
  const branches = branchesTo(accessibleNodes());
  const found: Found[] = [];
  const stack = [{ node: scene, mask: 1, views, parent: undefined as Found | undefined }];
  for (let visit; (visit = stack.pop());) {
    const { node } = visit;
    if (!node.visible || node.$isOffscreen) continue;
    const mask = node.cullingMask ?? visit.mask;
    let { views, parent } = visit;
    const clip = node.$clip;
    if (clip) {
      views = views.map(({ camera, region }) => ({
        camera,
        region: clipRegion(region, clip, camera),
      }));
    }
    const showing = views.filter(({ camera }) => (camera.cullingMask & mask) !== 0);
    const isLabelled = inputOf(node).accessibleLabel !== null;
    const view = isLabelled || node.$hasLinks ? chooseView(node, showing) : undefined;
    if (view && isLabelled) {
      parent = { ...view, node, parent };
      found.push(parent);
    }
    if (view && node.$hasLinks) {
      for (const link of findLinks(node, view)) found.push({ ...view, node, link, parent });
    }
    const children = branches.get(node) ?? [];
    children.sort((a, b) => placeAmongSiblings(b) - placeAmongSiblings(a));
    for (const child of children) stack.push({ node: child, mask, views, parent });
  }
  return found;
}

/** The last modal node and its descendants, or all if none is modal. */
function reachableAmong(found: Found[]): Found[] {
  const modal = found.findLast(({ node, link }) => !link && inputOf(node).accessibleState?.modal);
  if (!modal) return found;
  modal.parent = undefined;
  const inside = new Set([modal]);
  for (const each of found) if (each.parent && inside.has(each.parent)) inside.add(each);
  return [...inside];
}

export class Mirrors {
  readonly #ids = new WeakMap<object, number>();
  #lastId = 0;
  #shown = new Map<number, Shown>();

  constructor(private readonly screen: Screen) {}

  /** How many were in the last list. */
  get count(): number {
    return this.#shown.size;
  }

  /** In the order of the tree. */
  list(): Mirror[] {
    const { $roots: roots, $sizing: sizing, width, height } = this.screen;
    const canvas = { x: 0, y: 0, width, height };
    const viewsOf = (shown: Node): View[] =>
      this.screen
        .$views()
        .filter(({ root, camera }) => root === shown && !camera.target)
        .map(({ camera }) => ({ camera, region: cornersOf(cropBox(camera.$area(), canvas)) }));
    const onCanvas = (points: Point[]): Point[] => points.map((point) => sizing.fromUnits(point));
    this.#shown = new Map();
    if (demand.focus?.destroyed) demand.focus = null;
    const way = pathOf(demand.clicked);
    const clicked = way.find((node) => inputOf(node).accessibleLabel !== null);
    if (roots.includes(way.at(-1)!) || way[0]?.destroyed) demand.clicked = null;

    const all = roots.flatMap((root) => findAccessible(root, viewsOf(root)));
    return reachableAmong(all).map((found): Mirror => {
      const { node, link, camera, region } = found;
      const id = this.#idOf(link?.key ?? node);
      const parent = found.parent ? this.#idOf(found.parent.node) : 0;
      const outline = link ? outlineOfLink(link, node, camera) : outlineOf(node, camera);
      const visible = intersect(outline, region);
      const box = boundsOf(visible.length > 0 ? visible : outline);
      const { x, y, ...size } = cropBox(box, canvas);
      const middle = { x: x + size.width / 2, y: y + size.height / 2 };
      this.#shown.set(id, { node, camera, middle, link, isClicked: node === clicked });
      const place = {
        id,
        parent,
        box: boundsOf(onCanvas(cornersOf(box))),
        region: onCanvas(region),
      };
      if (link) return { ...place, takesFocus: null, label: link.name, role: 'link', state: null };

      const { accessibleLabel, accessibleRole: role, accessibleState: state } = inputOf(node);
      const takesFocus = demand.focus === node ? 'always' : node === clicked ? 'ifFree' : null;
      if (takesFocus === 'always') demand.focus = null;
      return { ...place, takesFocus, label: accessibleLabel!, role, state };
    });
  }

  receive(input: Input, native: Event | undefined): void {
    const { node, camera, middle, link, isClicked } = this.#shown.get(input.mirror!) ?? {};
    if (!node || node.destroyed) return;
    // The element of a node that has just been hidden lingers for a moment.
    if (input.type !== 'blur' && !showsNode(this.screen.$roots, camera!, node)) return;
    if (input.type === 'click' && inputOf(node).accessibleState?.disabled) return;
    // The label may have moved since the list was made, or have other text.
    const now = link && node.$links!().find(({ key }) => key === link.key)?.parts[0];
    if (link && !now && input.type !== 'blur') return;
    if (input.type === 'contextmenu' && pathOf(node).some((one) => hasListeners(one, [input.type])))
      native?.preventDefault();
    // What a pointer has just pressed must not move from under it.
    if (input.type === 'focus' && !isClicked)
      for (const one of pathOf(node.$parent)) one.$reveal?.(worldOutlineOf(node));
    const point = now ? project([now.point], node, camera!)[0] : middle;
    NodeEvent.$send(input.type, node, {
      input: { ...input, ...point },
      camera: camera!,
      windows: [],
      native,
    });
  }

  #idOf(key: object): number {
    if (!this.#ids.has(key)) this.#ids.set(key, ++this.#lastId);
    return this.#ids.get(key)!;
  }
}
