// Asks wasm for all the nodes in a rectangle, view by view.
import { checkOptions, invalid } from '../checks.js';
import { type Bounds, checkBounds } from '../points.js';
import { cropBox } from '../polygons.js';
import type { Camera } from '../renderer/camera.js';
import type { Node } from '../scene/node.js';
import type { Size } from '../textures/images.js';
import { heap, wasm } from '../wasm/runtime.js';
import { nodeFinder, type RootView } from './pick.js';

/** What `renderer.pickAll` takes besides its rectangle. */
export interface PickAllOptions {
  /** Looks only through this camera, and then past the edges of its viewport too. */
  camera?: Camera;
}

interface Area extends RootView {
  rect: Bounds;
}

/** @internal */
export function areasToSearch(
  screen: Size & { $views(): RootView[] },
  given: Bounds,
  options: PickAllOptions | undefined,
): Area[] {
  const rect = checkBounds(given, 'The rectangle');
  const { camera } = checkOptions(options, 'pickAll()', ['camera']);
  const views = screen.$views().filter((view) => !view.camera.target);
  if (camera !== undefined) {
    const view = views.find((one) => one.camera === camera);
    if (!view) throw invalid('camera', 'one of renderer.cameras that has no target', camera);
    return [{ ...view, rect }];
  }
  const canvas = { x: 0, y: 0, width: screen.width, height: screen.height };
  return views.flatMap((view) => {
    const seen = cropBox(view.camera.$area(), canvas);
    const part = cropBox(rect, seen);
    const meets = (start: 'x' | 'y', length: 'width' | 'height'): boolean =>
      part[length] > 0 || (rect[length] === 0 && part[start] === rect[start]);
    return meets('x', 'width') && meets('y', 'height') ? { ...view, rect: part } : [];
  });
}

function pickArea({ root, camera, rect }: Area): Node[] {
  camera.$ask(rect.x, rect.y);
  const count = wasm.pickNodes(root.$id, rect.width, rect.height);
  const at = wasm.scratchAddress(0) >> 2;
  const nodeAt = nodeFinder(root);
  const nodes: Node[] = [];
  const { u32 } = heap;
  for (let i = at; i < at + 2 * count; i += 2) {
    const node = nodeAt(u32[i]!, u32[i + 1]);
    // What has parts has a hit area around them, and so is found too.
    if (node.$whole === node) nodes.push(node);
  }
  return nodes;
}

/** @internal The renderer's models must be up to date. */
export function pickAll(areas: readonly Area[]): Node[] {
  return areas.length === 1 ? pickArea(areas[0]!) : [...new Set(areas.flatMap(pickArea))];
}
