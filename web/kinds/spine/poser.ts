// Poses one Spine: steps the runtime, on the figure's own skeleton or a shared one, and sends the
// result to wasm.
import type { Animation, AnimationState, Skeleton } from '@esotericsoftware/spine-core';
import { deferUpdate } from '../../core/scene/deferred.js';
import { emit } from '../../core/scene/node-events.js';
import { drawing } from '../../core/wasm/drawing.js';
import { heap, wasm } from '../../core/wasm/runtime.js';
import { SPINE_PLAYBACK } from '../../generated/constants.js';
import type { Followers } from './followers.js';
import { Motion } from './motion.js';
import { applyAt, makeRig, type Rig, sharedRig, soleAnimation } from './rigs.js';
import { hasPhysics, makeState, runtime } from './runtime.js';
import { type SpineSkin, wear } from './skins.js';
import type { SpineNode } from './spine-node.js';

// How often a figure that is out of view is posed, so that its animation can carry it back in.
const OFFSCREEN_SECONDS = 0.25;

// A fraction is boxed to be passed to the runtime, which is garbage. Figures of one speed share a box.
const boxed: unknown[] = [null];
const inBox = Float64Array.of(NaN);

export class Poser {
  readonly state: AnimationState;
  /** Its skeleton may be behind. claim() brings that up to date. */
  readonly own: Rig;
  readonly motion: Motion | null;
  followers: Followers | null = null;
  skin: SpineSkin = null;
  /** The runtime's skin for that. */
  wornSkin: unknown = null;
  inheritsMotion = true;
  posesOffscreen = true;
  resetsPhysics = false;
  announcesPose = false;
  /** Something has changed since it was last posed. */
  isStale = false;
  isPosing = false;

  // Whether its pose may depend on more than its tracks, as physics or the program may have it do.
  private needsOwn: boolean;
  private shared: Rig | null = null;
  private sharedFor: Animation | null = null;
  // How far into that animation it was last posed, if that was on the shared skeleton.
  private sharedTime = NaN;
  private clock = 0;
  private placedAt = NaN;
  private isDeferred = false;

  constructor(private readonly node: SpineNode) {
    this.state = makeState(node.$data.skeletonData);
    this.own = makeRig(node.$data, null);
    this.needsOwn = hasPhysics(this.own.skeleton);
    this.motion = this.needsOwn ? new Motion() : null;
    this.outdate();
  }

  get hasBeenPlaced(): boolean {
    return !Number.isNaN(this.placedAt);
  }

  /** From now on it is posed on its own skeleton, which it returns. */
  claim(): Skeleton {
    const { skeleton } = this.own;
    this.needsOwn = true;
    if (!Number.isNaN(this.sharedTime)) {
      applyAt(skeleton, this.sharedFor!.name, this.sharedTime);
      skeleton.updateWorldTransform(runtime.Physics.none);
      this.sharedTime = NaN;
    }
    return skeleton;
  }

  wear(skin: SpineSkin): void {
    wear(this.own.skeleton, this.node.$data, skin);
    this.skin = skin;
    this.wornSkin = this.own.skeleton.skin;
    this.shared = null;
    this.outdate();
  }

  /** It is posed again before it is next drawn or measured. */
  outdate(): void {
    this.isStale = true;
    if (!this.isDeferred) deferUpdate(this);
    this.isDeferred = true;
  }

  /**
   * Before a track gets another entry. If the runtime never applies the present one, it leaves
   * behind the pose of the one before that.
   */
  settle(track: number): void {
    const present = this.state.tracks[track];
    if (present?.mixingFrom && present.nextTrackLast === -1 && !drawing.active)
      this.poseAndReport(false);
    this.outdate();
  }

  $update(): void {
    this.isDeferred = false;
    if (this.isPosing && this.isStale) this.outdate();
    else if (this.isStale && this.node.$id !== 0) this.poseAndReport(false);
  }

  /** For a frame, which one figure's error must not stop. */
  poseAndReport(passesTime: boolean): void {
    try {
      // Physics starts from the first pose, whether or not that was ever drawn.
      if (passesTime && this.motion && !this.hasBeenPlaced) this.pose(false);
      this.pose(passesTime);
    } catch (error) {
      drawing.errors.push(error);
    }
  }

  pose(passesTime: boolean): void {
    // A listener may ask for the pose that is being made.
    if (this.isPosing) return;
    this.isPosing = true;
    try {
      const mayWait = passesTime && !this.posesOffscreen && !this.isStale;
      this.step(passesTime);
      const rig = this.apply();
      if (this.node.$id === 0 || (mayWait && this.canWait())) return;
      if (this.announcesPose) this.announce();
      if (this.node.$id !== 0) this.place(rig);
    } finally {
      this.isPosing = false;
    }
  }

  // Without a step, even of no time, the runtime would send the last step's events again.
  private step(passesTime: boolean): void {
    const seconds = passesTime ? heap.f64[this.node.$playback + SPINE_PLAYBACK.elapsed]! : 0;
    if (inBox[0] !== seconds) boxed[0] = inBox[0] = seconds;
    this.state.update(boxed[0] as number);
    this.clock += seconds;
    if (this.needsOwn) this.own.skeleton.time += seconds;
    this.isStale = false;
  }

  /** Returns the rig that has the pose. */
  private apply(): Rig {
    const { state, own } = this;
    const animation = this.needsOwn ? null : soleAnimation(state);
    if (animation && (animation !== this.sharedFor || !this.shared)) {
      this.shared = sharedRig(this.node.$data, this.skin, animation);
      this.sharedFor = animation;
    }
    const rig = animation && !this.shared!.isBusy ? this.shared! : own;
    if (rig === own) {
      this.sharedTime = NaN;
      state.apply(own.skeleton);
      return own;
    }
    const entry = state.tracks[0]!;
    rig.isBusy = true;
    try {
      state.apply(rig.skeleton);
    } finally {
      rig.isBusy = false;
    }
    this.sharedTime = entry.nextAnimationLast;
    if (!this.needsOwn) return rig;
    // A listener has asked for its skeleton.
    this.claim();
    return own;
  }

  private canWait(): boolean {
    const isFar = heap.f64[this.node.$playback + SPINE_PLAYBACK.isFar] !== 0;
    return isFar && this.clock - this.placedAt < OFFSCREEN_SECONDS;
  }

  private announce(): void {
    const { isStale } = this;
    emit(this.node, 'pose');
    // What the listeners have moved is about to be placed.
    this.isStale = isStale;
  }

  private place({ skeleton, writer }: Rig): void {
    const { followers, node } = this;
    if (this.inheritsMotion) this.motion?.passOn(node, skeleton);
    const { Physics } = runtime;
    skeleton.updateWorldTransform(this.resetsPhysics ? Physics.reset : Physics.update);
    this.resetsPhysics = false;
    this.placedAt = this.clock;
    followers?.prune();
    wasm.poseSpine(node.$id, writer.write(followers?.bySlot));
    followers?.follow(skeleton);
  }
}
