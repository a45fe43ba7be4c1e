import type { AnimationState, Skeleton, TrackEntry } from '@esotericsoftware/spine-core';
import {
  checkBoolean,
  checkFinite,
  checkOptions,
  checkRange,
  checkText,
  invalid,
  show,
} from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import type { Point } from '../../core/points.js';
import { checkAlive, isGone } from '../../core/scene/columns.js';
import { deferUpdate } from '../../core/scene/deferred.js';
import { Node } from '../../core/scene/node.js';
import { emit, hasListeners } from '../../core/scene/node-events.js';
import { checkNotDrawing, drawing } from '../../core/wasm/drawing.js';
import { heap, wasm } from '../../core/wasm/runtime.js';
import { SPINE_PLAYBACK } from '../../generated/constants.js';
import type { SpineOff, SpineOn } from './events.js';
import { Followers } from './followers.js';
import { Motion } from './motion.js';
import { PoseWriter } from './pose-writer.js';
import { hasPhysics, makeSkeleton, ownBone, runtime, shownBone } from './runtime.js';
import { checkSkin, type SpineSkin, wear } from './skins.js';
import {
  MAX_SECONDS,
  SPINE_NODE_PROPERTIES,
  SpineNode,
  type SpineNodeProperties,
} from './spine-node.js';
import { SLOT_KEY, SpineSlot } from './spine-slot.js';
import { checkTrack, forwardEvents, nameOf, seek, setLoop, setQueuedFade } from './tracks.js';

export interface SpineProperties extends SpineNodeProperties {
  fade?: number;
  inheritMotion?: boolean;
  poseOffscreen?: boolean;
}

export interface SpinePlayOptions {
  /** True by default. */
  loop?: boolean;
  /** A higher track covers the lower ones, in whatever its animation has keys for. 0 by default. */
  track?: number;
  /** Seconds over which it takes over. By default the figure's `fade`. */
  fade?: number;
}

export interface SpineQueueOptions extends SpinePlayOptions {
  /** Seconds after the start of the animation before it. By default it follows that one's end. */
  delay?: number;
}

type TrackEvent = 'start' | 'interrupt' | 'end' | 'loop' | 'complete' | 'event';

const PROPERTIES = [...SPINE_NODE_PROPERTIES, 'fade', 'inheritMotion', 'poseOffscreen'];
// The rest depend on these, whatever their order.
const FIRST = ['data', 'skin', 'animation', 'loop'];
const PLAY_OPTIONS = ['loop', 'track', 'fade'];
const TRACK_EVENTS = ['start', 'interrupt', 'end', 'loop', 'complete', 'event'];
// How often a figure that is out of view is posed, so that its animation can carry it back in.
const OFFSCREEN_SECONDS = 0.25;

// A fraction is boxed to be passed to the runtime, which is garbage. Figures of one speed share a box.
const boxed: unknown[] = [null];

const checkTime = (value: number, name: string): number => checkRange(value, name, 0, MAX_SECONDS);

function checkPlay({ loop = true, track = 0, fade }: SpinePlayOptions): [boolean, number] {
  if (fade !== undefined) checkTime(fade, 'fade');
  return [checkBoolean(loop, 'loop'), checkTrack(track)];
}

/**
 * A figure from the Spine editor, with a skeleton and animations of its own.
 *
 * @example
 * const hero = scene.addChild(new Spine({ data: await loadSpine('hero.skel'), x: 200, y: 400 }));
 * hero.play('run', { fade: 0.2 });
 */
export class Spine extends SpineNode {
  /** `'pose'` comes once the animations have been applied, and is the time to move bones. */
  declare on: SpineOn<TrackEvent, 'pose'>;
  declare off: SpineOff<TrackEvent | 'pose'>;

  /** @internal What setAttachment() has been given since the last change of skin, by slot. */
  readonly $attachments = new Map<string, string | null>();
  /** @internal The runtime's skin that `skin` last made. */
  $wornSkin: unknown = null;

  readonly #skeleton: Skeleton;
  readonly #state: AnimationState;
  readonly #writer: PoseWriter;
  readonly #motion: Motion | null;
  #followers: Followers | null = null;
  #skin: SpineSkin = null;
  #inheritsMotion = true;
  #posesOffscreen = true;
  #posedAt = NaN;
  #isStale = false;
  #isDeferred = false;
  #isPosing = false;
  #resetsPhysics = false;
  #forwardsEvents = false;
  #announcesPose = false;

  constructor(properties: SpineProperties) {
    super(properties);
    const { skeletonData } = this.$data;
    this.#skeleton = makeSkeleton(skeletonData);
    this.#state = new runtime.AnimationState(new runtime.AnimationStateData(skeletonData));
    this.#writer = new PoseWriter(this.#skeleton);
    this.#motion = hasPhysics(this.#skeleton) ? new Motion() : null;
    this.#outdate();
    this.$assign(properties, 'new Spine()', PROPERTIES, FIRST, () => {
      const { skin, animation = null, loop = true } = properties;
      if (skin !== undefined) this.skin = skin;
      checkBoolean(loop, 'loop');
      if (animation !== null) this.play(animation, { loop });
    });
  }

  /** The runtime's own, with y down. A change to it shows when time next passes, or after `update()`. */
  get skeleton(): Skeleton {
    return this.#skeleton;
  }

  /** The runtime's own. */
  get state(): AnimationState {
    return this.#state;
  }

  /** Setting it returns the slots to the setup pose. */
  get skin(): SpineSkin {
    const { skin } = this.#skeleton;
    return skin === this.$wornSkin ? this.#skin : (skin?.name ?? null);
  }
  set skin(value: SpineSkin) {
    if (isGone(this)) return;
    this.#skin = checkSkin(this.$data, value);
    wear(this.#skeleton, this.$data, this.#skin);
    this.$wornSkin = this.#skeleton.skin;
    this.$attachments.clear();
    this.#outdate();
  }

  /** That of track 0, as are `duration`, `time` and `loop`. `null` clears the track. */
  get animation(): string | null {
    return nameOf(this.#state.tracks[0]);
  }
  set animation(name: string | null) {
    if (isGone(this) || name === this.animation) return;
    if (name === null) this.clearTrack(0);
    else this.#start(name, this.loop, 0, undefined);
  }

  get duration(): number {
    return this.#state.tracks[0]?.animation?.duration ?? 0;
  }

  /** Seconds into the animation. Setting it sends none of the events in between. */
  get time(): number {
    return this.#state.tracks[0]?.getAnimationTime() ?? 0;
  }
  set time(value: number) {
    checkTime(value, 'time');
    const entry = this.#state.tracks[0];
    if (isGone(this) || !entry) return;
    seek(entry, value);
    this.#outdate();
  }

  get loop(): boolean {
    return this.animation === null || this.#state.tracks[0]!.loop;
  }
  set loop(value: boolean) {
    checkBoolean(value, 'loop');
    if (!isGone(this) && this.animation !== null) setLoop(this.#state.tracks[0]!, value);
  }

  /** Seconds over which one animation takes over from another, where a call gives none. 0 by default. */
  get fade(): number {
    return this.#state.data.defaultMix;
  }
  set fade(value: number) {
    this.#state.data.defaultMix = checkTime(value, 'fade');
  }

  /** Whether physics feels the node move and turn in its parent. True by default. */
  get inheritMotion(): boolean {
    return this.#inheritsMotion;
  }
  set inheritMotion(value: boolean) {
    this.#inheritsMotion = checkBoolean(value, 'inheritMotion');
    this.#motion?.forget();
  }

  /**
   * False places its bones only four times a second while it is out of view. Its animations and
   * events run on. True by default, since a program may read the bones.
   */
  get poseOffscreen(): boolean {
    return this.#posesOffscreen;
  }
  set poseOffscreen(value: boolean) {
    this.#posesOffscreen = checkBoolean(value, 'poseOffscreen');
  }

  /**
   * Starts an animation, or with no name, the track's present one or the first. The present one
   * does not restart, unless it has ended. Returns the runtime's entry for it.
   */
  play(name?: string, options?: SpinePlayOptions): TrackEntry {
    checkAlive(this);
    const given = checkOptions(options, 'play()', PLAY_OPTIONS);
    const [loop, track] = checkPlay(given);
    const present = this.#state.tracks[track];
    const wanted = name ?? nameOf(present) ?? this.animations[0] ?? '';
    this.$data.$find('animations', wanted);
    this.playing = true;
    if (!present || nameOf(present) !== wanted || (!present.loop && present.isComplete()))
      return this.#start(wanted, loop, track, given.fade);
    if (name !== undefined || given.loop !== undefined) setLoop(present, loop);
    return present;
  }

  /** Plays an animation after the others on its track. One that loops gives way at the end of a lap. */
  queue(name: string, options?: SpineQueueOptions): TrackEntry {
    checkAlive(this);
    const given = checkOptions(options, 'queue()', [...PLAY_OPTIONS, 'delay']);
    const [loop, track] = checkPlay(given);
    const delay = checkTime(given.delay ?? 0, 'delay');
    this.$data.$find('animations', name);
    this.#outdate();
    const entry = this.#state.addAnimation(track, name, loop, delay);
    if (given.fade !== undefined) setQueuedFade(entry, given.fade, delay);
    return entry;
  }

  /** Fades a track out, to the tracks below it or the setup pose, and drops its queue. */
  clearTrack(track = 0, options?: { fade?: number }): void {
    checkAlive(this);
    const { fade = this.fade } = checkOptions(options, 'clearTrack()', ['fade']);
    checkTime(fade, 'fade');
    if (!this.#state.tracks[checkTrack(track)]) return;
    this.#outdate();
    this.#state.setEmptyAnimation(track, fade);
  }

  /** Shows one of a slot's attachments, or none, until an animation or a skin sets another. */
  setAttachment(slot: string, name: string | null): void {
    checkAlive(this);
    const { index } = this.$data.$find('slots', slot);
    if (name !== null && !(checkText(name, 'name') && this.#skeleton.getAttachment(index, name))) {
      const message = `The slot ${show(slot)} has no attachment ${show(name)} in the present skin.`;
      throw new QuadrilleError('UNKNOWN_ATTACHMENT', `${message} Set \`skin\` first.`);
    }
    this.#skeleton.setAttachment(slot, name);
    this.$attachments.set(slot, name);
    this.#outdate();
  }

  /**
   * Draws a node just after a slot, and has it follow that slot's bone, opacity and clipping. Its
   * own position and rotation are then relative to the bone. Returns the node.
   */
  attach<T extends Node>(slot: string, node: T): T {
    checkAlive(this);
    const { index } = this.$data.$find('slots', slot);
    if (!(node instanceof Node)) throw invalid('The node to attach', 'a Node', node);
    checkNotDrawing('attach a node');
    this.#followers?.prune();
    const follower = this.#followers?.bySlot[index] ?? this.$adopt(new SpineSlot(SLOT_KEY, slot));
    try {
      return follower.addChild(node);
    } finally {
      this.#followers!.prune();
    }
  }

  /** Takes away a node that was attached, which stays usable, and returns it. */
  detach<T extends Node>(node: T): T {
    checkAlive(this);
    if (!(node instanceof Node)) throw invalid('The node to detach', 'a Node', node);
    if (!(node.parent instanceof SpineSlot) || node.parent.parent !== this) {
      const message =
        'The node is not attached to this figure. Use node.parent?.removeChild(node).';
      throw new QuadrilleError('NOT_A_CHILD', message);
    }
    this.#outdate();
    return node.parent.removeChild(node);
  }

  /** Where a bone starts, in the figure's own space. */
  getBonePosition(bone: string): Point {
    checkAlive(this);
    const { index } = this.$data.$find('bones', bone);
    if (this.#isStale) this.#pose(false);
    const { worldX, worldY } = shownBone(this.#skeleton.bones[index]!);
    return { x: worldX, y: worldY };
  }

  /**
   * Moves a bone, such as the target of an IK constraint, to a point of the figure's own space. Its
   * parent is taken to be where it was last placed.
   */
  setBonePosition(bone: string, x: number, y: number): void {
    checkAlive(this);
    const moved = this.#skeleton.bones[this.$data.$find('bones', bone).index]!;
    const point = new runtime.Vector2(checkFinite(x, 'x'), checkFinite(y, 'y'));
    if (Number.isNaN(this.#posedAt)) this.#skeleton.updateWorldTransform(runtime.Physics.none);
    if (moved.parent) {
      shownBone(moved.parent).worldToLocal(point);
    } else {
      const { x: left, y: top, scaleX, scaleY } = this.#skeleton;
      point.set((x - left) / scaleX, (y - top) / scaleY);
    }
    // A parent that is squashed flat has no point for it.
    if (!Number.isFinite(point.x + point.y)) return;
    ownBone(moved).x = point.x;
    ownBone(moved).y = point.y;
    this.#outdate();
  }

  /** Brings physics to rest. Call it after moving the figure a long way at once. */
  resetPhysics(): void {
    checkAlive(this);
    this.#resetsPhysics = true;
    this.#motion?.forget();
    this.#outdate();
  }

  /** Poses it now, with no time passing, after changes to `skeleton` or `state`. */
  update(): void {
    checkAlive(this);
    checkNotDrawing('update a Spine');
    this.#pose(false);
  }

  /** @internal Makes it a child that follows its slot. */
  $adopt(follower: SpineSlot): SpineSlot {
    const { index } = this.$data.$find('slots', follower.slot);
    const followers = (this.#followers ??= new Followers(this, this.#skeleton));
    if (followers.bySlot[index]) {
      const message = `Two SpineSlots follow the slot ${show(follower.slot)}. Keep one.`;
      throw new QuadrilleError('INVALID_VALUE', message);
    }
    if (follower.$parent !== this) this.addChild(follower);
    followers.add(index, follower);
    this.#outdate();
    return follower;
  }

  /** @internal */
  override $tick(): void {
    this.#poseAndReport(true);
  }

  /** @internal */
  $update(): void {
    this.#isDeferred = false;
    if (this.#isPosing && this.#isStale) this.#outdate();
    else if (this.#isStale && this.$id !== 0) this.#poseAndReport(false);
  }

  /** @internal */
  override $ownEvents(): readonly string[] {
    return [...TRACK_EVENTS, 'pose'];
  }

  /** @internal */
  override $reportEvents(): void {
    this.#announcesPose = hasListeners(this, ['pose']);
    if (this.#forwardsEvents || !hasListeners(this, TRACK_EVENTS)) return;
    this.#forwardsEvents = true;
    forwardEvents(this.#state, this);
  }

  /** @internal */
  override $reblend(): void {
    if (this.#followers) wasm.setSpineSections(this.$id, this.#followers.count);
  }

  /** @internal */
  override $hiddenNodes(): number[] {
    const length = this.#followers?.count ?? 0;
    return Array.from({ length }, (_, i) => wasm.spineSection(this.$id, i));
  }

  #start(name: string, loop: boolean, track: number, fade: number | undefined): TrackEntry {
    this.$data.$find('animations', name);
    this.#outdate();
    const seconds = fade ?? this.fade;
    // The runtime fades only from another entry, so a track that has none is given an empty one.
    const fadesIn = !this.#state.tracks[track] && seconds > 0 && !Number.isNaN(this.#posedAt);
    if (fadesIn) this.#state.setEmptyAnimation(track, 0).nextTrackLast = 0;
    const entry = this.#state.setAnimation(track, name, loop);
    if (fade !== undefined) entry.mixDuration = fade;
    return entry;
  }

  /** It is posed again before it is next drawn or measured. */
  #outdate(): void {
    this.#isStale = true;
    if (!this.#isDeferred) deferUpdate(this);
    this.#isDeferred = true;
  }

  #poseAndReport(passesTime: boolean): void {
    try {
      this.#pose(passesTime);
    } catch (error) {
      drawing.errors.push(error);
    }
  }

  #pose(passesTime: boolean): void {
    // A listener may ask for the pose that is being made.
    if (this.#isPosing) return;
    this.#isPosing = true;
    try {
      this.#animate(passesTime);
    } finally {
      this.#isPosing = false;
    }
  }

  #animate(passesTime: boolean): void {
    const skeleton = this.#skeleton;
    const mayWait = passesTime && !this.#posesOffscreen && !this.#isStale;
    if (passesTime) {
      const seconds = heap.f64[this.$playback + SPINE_PLAYBACK.elapsed]!;
      if (boxed[0] !== seconds) boxed[0] = seconds;
      this.#state.update(boxed[0] as number);
      skeleton.time += seconds;
    }
    this.#isStale = false;
    this.#state.apply(skeleton);
    if (this.$id === 0) return;
    const isFar = mayWait && heap.f64[this.$playback + SPINE_PLAYBACK.isFar] !== 0;
    if (isFar && skeleton.time - this.#posedAt < OFFSCREEN_SECONDS) return;

    if (this.#announcesPose) {
      const isStale = this.#isStale;
      emit(this, 'pose');
      // What the listeners have moved is about to be placed.
      this.#isStale = isStale;
      if (this.$id === 0) return;
    }
    this.#place();
  }

  /** Has the runtime place the bones, and sends the result to wasm. */
  #place(): void {
    const skeleton = this.#skeleton;
    const followers = this.#followers;
    if (this.#inheritsMotion) this.#motion?.passOn(this, skeleton);
    const { Physics } = runtime;
    skeleton.updateWorldTransform(this.#resetsPhysics ? Physics.reset : Physics.update);
    this.#resetsPhysics = false;
    this.#posedAt = skeleton.time;
    followers?.prune();
    wasm.poseSpine(this.$id, this.#writer.write(followers?.bySlot));
    followers?.follow();
  }
}
