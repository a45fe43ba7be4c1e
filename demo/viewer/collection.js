// What the visitor has given, which of those files can be shown, and which one is chosen.
import { identify, openFile } from './opening.js';
import { Shelf } from './shelf.js';

// What an operating system or Git leaves in a folder.
const HIDDEN = /(^|\/)(\._|\.DS_Store|\.git\/|__MACOSX\/)/;

export class Collection {
  /** The path of the file to show, if there is any. */
  chosen;
  #shelf = new Shelf();
  #kinds = new Map();
  /** The paths that the chosen file named when it was last opened. */
  #named = [];

  /** The paths of the files that can be shown. */
  get choices() {
    return [...this.#kinds.keys()].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  }

  /**
   * Takes pairs of a path and a File. If none of them can be shown, and the chosen file names none,
   * it resolves with the loaders' reasons for refusing them, and otherwise with null.
   */
  async add(files) {
    const [given, refusals] = [new Set(), []];
    for (const [path, file] of files.filter(([path]) => !HIDDEN.test(path))) {
      const { kind, reasons = [] } = await identify(path, file);
      this.#shelf.set(path, file);
      if (kind) this.#kinds.set(path, kind);
      else this.#kinds.delete(path);
      given.add(path);
      refusals.push(...reasons);
    }
    const fresh = this.choices.filter((path) => given.has(path));
    const parts = this.#named.map((path) => this.#shelf.closest(path));
    // The second page of an atlas can be shown by itself, but here it completes the first.
    const next = fresh.find((path) => !parts.includes(path));
    if (next && !fresh.includes(this.chosen)) this.chosen = next;
    if (!this.#kinds.has(this.chosen)) this.chosen = this.choices[0];
    return fresh.length > 0 || parts.some((path) => given.has(path)) ? null : refusals;
  }

  /** Opens the chosen file, as `openFile` does. */
  async open() {
    const outcome = await openFile(this.#shelf, this.chosen, this.#kinds.get(this.chosen));
    this.#named = outcome.named;
    return outcome;
  }
}
