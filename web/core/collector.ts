// Frees what a program drops. There is one registry because all of a registry's callbacks run in one
// task: with several, a frame could come after a texture had been freed and before its sprite.
const registry = new FinalizationRegistry<() => void>((free) => free());

/** Neither `free` nor `value` may refer to the owner. */
export function whenCollected<T>(owner: object, free: (value: T) => void, value: T): void {
  registry.register(owner, free.bind(null, value), owner);
}

/** Cancels all that was to happen when the owner was collected. */
export function cancelCollection(owner: object): void {
  registry.unregister(owner);
}
