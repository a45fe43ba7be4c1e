// Props that affect each other, and so cannot be set one at a time as they change. A class is known
// by a member that it has: importing it would keep every kind in every app.
import type { Node } from '../core/scene/node.js';
import { isSame, type Props } from './values.js';

type Target = Node & Props;

export interface Change {
  node: Target;
  before: Props;
  after: Props;
  defaultOf: (key: string) => unknown;
}

export interface Related {
  /** A member of the classes that it is for. */
  sign: string;
  keys: readonly string[];
  apply(change: Change, keys: readonly string[]): void;
}

function resetRemoved({ node, before, after, defaultOf }: Change, keys: readonly string[]): void {
  for (const key of keys) {
    if (after[key] === undefined && before[key] !== undefined) node[key] = defaultOf(key);
  }
}

/** In the order of `keys`, sets each that has changed or that another has undone. */
function settle(change: Change, keys: readonly string[]): void {
  const { node, before, after } = change;
  resetRemoved(change, keys);
  for (const key of keys) {
    const value = after[key];
    if (value === undefined) continue;
    if (value !== before[key] || !isSame(node[key], value)) node[key] = value;
  }
}

/** The last one that is written wins, as in a constructor. */
function settleAsWritten(change: Change, keys: readonly string[]): void {
  const { node, after } = change;
  resetRemoved(change, keys);
  for (const key in after) {
    if (keys.includes(key) && after[key] !== undefined) node[key] = after[key];
  }
}

const axes = (sign: string, ...names: string[]): Related => ({
  sign,
  keys: [sign, ...names.map((axis) => sign + axis)],
  apply: settleAsWritten,
});

function settleText(change: Change, [styles, ...contents]: readonly string[]): void {
  // New styles may lack a tag of the old markup.
  if (change.before.styles !== change.after.styles) {
    change.node.text = '';
    settle(change, [styles!]);
  }
  settleAsWritten(change, contents);
}

function settleAnimation(change: Change, keys: readonly string[]): void {
  const [before, after] = [{ ...change.before }, { ...change.after }];
  // Setting these starts over, which an array that is written in place must not do on each render.
  for (const key of ['frames', 'animations']) {
    if (isSame(before[key], after[key])) after[key] = before[key];
  }
  // A sprite with no name takes its first animation, and one with no frames refuses any index.
  if (!after.frames && (before.animation || after.animations !== before.animations)) {
    after.animation ??= Object.keys(after.animations ?? {})[0];
  }
  before.animation = undefined;
  if (!after.frames && !after.animations) before.frameIndex = undefined;
  settle({ ...change, before, after }, keys);
}

function settleParticles(change: Change, keys: readonly string[]): void {
  const { node, before, after, defaultOf } = change;
  // A config leaves alone whichever of these it lacks, so they would keep the last one's.
  const old = before.config === after.config ? {} : ((before.config ?? {}) as Props);
  for (const key of keys) if (old[key] !== undefined) node[key] = defaultOf(key);
  settle(change, keys);
}

function settleLight(change: Change, keys: readonly string[]): void {
  // Only some types may have shadows.
  if (change.before.shadows) change.node.shadows = false;
  settle(change, keys);
}

function setGeometry({ node, before, after, defaultOf }: Change, keys: readonly string[]): void {
  const changed = keys.filter((key) => before[key] !== after[key]);
  const arrays = changed.map((key) => [
    key,
    after[key] === undefined ? defaultOf(key) : after[key],
  ]);
  (node.setGeometry as (arrays: unknown) => void)(Object.fromEntries(arrays));
}

const RELATED: readonly Related[] = [
  axes('scale', 'X', 'Y', 'Z'),
  axes('anchor', 'X', 'Y'),
  axes('tileScale', 'X', 'Y'),
  { sign: 'markup', keys: ['styles', 'text', 'spans', 'markup'], apply: settleText },
  {
    sign: 'frameIndex',
    keys: ['texture', 'animations', 'frames', 'animation', 'frameIndex', 'playing'],
    apply: settleAnimation,
  },
  {
    sign: 'emitting',
    keys: ['config', 'texture', 'blendMode', 'blendFunction'],
    apply: settleParticles,
  },
  { sign: 'time', keys: ['animation', 'time'], apply: settle },
  { sign: 'shadows', keys: ['type', 'shadows'], apply: settleLight },
  {
    sign: 'setGeometry',
    keys: ['positions', 'colors', 'sizes', 'widths', 'indices'],
    apply: setGeometry,
  },
];

export function findRelated(prototype: object, key: string): Related | undefined {
  return RELATED.find(({ sign, keys }) => sign in prototype && keys.includes(key));
}
