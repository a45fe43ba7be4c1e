// How one element names another. Only those in the same file are ever found.

export const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';
export const XHTML_NAMESPACE = 'http://www.w3.org/1999/xhtml';
const XLINK_NAMESPACE = 'http://www.w3.org/1999/xlink';

/** The first element with each id. */
export type Ids = ReadonlyMap<string, Element>;

export function indexIds(root: Element): Ids {
  const ids = new Map<string, Element>();
  for (const element of root.ownerDocument.querySelectorAll('[id]'))
    if (!ids.has(element.id)) ids.set(element.id, element);
  return ids;
}

export const withDescendants = (element: Element): Element[] => [
  element,
  ...element.querySelectorAll('*'),
];

export function linkOf(element: Element): string {
  return (
    element.getAttribute('href') ??
    element.getAttributeNS(XLINK_NAMESPACE, 'href') ??
    ''
  ).trim();
}

function find(address: string, ids: Ids): Element | undefined {
  if (!address.startsWith('#')) return undefined;
  try {
    return ids.get(address.slice(1)) ?? ids.get(decodeURIComponent(address.slice(1)));
  } catch {
    return undefined;
  }
}

export const findLinked = (element: Element, ids: Ids): Element | undefined =>
  find(linkOf(element), ids);

/** What the `url()` at the start of a CSS value names. */
export function findUrl(value: string | undefined, ids: Ids): Element | undefined {
  const [, , quoted, bare] = /^url\(\s*(?:(["'])(.*?)\1|([^)\s]*))/.exec(value ?? '') ?? [];
  return find(quoted ?? bare ?? '', ids);
}

/** The element, the one that it takes its missing attributes from, and so on. */
export function templatesOf(element: Element, ids: Ids): Element[] {
  const chain = new Set([element]);
  for (const each of chain) chain.add(findLinked(each, ids) ?? element);
  return [...chain];
}
