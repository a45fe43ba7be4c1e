// How a scene file spells the address of another file.

/** From the root of its server, or relative to `base` if there is one. Null if it will not last. */
export function saveAddress(address: string, page: string, base?: string): string | null {
  const url = new URL(address);
  if (url.protocol === 'blob:') return null;
  const from = new URL(base ?? page);
  if (url.origin !== from.origin || url.origin === 'null') return address;
  if (base === undefined) return url.pathname + url.search;
  const folders = from.pathname.split('/').slice(0, -1);
  const steps = url.pathname.split('/');
  while (steps.length > 1 && folders[0] === steps[0])
    [folders, steps].forEach((all) => all.shift());
  const path = folders.map(() => '../').join('') + steps.join('/') + url.search;
  // A colon in the first step would make that a scheme.
  return /^[^/]*:/.test(path) ? `./${path}` : path;
}
