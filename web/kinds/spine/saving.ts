import type { TrackEntry } from '@esotericsoftware/spine-core';
import { show } from '../../core/checks.js';
import { saveAddress } from '../../core/saving/addresses.js';
import type { Entry, SavedKind, SavingScene, Values } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS } from '../../core/saving/saved-nodes.js';
import { NODE_PROPERTIES } from '../../core/scene/node-properties.js';
import { label, addressFrom } from '../../host/loading/download.js';
import { BakedSpine, USUAL_FRAME_RATE } from './baked-spine.js';
import { loadSpine } from './load-spine.js';
import { Spine } from './spine.js';
import { SpineData } from './spine-data.js';
import { MAX_SECONDS } from './spine-node.js';
import { SLOT_KEY, SpineSlot } from './spine-slot.js';
import { nameOf, seek } from './tracks.js';

/** An animation that is playing, or one that is queued after it on the same track. */
interface SavedEntry {
  track: number;
  /** Without one, the track fades out. */
  animation?: string;
  loop?: boolean;
  time?: number;
  delay?: number;
  fade?: number;
  alpha?: number;
  speed?: number;
}

const FIGURE_DEFAULTS = { ...NODE_DEFAULTS, data: null, skin: null, speed: 1, playing: true };

function saveEntry(entry: TrackEntry, isQueued: boolean): SavedEntry {
  const { trackIndex: track, loop, alpha, timeScale: speed, delay, mixDuration: fade } = entry;
  const when = isQueued ? { fade } : { time: Math.min(entry.trackTime, MAX_SECONDS) };
  return { track, animation: nameOf(entry) ?? undefined, loop, alpha, speed, delay, ...when };
}

function saveTracks({ $poser: { state } }: Spine): SavedEntry[] {
  const saved: SavedEntry[] = [];
  for (const first of state.tracks) {
    for (let entry = first; entry; entry = entry.next)
      saved.push(saveEntry(entry, entry !== first));
  }
  return saved;
}

function restoreSpine(spine: Spine, { tracks = [], attachments = {} }: Entry): void {
  for (const [slot, name] of Object.entries(attachments as Record<string, string | null>))
    spine.setAttachment(slot, name);
  for (const { track, animation, loop, time = 0, fade = 0, ...rest } of tracks as SavedEntry[]) {
    const entry =
      animation === undefined
        ? spine.$poser.state.addEmptyAnimation(track, fade, 0)
        : spine.queue(animation, { track, loop, fade });
    entry.delay = rest.delay ?? entry.delay;
    entry.alpha = rest.alpha ?? 1;
    entry.timeScale = rest.speed ?? 1;
    seek(entry, time);
  }
}

function findUnsavedSkin({ $poser }: Spine): string | false {
  const { skeleton } = $poser.own;
  const { skin } = skeleton;
  const isOwn = skin && skin !== $poser.wornSkin && !skeleton.data.skins.includes(skin);
  return isOwn ? `the skin ${show(skin.name)} was made in code` : false;
}

/** The address of its atlas is relative to that of its skeleton, whose query it takes when loaded. */
function describeData(
  { destroyed, $origin }: SpineData,
  { spelling }: SavingScene,
): Values | string {
  if (destroyed) return 'a SpineData that has been destroyed';
  const { url, atlas, ...options } = $origin;
  const atlasUrl = saveAddress(atlas, url, { ...spelling, base: url });
  if (atlasUrl !== null) return { url, atlasUrl, ...options };
  return `the address ${label(atlas)}, which lasts only as long as this page`;
}

// The figure sets these.
const FOLLOWED = ['x', 'y', 'rotation', 'skewX', 'scaleX', 'scaleY', 'opacity', 'visible', 'mask'];

export const saved: SavedKind = {
  nodes: {
    Spine: {
      Class: Spine,
      defaults: {
        ...FIGURE_DEFAULTS,
        ...{ fade: 0, inheritMotion: true, poseOffscreen: true, tracks: null, attachments: null },
      },
      read: (spine: Spine) => ({
        tracks: saveTracks(spine),
        attachments: Object.fromEntries(spine.$attachments),
        ...(findUnsavedSkin(spine) && { skin: null }),
      }),
      findUnsaved: findUnsavedSkin,
      resourceKeys: ['data'],
      otherKeys: ['tracks', 'attachments'],
      restore: restoreSpine,
    },
    BakedSpine: {
      Class: BakedSpine,
      defaults: {
        ...FIGURE_DEFAULTS,
        ...{ animation: null, time: 0, loop: true, frameRate: USUAL_FRAME_RATE },
      },
      resourceKeys: ['data'],
    },
    SpineSlot: {
      Class: SpineSlot,
      defaults: { ...NODE_DEFAULTS, slot: null },
      read: ({ parent }: SpineSlot) =>
        parent instanceof Spine
          ? Object.fromEntries([...FOLLOWED, 'localZOrder'].map((key) => [key, undefined]))
          : {},
      create({ slot, ...values }) {
        const follower = new SpineSlot(SLOT_KEY, slot as string);
        follower.$assign(values, 'A SpineSlot', NODE_PROPERTIES);
        return follower;
      },
      finish(follower: SpineSlot) {
        if (follower.parent instanceof Spine) follower.parent.$adopt(follower);
      },
    },
  },
  resources: {
    SpineData: {
      Class: SpineData,
      describe: describeData,
      load(url, { atlasUrl, ...values }, job) {
        const atlas = addressFrom(atlasUrl as string, url) ?? (atlasUrl as string);
        return loadSpine(url, { ...values, ...job, atlas });
      },
    },
  },
};
