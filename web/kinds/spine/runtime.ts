// Spine's runtime, and all that differs between its versions. The types are those of 4.3.
import * as runtime from '@esotericsoftware/spine-core';
import type {
  Bone,
  BonePose,
  MeshAttachment,
  RegionAttachment,
  Skeleton,
  Slot,
  SlotPose,
  TextureRegion,
  VertexAttachment,
} from '@esotericsoftware/spine-core';

export { runtime };

interface Skeleton42 {
  drawOrder: Slot[];
  physicsConstraints: unknown[];
  setSlotsToSetupPose(): void;
}

interface Textured42 {
  sequence: { regions: unknown[]; apply(slot: object, attachment: object): void } | null;
  region: TextureRegion | null;
  uvs: ArrayLike<number>;
  offset?: ArrayLike<number>;
}

interface VertexAttachment42 {
  computeWorldVertices(slot: Slot, ...rest: [number, number, number[], number, number]): void;
}

/** One picture of a region or a mesh. A sequence has several. */
export interface Picture {
  region: TextureRegion | null | undefined;
  uvs: ArrayLike<number>;
  /** A region's corners, in its bone's space. */
  corners: ArrayLike<number> | undefined;
}

const is43 = 'setupPose' in runtime.Skeleton.prototype;

/** The runtime does not state its version, so that is told from what it has. */
export const RUNTIME_VERSION = is43
  ? '4.3'
  : 'physicsTranslate' in runtime.Skeleton.prototype
    ? '4.2'
    : null;

/** The runtime keeps the direction of y in a static field, which its other renderers set too. */
export function makeSkeleton(data: runtime.SkeletonData): Skeleton {
  runtime.Skeleton.yDown = true;
  return new runtime.Skeleton(data);
}

export function makeState(data: runtime.SkeletonData): runtime.AnimationState {
  return new runtime.AnimationState(new runtime.AnimationStateData(data));
}

/** What is drawn, once constraints have been applied. */
export function shownBone(bone: Bone): BonePose {
  return is43 ? bone.appliedPose : (bone as unknown as BonePose);
}

export function shownSlot(slot: Slot): SlotPose {
  return is43 ? slot.appliedPose : (slot as unknown as SlotPose);
}

export function shownOrder(skeleton: Skeleton): Slot[] {
  return is43 ? skeleton.drawOrder.appliedPose : (skeleton as unknown as Skeleton42).drawOrder;
}

/** What animations and programs set. */
export function ownBone(bone: Bone): BonePose {
  return is43 ? bone.pose : (bone as unknown as BonePose);
}

export function resetSlots(skeleton: Skeleton): void {
  if (is43) skeleton.setupPoseSlots();
  else (skeleton as unknown as Skeleton42).setSlotsToSetupPose();
}

export function hasPhysics(skeleton: Skeleton): boolean {
  return (
    (is43 ? skeleton.physics : (skeleton as unknown as Skeleton42).physicsConstraints).length > 0
  );
}

/** Writes x and y for each corner of the polygon that the slot holds. */
export function placePolygon(skeleton: Skeleton, slot: Slot, out: number[]): void {
  const polygon = shownSlot(slot).attachment as VertexAttachment;
  const count = polygon.worldVerticesLength;
  if (out.length !== count) out.length = count;
  if (is43) polygon.computeWorldVertices(skeleton, slot, 0, count, out, 0, 2);
  else (polygon as unknown as VertexAttachment42).computeWorldVertices(slot, 0, count, out, 0, 2);
}

export function* picturesOf(attachment: RegionAttachment | MeshAttachment): Generator<Picture> {
  const old = attachment as unknown as Textured42;
  for (let i = 0; i < (old.sequence?.regions.length ?? 1); i++) {
    if (is43) {
      const { regions, uvs, offsets } = attachment.sequence;
      yield { region: regions[i], uvs: uvs?.[i] ?? [], corners: offsets?.[i] };
    } else {
      old.sequence?.apply({ sequenceIndex: i }, attachment);
      yield { region: old.region, uvs: old.uvs, corners: old.offset };
    }
  }
}
