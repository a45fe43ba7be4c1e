// Every file that the visitor has given so far, and the rule for which one a path means.

const partsOf = (path) => path.normalize().toLowerCase().split('/').reverse();

/** How many parts two paths share from the end, or 0 if they part ways before one of them ends. */
function likeness(wanted, held) {
  const [a, b] = [partsOf(wanted).filter((part) => part !== '..'), partsOf(held)];
  const length = Math.min(a.length, b.length);
  return a.slice(0, length).every((part, i) => part === b[i]) ? length : 0;
}

/** Files by their paths. A path's `..` parts lead out of whatever was dropped. */
export class Shelf extends Map {
  /**
   * The path of the file to use for `wanted`. Files often come without their folders, so
   * `tiles.png` may stand for `a/tiles.png`, but `b/tiles.png` never does. A tie gives nothing.
   */
  closest(wanted) {
    if (this.has(wanted)) return wanted;
    let [best, most] = [undefined, 0];
    for (const path of this.keys()) {
      const shared = likeness(wanted, path);
      if (shared >= most) [best, most] = [shared > most ? path : undefined, shared];
    }
    return best;
  }

  /** Those of the paths that have no file, or that only resemble a file which another one uses. */
  lacks(paths) {
    const held = paths.map((path) => this.closest(path));
    const isShared = (path) => held.indexOf(path) !== held.lastIndexOf(path);
    return paths.filter((path, i) => !held[i] || (held[i] !== path && isShared(held[i])));
  }
}
