import type { Context } from './context.js';

/** An id goes to one node: the element itself, or if that is only defined, its first copy. */
export function takeName(element: Element, { names, source }: Context): string | undefined {
  const id = element.getAttribute('id');
  if (!id || names === 'none' || source.named.has(id)) return undefined;
  if (names === 'defined' && !element.closest('defs, symbol')) return undefined;
  source.named.add(id);
  return id;
}
