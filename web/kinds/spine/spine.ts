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
import { Node } from '../../core/scene/node.js';
import { hasListeners } from '../../core/scene/node-events.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';
import { wasm } from '../../core/wasm/runtime.js';
import type { SpineOff, SpineOn } from './events.js';
import { Followers } from './followers.js';
import { Poser } from './poser.js';
import { ownBone, runtime, shownBone } from './runtime.js';
import { checkSkin, type SpineSkin } from './skins.js';
import {
  MAX_SECONDS,
  SPINE_NODE_PROPERTIES,
  SpineNode,
  type SpineNodeProperties,
} from './spine-node.js';
import { SLOT_KEY, SpineSlot } from './spine-slot.js';
import { checkTrack, forwardEvents, nameOf, seek, setLoop, setQueuedFade } from './tracks.js';

/** Options for `new Spine()`. Each sets the property of the same name. */
export interface SpineProperties extends SpineNodeProperties {
  fade?: number;
  inheritMotion?: boolean;
  poseOffscreen?: boolean;
}

/** Options for `spine.play()`. */
export interface SpinePlayOptions {
  /** Whether the animation starts over at its end. True by default. */
  loop?: boolean;
  /** A higher track covers the lower ones, in whatever its animation has keys for. 0 by default. */
  track?: number;
  /** Seconds of cross-fade from the track's last animation. By default, the node's `fade`. */
  fade?: number;
}

/** Options for `spine.queue()`. */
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

const checkTime = (value: number, name: string): number => checkRange(value, name, 0, MAX_SECONDS);

function checkPlay({ loop = true, track = 0, fade }: SpinePlayOptions): [boolean, number] {
  if (fade !== undefined) checkTime(fade, 'fade');
  return [checkBoolean(loop, 'loop'), checkTrack(track)];
}

/**
 * A skeleton from the Spine editor, with its own pose and animation tracks.
 *
 * @example
 * const hero = scene.addChild(new Spine({ data: await loadSpine('hero.skel'), x: 200, y: 400 }));
 * hero.play('run', { fade: 0.2 });
 */
export class Spine extends SpineNode {
  /**
   * Adds a listener, and returns a function that removes it. Besides a node's events, there are
   * `'start'`, `'interrupt'`, `'end'`, `'loop'`, `'complete'` and `'event'`. `'pose'` fires after
   * the animations are applied, and is the time to move bones.
   */
  declare on: SpineOn<TrackEvent, 'pose'>;
  /** Removes a listener that `on` added. */
  declare off: SpineOff<TrackEvent | 'pose'>;

  /** @internal What setAttachment() has been given since the last change of skin, by slot. */
  readonly $attachments = new Map<string, string | null>();
  /** @internal */
  readonly $poser: Poser;
  #forwardsEvents = false;

  constructor(properties: SpineProperties) {
    super(properties);
    this.$poser = new Poser(this);
    this.$assign(properties, 'new Spine()', PROPERTIES, FIRST, () => {
      const { skin, animation = null, loop = true } = properties;
      if (skin !== undefined) this.skin = skin;
      checkBoolean(loop, 'loop');
      if (animation !== null) this.play(animation, { loop });
    });
  }

  /**
   * The Spine runtime's Skeleton, with y down. Changes show on the next step, or after `update()`.
   */
  get skeleton(): Skeleton {
    return this.$poser.claim();
  }

  /** The Spine runtime's AnimationState. */
  get state(): AnimationState {
    this.$poser.claim();
    return this.$poser.state;
  }

  /**
   * A skin's name, an array of names to combine, or `null` for the default skin alone. Setting it
   * returns the slots to the setup pose.
   */
  get skin(): SpineSkin {
    const { own, wornSkin, skin } = this.$poser;
    return own.skeleton.skin === wornSkin ? skin : (own.skeleton.skin?.name ?? null);
  }
  set skin(value: SpineSkin) {
    if (isGone(this)) return;
    this.$poser.wear(checkSkin(this.$data, value));
    this.$attachments.clear();
  }

  /** The name of the animation on track 0. `null` clears that track. */
  get animation(): string | null {
    return nameOf(this.$poser.state.tracks[0]);
  }
  set animation(name: string | null) {
    if (isGone(this) || name === this.animation) return;
    if (name === null) this.clearTrack(0);
    else this.#start(name, this.loop, 0, undefined);
  }

  /** The length in seconds of the animation on track 0. */
  get duration(): number {
    return this.$poser.state.tracks[0]?.animation?.duration ?? 0;
  }

  /** Seconds into the animation on track 0. Setting it fires none of the events in between. */
  get time(): number {
    return this.$poser.state.tracks[0]?.getAnimationTime() ?? 0;
  }
  set time(value: number) {
    checkTime(value, 'time');
    const entry = this.$poser.state.tracks[0];
    if (isGone(this) || !entry || this.animation === null) return;
    seek(entry, value);
    this.$poser.outdate();
  }

  /** Whether the animation on track 0 starts over at its end. True by default. */
  get loop(): boolean {
    return this.animation === null || this.$poser.state.tracks[0]!.loop;
  }
  set loop(value: boolean) {
    checkBoolean(value, 'loop');
    if (!isGone(this) && this.animation !== null) setLoop(this.$poser.state.tracks[0]!, value);
  }

  /** The cross-fade in seconds for calls that do not give one. 0 by default. */
  get fade(): number {
    return this.$poser.state.data.defaultMix;
  }
  set fade(value: number) {
    this.$poser.state.data.defaultMix = checkTime(value, 'fade');
  }

  /** Whether physics reacts when the node moves or rotates in its parent. True by default. */
  get inheritMotion(): boolean {
    return this.$poser.inheritsMotion;
  }
  set inheritMotion(value: boolean) {
    this.$poser.inheritsMotion = checkBoolean(value, 'inheritMotion');
    this.$poser.motion?.forget();
  }

  /**
   * False places its bones only four times a second while it is out of view. Its animations and
   * events run on. True by default, since a program may read the bones.
   */
  get poseOffscreen(): boolean {
    return this.$poser.posesOffscreen;
  }
  set poseOffscreen(value: boolean) {
    this.$poser.posesOffscreen = checkBoolean(value, 'poseOffscreen');
  }

  /**
   * Starts an animation, or with no name, the track's present one or the first. The present one
   * does not restart, unless it has ended. A name drops the track's queue. Returns the runtime's entry for it.
   */
  play(name?: string, options?: SpinePlayOptions): TrackEntry {
    checkAlive(this);
    const given = checkOptions(options, 'play()', PLAY_OPTIONS);
    const [loop, track] = checkPlay(given);
    const present = this.$poser.state.tracks[track];
    const wanted = name ?? nameOf(present) ?? this.animations[0] ?? '';
    this.$data.$find('animations', wanted);
    this.playing = true;
    if (!present || nameOf(present) !== wanted || (!present.loop && present.isComplete()))
      return this.#start(wanted, loop, track, given.fade);
    if (name !== undefined) this.$poser.state.clearNext(present);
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
    this.$poser.outdate();
    const entry = this.$poser.state.addAnimation(track, name, loop, delay);
    if (given.fade !== undefined) setQueuedFade(entry, given.fade, delay);
    return entry;
  }

  /** Fades a track out, to the tracks below it or the setup pose, and drops its queue. */
  clearTrack(
    track = 0,
    options?: {
      /** Seconds over which the track fades out. */
      fade?: number;
    },
  ): void {
    checkAlive(this);
    const { fade = this.fade } = checkOptions(options, 'clearTrack()', ['fade']);
    checkTime(fade, 'fade');
    if (!this.$poser.state.tracks[checkTrack(track)]) return;
    this.$poser.settle(track);
    this.$poser.state.setEmptyAnimation(track, fade);
  }

  /** Shows one of a slot's attachments, or none, until an animation or a skin sets another. */
  setAttachment(slot: string, name: string | null): void {
    checkAlive(this);
    const { index } = this.$data.$find('slots', slot);
    if (name !== null && !(checkText(name, 'name') && this.skeleton.getAttachment(index, name))) {
      const message = `The slot ${show(slot)} has no attachment ${show(name)} in the present skin.`;
      throw new QuadrilleError(
        'UNKNOWN_ATTACHMENT',
        `${message} Check its name, or set \`skin\` first.`,
      );
    }
    this.skeleton.setAttachment(slot, name);
    this.$attachments.set(slot, name);
    this.$poser.outdate();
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
    this.$poser.followers?.prune();
    const follower =
      this.$poser.followers?.bySlot[index] ?? this.$adopt(new SpineSlot(SLOT_KEY, slot));
    try {
      return follower.addChild(node);
    } finally {
      this.$poser.followers!.prune();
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
    this.$poser.outdate();
    return node.parent.removeChild(node);
  }

  /** Where a bone starts, in the figure's own space. */
  getBonePosition(bone: string): Point {
    checkAlive(this);
    const { index } = this.$data.$find('bones', bone);
    const { bones } = this.skeleton;
    if (this.$poser.isStale) this.$poser.pose(false);
    const { worldX, worldY } = shownBone(bones[index]!);
    return { x: worldX, y: worldY };
  }

  /**
   * Moves a bone, such as the target of an IK constraint, to a point of the figure's own space.
   * Outside a `'pose'` listener, its parent is taken to be where it was last placed.
   */
  setBonePosition(bone: string, x: number, y: number): void {
    checkAlive(this);
    const moved = this.skeleton.bones[this.$data.$find('bones', bone).index]!;
    const point = new runtime.Vector2(checkFinite(x, 'x'), checkFinite(y, 'y'));
    if (!this.$poser.hasBeenPlaced) this.skeleton.updateWorldTransform(runtime.Physics.none);
    else if (this.$poser.isPosing) this.skeleton.updateWorldTransform(runtime.Physics.pose);
    if (moved.parent) {
      shownBone(moved.parent).worldToLocal(point);
    } else {
      const { x: left, y: top, scaleX, scaleY } = this.skeleton;
      point.set((x - left) / scaleX, (y - top) / scaleY);
    }
    // A parent that is squashed flat has no point for it.
    if (!Number.isFinite(point.x + point.y)) return;
    ownBone(moved).x = point.x;
    ownBone(moved).y = point.y;
    this.$poser.outdate();
  }

  /** Brings physics to rest. Call it after moving the figure a long way at once. */
  resetPhysics(): void {
    checkAlive(this);
    this.$poser.resetsPhysics = true;
    this.$poser.motion?.forget();
    this.$poser.outdate();
  }

  /** Poses it now, with no time passing, after changes to `skeleton` or `state`. */
  update(): void {
    checkAlive(this);
    checkNotDrawing('update a Spine');
    this.$poser.pose(false);
  }

  /** @internal Makes it a child that follows its slot. */
  $adopt(follower: SpineSlot): SpineSlot {
    const { index } = this.$data.$find('slots', follower.slot);
    const followers = (this.$poser.followers ??= new Followers(
      this,
      this.$data.skeletonData.slots.length,
    ));
    if (followers.bySlot[index]) {
      const message = `Two SpineSlots follow the slot ${show(follower.slot)}. Keep one.`;
      throw new QuadrilleError('INVALID_VALUE', message);
    }
    if (follower.$parent !== this) this.addChild(follower);
    followers.add(index, follower);
    this.$poser.outdate();
    return follower;
  }

  /** @internal */
  override $tick(): void {
    this.$poser.poseAndReport(true);
  }

  /** @internal */
  override $ownEvents(): readonly string[] {
    return [...TRACK_EVENTS, 'pose'];
  }

  /** @internal */
  override $reportEvents(): void {
    this.$poser.announcesPose = hasListeners(this, ['pose']);
    if (this.$poser.announcesPose) this.$poser.claim();
    if (this.#forwardsEvents || !hasListeners(this, TRACK_EVENTS)) return;
    this.#forwardsEvents = true;
    forwardEvents(this.$poser.state, this);
  }

  /** @internal */
  override $reblend(): void {
    if (this.$poser.followers) wasm.setSpineSections(this.$id, this.$poser.followers.count);
  }

  /** @internal */
  override $hiddenNodes(): number[] {
    const length = this.$poser.followers?.count ?? 0;
    return Array.from({ length }, (_, i) => wasm.spineSection(this.$id, i));
  }

  #start(name: string, loop: boolean, track: number, fade: number | undefined): TrackEntry {
    this.$data.$find('animations', name);
    this.$poser.settle(track);
    const seconds = fade ?? this.fade;
    // The runtime fades only from another entry, so a track that has none is given an empty one.
    const fadesIn = !this.$poser.state.tracks[track] && seconds > 0 && this.$poser.hasBeenPlaced;
    if (fadesIn) this.$poser.state.setEmptyAnimation(track, 0).nextTrackLast = 0;
    const entry = this.$poser.state.setAnimation(track, name, loop);
    if (fade !== undefined) entry.mixDuration = fade;
    return entry;
  }
}
