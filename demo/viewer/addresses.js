// Loaders find one file from another by its address, so each path is given one. None is fetched.

// Folders above the dropped ones, for a `../` to lead into.
const DEPTH = 12;
const TOP = new URL('/dropped/', location.href).href;
const ABOVE = '%5E';

export function addressOf(path) {
  const parts = path.split('/').map(encodeURIComponent);
  return new URL(parts.join('/'), TOP + `${ABOVE}/`.repeat(DEPTH)).href;
}

function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** An address that is not one of ours, such as a server's, is its own path. */
export function pathOf(address) {
  if (!address.startsWith(TOP)) return address;
  const parts = address.slice(TOP.length).split(/[?#]/)[0].split('/');
  const depth = parts.findIndex((part) => part !== ABOVE);
  return '../'.repeat(DEPTH - depth) + parts.slice(depth).map(decode).join('/');
}

/** A loader's message, with the visitor's own names for the files. */
export const withPaths = (message) =>
  message.replace(/"(http[^"]*)"/g, (_, address) => `"${pathOf(address)}"`);
