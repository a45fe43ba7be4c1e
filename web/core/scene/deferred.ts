// Nodes that work out their geometry once before a frame, however many properties have changed.
import { drawing } from '../wasm/drawing.js';

interface Deferring {
  $update(): void;
}

const waiting: (Deferring | null)[] = [];
let waitingCount = 0;
let isRunning = false;

export function deferUpdate(node: Deferring): void {
  waiting[waitingCount++] = node;
}

/** Nodes that are added while this runs wait for the next time. An update may itself measure nodes. */
export function runUpdates(): void {
  if (waitingCount === 0 || isRunning || drawing.active) return;
  const count = waitingCount;
  isRunning = true;
  try {
    for (let i = 0; i < count; i++) waiting[i]!.$update();
  } finally {
    isRunning = false;
  }
  waiting.copyWithin(0, count, waitingCount).fill(null, waitingCount - count, waitingCount);
  waitingCount -= count;
}
