// An Svg is saved as its address, and what the program has changed in the elements that have ids.
import { show } from '../../core/checks.js';
import { QuadrilleError } from '../../core/errors.js';
import { ownFields } from '../../core/saving/own-fields.js';
import type { Entry, LoadingScene, SavedKind, Values } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS } from '../../core/saving/saved-nodes.js';
import type { Node } from '../../core/scene/node.js';
import { hasOwnListeners } from '../../core/scene/node-events.js';
import { warn } from '../../core/warnings.js';
import type { Job } from '../../host/loading/load-options.js';
import { loadSvg } from './load.js';
import { Svg } from './svg.js';
import { SvgElement } from './svg-element.js';

const DEFAULTS = { ...NODE_DEFAULTS, fill: null, stroke: null, color: null };
// A part's mask and filters are objects of its own, so they cannot be compared with another's.
const PART_KEYS = [...Object.keys(NODE_DEFAULTS), 'text'].filter(
  (key) => key !== 'mask' && key !== 'filters',
);

interface Change extends Values {
  id: string;
  isRemoved?: boolean;
  isUnmasked?: boolean;
  mask?: number;
  added?: number[];
  index?: number;
  addedAt?: number[];
}

const loadedFiles = new WeakMap<LoadingScene, Map<string, Promise<Svg>>>();
// Nodes can join an element only once the scene has given them their own properties.
const linksToMake = new WeakMap<Svg, (() => void)[]>();

/** A scene reads each file once, and its other uses are clones. */
function loadOnce(url: string, _: Values, job: Job, scene: LoadingScene): Promise<Svg> {
  const files = loadedFiles.get(scene) ?? new Map<string, Promise<Svg>>();
  loadedFiles.set(scene, files);
  return files.get(url)?.then((svg) => svg.clone()) ?? files.set(url, loadSvg(url, job)).get(url)!;
}

const addedTo = (node: Node, svg: Svg): Node[] =>
  node.children.filter((child) => svg.$homes.get(child) !== node);

/** The index of each child of the nodes whose children are not the file's in its order, and then any others. */
function findReordered(svg: Svg): Map<Node, number> {
  const ranks = new Map([...svg.$homes.keys()].map((node, rank) => [node, rank]));
  const indices = new Map<Node, number>();
  for (const parent of [svg, ...ranks.keys()]) {
    const { children } = parent;
    const rankAt = (i: number): number => ranks.get(children[i]!) ?? Infinity;
    if (children.some((_, i) => i > 0 && rankAt(i) < rankAt(i - 1)))
      children.forEach((child, i) => indices.set(child, i));
  }
  return indices;
}

/** Undefined if the nodes that were added come last. */
function placesOfAdded(parent: Node, svg: Svg, indices: Map<Node, number>): number[] | undefined {
  const places = addedTo(parent, svg).flatMap((child) => indices.get(child) ?? []);
  return places.length > 0 ? places : undefined;
}

function changesOf(
  element: SvgElement,
  original: SvgElement,
  svg: Svg,
  indices: Map<Node, number>,
): Values {
  if (element.destroyed || !element.parent) return { isRemoved: true };
  const changes: Values = {};
  for (const key in DEFAULTS) {
    const value: unknown = Reflect.get(element, key);
    const isSame =
      key === 'filters' ? element.filters.length === 0 : value === Reflect.get(original, key);
    if (!isSame && key !== 'mask') changes[key] = value;
  }
  if (element.mask && !svg.$homes.has(element.mask)) changes.mask = element.mask;
  if (!element.mask && original.mask) changes.isUnmasked = true;
  if (indices.has(element)) changes.index = indices.get(element);
  const added = addedTo(element, svg);
  return added.length > 0
    ? { ...changes, added, addedAt: placesOfAdded(element, svg, indices) }
    : changes;
}

function read(svg: Svg): Values {
  const { url } = svg.$file;
  const indices = findReordered(svg);
  const own = { url, addedAt: placesOfAdded(svg, svg, indices) ?? null };
  if (svg.$elements.size === 0) return { ...own, elements: null };
  const original = svg.clone();
  const elements = [...svg.$elements].flatMap(([id, element]) => {
    const changes = changesOf(element, original.get(id), svg, indices);
    return Object.keys(changes).length > 0 ? { id, ...changes } : [];
  });
  original.destroy();
  return { ...own, elements };
}

/** What a program has changed in a part with no id, which a scene could not name. */
function findEdit(svg: Svg): string | undefined {
  if (svg.$homes.size === svg.$elements.size) return undefined;
  const original = svg.clone();
  const originals = [...original.$homes.keys()];
  const edits = [...svg.$homes.keys()].map((node, i) => {
    if (node instanceof SvgElement || node.destroyed) return undefined;
    return PART_KEYS.find((key) => Reflect.get(node, key) !== Reflect.get(originals[i]!, key));
  });
  original.destroy();
  return edits.find(Boolean);
}

function findUnsaved(svg: Svg): string | false {
  const indices = findReordered(svg);
  const lastIndices = new Map<Node | null, number>();
  for (const [node, home] of svg.$homes) {
    const isNamed = node instanceof SvgElement;
    const subject = isNamed ? `the element ${show(node.name)}` : 'a part with no id';
    if (node.destroyed && !isNamed && home?.destroyed === false)
      return `${subject} was destroyed. Give it an id in the file`;
    if (node.destroyed) continue;
    if (hasOwnListeners(node)) return `${subject} has a listener, which is a callback`;
    const [field] = ownFields(node);
    if (isNamed && field) return `${field} is a field of your own on ${subject}`;
    if (isNamed) continue;
    const index = indices.get(node) ?? 0;
    if (
      node.parent !== home ||
      addedTo(node, svg).length > 0 ||
      index < (lastIndices.get(home) ?? 0)
    )
      return `${subject} was moved or added to. Give it an id in the file`;
    lastIndices.set(home, index);
  }
  const edit = findEdit(svg);
  return (
    edit !== undefined &&
    `${edit} was set on a part with no id. Give it an id in the file, or use a node of your own`
  );
}

/** The parts that have no index keep their order, in the places that are left. */
function reorder(indices: Map<Node, number>): void {
  const moves = [...indices].flatMap(([node, index]) =>
    node.parent ? { node, index, parent: node.parent } : [],
  );
  for (const { node } of moves) node.removeFromParent();
  for (const { node, index, parent } of moves.sort((a, b) => a.index - b.index))
    parent.addChildAt(node, Math.min(index, parent.$children?.count ?? 0));
}

function restore(svg: Svg, entry: Entry, scene: LoadingScene): void {
  const indices = new Map<Node, number>();
  const place = (parent: Node, places: unknown): void => {
    const added = places ? addedTo(parent, svg) : [];
    added.forEach((node, i) => indices.set(node, (places as number[])[i] ?? Infinity));
  };
  const links = [() => place(svg, entry.addedAt)];
  const lost: string[] = [];
  for (const change of (scene.resolve(entry).elements ?? []) as Change[]) {
    const { id, isRemoved, isUnmasked, mask, index, added = [], addedAt, ...values } = change;
    // The artist may delete an element, unless that would lose the program's own nodes.
    if (!svg.$elements.has(id) && added.length === 0) {
      if (!isRemoved) lost.push(show(id));
      continue;
    }
    const element = svg.get(id);
    for (const key in values) if (key in DEFAULTS) Reflect.set(element, key, values[key]);
    if (isUnmasked) element.mask = null;
    if (isRemoved) element.parent?.removeChild(element);
    if (mask !== undefined) links.push(() => void (element.mask = scene.nodeAt(mask)));
    if (index !== undefined) indices.set(element, index);
    for (const each of added) links.push(() => void element.addChild(scene.nodeAt(each)));
    links.push(() => place(element, addedAt));
  }
  linksToMake.set(svg, [...links, () => reorder(indices)]);
  if (lost.length === 0) return;
  const message = `${show(svg.$file.url)} no longer has ${lost.slice(0, 10).join(', ')}, so the scene's changes there are left out.`;
  warn(new QuadrilleError('UNKNOWN_ELEMENT', message));
}

export const saved: SavedKind = {
  nodes: {
    Svg: {
      Class: Svg,
      defaults: { ...DEFAULTS, url: '', elements: null, addedAt: null },
      read,
      findUnsaved,
      childrenOf: (svg: Svg) => addedTo(svg, svg),
      load: loadOnce,
      resourceKeys: ['filters'],
      nestedKeys: ['elements'],
      otherKeys: ['elements', 'addedAt'],
      restore,
      finish: (svg: Svg) => linksToMake.get(svg)?.forEach((link) => link()),
    },
    SvgElement: {
      Class: SvgElement,
      defaults: DEFAULTS,
      withoutOwner: 'it is an element of an SVG, and is not where its file put it',
    },
  },
};
