// Checks the runtime's attachments, and gives wasm a copy of each, once.
import type {
  Attachment,
  ClippingAttachment,
  Color,
  MeshAttachment,
  RegionAttachment,
  TextureAtlasRegion,
  VertexAttachment,
} from '@esotericsoftware/spine-core';
import { show } from '../../core/checks.js';
import { whenCollected } from '../../core/collector.js';
import { QuadrilleError } from '../../core/errors.js';
import type { Texture } from '../../core/textures/texture.js';
import { heap, wasm } from '../../core/wasm/runtime.js';
import { MAX_SPINE_CLIP_CORNERS, SPINE_CLIP } from '../../generated/constants.js';
import { type Picture, picturesOf, runtime } from './runtime.js';

const MAX_VERTICES = 65535;
const REGION_INDICES = [0, 1, 2, 2, 3, 0];

/** An attachment as wasm has it. All have the same fields, so that a frame reads them quickly. */
export interface Shape {
  /** One for each picture of its sequence. */
  ids: number[];
  /** The picture that it shows until an animation chooses one. */
  firstPicture: number;
  color: Color;
  /** Null unless it clips. */
  clip: ClippingAttachment | null;
  clipBits: number;
  /** They must not be collected while it can be drawn. */
  pages: Texture[];
}

/** The texture of each page of every atlas that has been loaded. */
export const pageTextures = new WeakMap<object, Texture>();

const shapes = new WeakMap<Attachment, Shape | null>();
const free = (ids: number[]): void => ids.forEach((id) => wasm.destroySpineAttachment(id));

function refuse({ name }: Attachment, problem: string): never {
  throw new QuadrilleError('INVALID_SPINE', `The attachment ${show(name)} ${problem}.`);
}

const isIndex = (value: number, limit: number): boolean =>
  Number.isInteger(value) && value >= 0 && value < limit;

/** x, y, weight and bone for each influence, and where each vertex's influences end. */
type Influences = [influences: number[], ends: number[]];

function unweighted(points: ArrayLike<number>): Influences {
  const influences: number[] = [];
  for (let i = 0; i < points.length; i += 2) influences.push(points[i]!, points[i + 1]!, 1, 0);
  return [influences, []];
}

function influencesOf(attachment: VertexAttachment, boneCount: number): Influences {
  const { bones, vertices } = attachment;
  if (!bones) return unweighted(vertices);
  const [influences, ends]: Influences = [[], []];
  for (let at = 0, from = 0; at < bones.length; ends.push(influences.length / 4)) {
    const count = bones[at++]!;
    if (!isIndex(count, bones.length - at + 1)) refuse(attachment, 'has damaged weights');
    for (const end = at + count; at < end; at++, from += 3) {
      if (!isIndex(bones[at]!, boneCount))
        refuse(attachment, 'has a weight for a bone that there is not');
      influences.push(vertices[from]!, vertices[from + 1]!, vertices[from + 2]!, bones[at]!);
    }
  }
  return [influences, ends];
}

function send(
  attachment: Attachment,
  [influences, ends]: Influences,
  page?: Texture,
  uvs: ArrayLike<number> = [],
  indices: ArrayLike<number> = [],
): number {
  const count = ends.length || influences.length / 4;
  const limit = page ? MAX_VERTICES : MAX_SPINE_CLIP_CORNERS;
  if (count > limit) refuse(attachment, `has ${count} vertices, and the limit is ${limit}`);
  if (!influences.every(Number.isFinite) || !Array.from(uvs).every(Number.isFinite))
    refuse(attachment, 'has a size, a vertex or a texture coordinate that is not a number');
  if (page && uvs.length !== 2 * count)
    refuse(attachment, `has ${count} vertices and ${uvs.length / 2} texture coordinates`);
  if (indices.length % 3 !== 0 || !Array.from(indices).every((index) => isIndex(index, count)))
    refuse(attachment, 'has a triangle that names a vertex that there is not');

  let at = wasm.scratchAddress(influences.length + ends.length + uvs.length + indices.length) >> 2;
  heap.f32.set(influences, at);
  for (let i = 3; i < influences.length; i += 4) heap.u32[at + i] = influences[i]!;
  heap.u32.set(ends, (at += influences.length));
  heap.f32.set(uvs, (at += ends.length));
  heap.u32.set(indices, at + uvs.length);
  const frame = page?.$frame ?? 0;
  return wasm.createSpineAttachment(influences.length / 4, ends.length, frame, indices.length);
}

function addPicture(
  shape: Shape,
  attachment: RegionAttachment | MeshAttachment,
  { region, uvs, corners }: Picture,
  boneCount: number,
): void {
  const page =
    pageTextures.get((region as TextureAtlasRegion | null)?.page as object) ??
    refuse(attachment, 'has no region of an atlas that loadSpine() loaded. Use attach() instead');
  page.$checkAlive();
  shape.pages.push(page);
  shape.ids.push(
    attachment instanceof runtime.MeshAttachment
      ? send(attachment, influencesOf(attachment, boneCount), page, uvs, attachment.triangles)
      : send(attachment, unweighted(corners ?? []), page, uvs, REGION_INDICES),
  );
}

function makeShape(attachment: Attachment, boneCount: number): Shape | null {
  const clips = attachment instanceof runtime.ClippingAttachment;
  const draws =
    attachment instanceof runtime.RegionAttachment || attachment instanceof runtime.MeshAttachment;
  if (!clips && !draws) return null;
  const shape: Shape = {
    ids: [],
    firstPicture: (draws && attachment.sequence?.setupIndex) || 0,
    color: attachment.color,
    clip: clips ? attachment : null,
    clipBits: 0,
    pages: [],
  };
  whenCollected(shape, free, shape.ids);
  if (clips) {
    const { convex, inverse } = attachment;
    shape.clipBits = (convex ? SPINE_CLIP.convex : 0) | (inverse ? SPINE_CLIP.inverse : 0);
    shape.ids.push(send(attachment, influencesOf(attachment, boneCount)));
  } else {
    for (const picture of picturesOf(attachment)) addPicture(shape, attachment, picture, boneCount);
  }
  return shape.ids.length > 0 ? shape : null;
}

/** Null for one that neither draws nor clips. One that is refused throws once, and is then null. */
export function shapeOf(attachment: Attachment, boneCount: number): Shape | null {
  if (!shapes.has(attachment)) {
    shapes.set(attachment, null);
    shapes.set(attachment, makeShape(attachment, boneCount));
  }
  return shapes.get(attachment) as Shape | null;
}
