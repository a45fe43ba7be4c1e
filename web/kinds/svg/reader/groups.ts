// Puts items together.
import type { Group, Item } from './drawing.js';
import {
  type Box,
  contains,
  IDENTITY,
  intersection,
  NO_BOX,
  transformBox,
  union,
} from './geometry.js';

export function group(children: Item[], matrix = IDENTITY): Group {
  let box: Box | null = NO_BOX;
  let reach = NO_BOX;
  for (const child of children) {
    reach = union(reach, transformBox(child.reach, child.matrix));
    if (child.type === 'group' && child.isHidden) continue;
    box = box && child.box && union(box, transformBox(child.box, child.matrix));
  }
  return { type: 'group', children, matrix, box, reach };
}

const fits = (content: Group, box: Box): boolean =>
  contains(box, transformBox(content.reach, content.matrix));

const hasIds = (item: Item): boolean =>
  item.type === 'group' && (item.id !== undefined || item.children.some(hasIds));

/** Most clips in real files cut nothing. Those are left out, unless a program can move their content. */
export function clipped(content: Group, box: Box, radius = 0): Group {
  return radius === 0 && fits(content, box) && !hasIds(content)
    ? content
    : withClip(content, box, radius);
}

/** For the edge of the file, which would otherwise cost every icon a clip. */
export function cropped(content: Group, box: Box): Group {
  return fits(content, box) ? content : withClip(content, box, 0);
}

function withClip(content: Group, box: Box, radius: number): Group {
  const outer = group([content]);
  const isolate = blends(content);
  return { ...outer, reach: intersection(outer.reach, box), clip: { ...box, radius }, isolate };
}

/** Whether something in it blends with what is behind it. */
export function blends({ children }: Group): boolean {
  return children.some(
    (child) =>
      child.type === 'group' &&
      (child.blendMode !== undefined || (!child.isolate && blends(child))),
  );
}

/** With no more than one, fading each is the same as fading the whole. It stops counting at two. */
export function countPaints(item: Item): number {
  if (item.type === 'shape') return Number(item.fill !== null) + Number(item.stroke !== null);
  if (item.type !== 'group') return 1;
  let count = item.blendMode ? 2 : 0;
  for (const child of item.children) if ((count += countPaints(child)) > 1) break;
  return count;
}
