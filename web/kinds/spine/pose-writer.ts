// Writes a skeleton's pose where wasm will read it. src/kinds/spine/skeleton_pose.h has the layout.
// It runs for each figure on each frame, so it touches no vertex and makes no garbage.
import type { Attachment, Skeleton, Slot, SlotPose } from '@esotericsoftware/spine-core';
import { heap, wasm } from '../../core/wasm/runtime.js';
import { BLEND_MODE_NAMES, SPINE_OP } from '../../generated/constants.js';
import { shownBone, shownOrder, shownSlot } from './runtime.js';
import { type Shape, shapeOf } from './shapes.js';

const BONE_WORDS = 6;
const DRAW_WORDS = 9;
// The most for a slot, besides its deform: a run of three words, a draw, and the end of a clip.
const SLOT_WORDS = 3 + DRAW_WORDS + 1;

// In the order of the runtime's BlendMode.
const BLENDS = (['normal', 'add', 'multiply', 'screen'] as const).map((name) =>
  BLEND_MODE_NAMES.indexOf(name),
);

/** A slot after which other nodes are drawn. Writing a pose sets both of these. */
export interface Cut {
  /** How many cuts come before it. */
  $order: number;
  /** The slot whose polygon clips it. */
  $clippedBy: Slot | null;
}

const NO_CUTS: readonly (Cut | undefined)[] = [];

// The index of the first word in the heap, and how many there is room for.
let start = 0;
let room = 0;

function reserve(words: number): void {
  if (words <= room) return;
  start = wasm.spinePoseAddress(words) >> 2;
  room = words;
}

const byteOf = (channel: number): number =>
  channel > 0 ? (channel < 1 ? (channel * 255 + 0.5) | 0 : 255) : 0;

export class PoseWriter {
  // By slot, since few change from one frame to the next.
  readonly #attachments: (Attachment | null)[];
  readonly #shapes: (Shape | null)[];

  constructor(private readonly skeleton: Skeleton) {
    this.#attachments = skeleton.slots.map(() => null);
    this.#shapes = skeleton.slots.map(() => null);
  }

  /** `cuts` are by slot. Returns the number of words. */
  write(cuts = NO_CUTS): number {
    const { skeleton } = this;
    const order = shownOrder(skeleton);
    let at = 1 + BONE_WORDS * skeleton.bones.length;
    let most = at + SLOT_WORDS * order.length;
    reserve(most);
    this.#writeBones();

    let blend = -1;
    let section = 0;
    let clipSlot: Slot | null = null;
    let clipEnd: unknown = null;
    for (let i = 0; i < order.length; i++) {
      const slot = order[i]!;
      const { data } = slot;
      // Runs start whatever their slots show, so that an attachment that comes and goes moves none.
      if ((data.blendMode as number) !== blend) {
        blend = data.blendMode;
        heap.u32[start + at++] = SPINE_OP.run;
        heap.u32[start + at++] = BLENDS[blend] ?? 0;
        heap.u32[start + at++] = section;
      }
      const pose = shownSlot(slot);
      const { attachment } = pose;
      const shape = attachment && slot.bone.active ? this.#shapeIn(data.index, attachment) : null;
      let endsClip = data === clipEnd;
      // A polygon is ignored while another clips, unless that one ends at its slot.
      if (shape && (shape.clip ? !clipSlot || endsClip : pose.color.a > 0)) {
        if (pose.deform.length > 0) reserve((most += pose.deform.length));
        at += this.#writeDraw(start + at, slot, pose, shape);
        if (shape.clip) {
          clipSlot = slot;
          clipEnd = shape.clip.endSlot;
          endsClip = false;
        }
      }
      const cut = data.index < cuts.length ? cuts[data.index] : undefined;
      if (cut) {
        cut.$order = section++;
        cut.$clippedBy = clipSlot;
        blend = -1;
      }
      if (endsClip) {
        heap.u32[start + at++] = SPINE_OP.endClip;
        clipSlot = clipEnd = null;
      }
    }
    return at;
  }

  #shapeIn(slot: number, attachment: Attachment): Shape | null {
    if (this.#attachments[slot] !== attachment) {
      this.#shapes[slot] = shapeOf(attachment, this.skeleton.bones.length);
      this.#attachments[slot] = attachment;
    }
    return this.#shapes[slot] as Shape | null;
  }

  #writeBones(): void {
    const { bones } = this.skeleton;
    const { f32 } = heap;
    heap.u32[start] = bones.length;
    for (let i = 0, at = start + 1; i < bones.length; i++, at += BONE_WORDS) {
      const bone = shownBone(bones[i]!);
      f32[at] = bone.a;
      f32[at + 1] = bone.c;
      f32[at + 2] = bone.b;
      f32[at + 3] = bone.d;
      f32[at + 4] = bone.worldX;
      f32[at + 5] = bone.worldY;
    }
  }

  /** Returns the number of words. */
  #writeDraw(at: number, slot: Slot, pose: SlotPose, shape: Shape): number {
    const { f32, u32 } = heap;
    const { color, darkColor: dark, deform, sequenceIndex } = pose;
    const { ids, color: own } = shape;
    const whole = this.skeleton.color;
    const picture = sequenceIndex < 0 ? shape.firstPicture : sequenceIndex;
    u32[at] = shape.clip ? SPINE_OP.clip : SPINE_OP.draw;
    u32[at + 1] = ids[picture < ids.length ? picture : ids.length - 1]!;
    u32[at + 2] = slot.bone.data.index;
    f32[at + 3] = whole.r * color.r * own.r;
    f32[at + 4] = whole.g * color.g * own.g;
    f32[at + 5] = whole.b * color.b * own.b;
    f32[at + 6] = whole.a * color.a * own.a;
    u32[at + 7] =
      dark && !shape.clip
        ? (byteOf(dark.r) << 16) | (byteOf(dark.g) << 8) | byteOf(dark.b)
        : shape.clipBits;
    u32[at + 8] = deform.length;
    for (let i = 0; i < deform.length; i++) f32[at + DRAW_WORDS + i] = deform[i]!;
    return DRAW_WORDS + deform.length;
  }
}
