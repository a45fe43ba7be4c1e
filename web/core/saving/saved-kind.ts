// How a kind of node says what a scene file holds of it. Each kind's saving.ts exports a SavedKind,
// and web/files writes and reads scenes by those alone. docs/scene.schema.json has the format.
import type { Job } from '../../host/loading/load-options.js';
import type { Node } from '../scene/node.js';
import type { Spelling } from './addresses.js';

export type Values = Record<string, unknown>;

/** A node or a resource, as a scene file has it. */
export type Entry = Values & { type: string };

/** The scene that is being saved. */
export interface SavingScene {
  readonly spelling: Spelling;
  /** Whether it holds this node, with the address of the file that made it. */
  hasFileOf(node: Node): boolean;
}

/** The scene that is being loaded. */
export interface LoadingScene {
  /** The node at this index of the file, which is made on first use. */
  nodeAt(index: number): Node;
  entryAt(index: number): Entry;
  /** A copy of an entry, with resources in place of their indices. */
  resolve(entry: Entry): Entry;
}

/** A node that another node's file made, such as a layer of a map. */
export interface Part {
  /** Finds it again when that file is next loaded. */
  key: string;
  /** The properties that the file gave it, which need not be saved. */
  given: Values;
}

export interface SavedType {
  /** For an entry with a `url`. `values` are its other members. */
  load?(url: string, values: Values, job: Job, scene: LoadingScene): Promise<object>;
  /** The members that hold indices of resources, however deep. */
  resourceKeys?: readonly string[];
  /** The members that hold a list or a table of objects, in which `resourceKeys` apply again. */
  nestedKeys?: readonly string[];
}

export interface SavedNodeType<T extends Node = Node> extends SavedType {
  Class: { prototype: T };
  /** A property is saved if it differs from its value here. */
  defaults: Values;
  /** The values to save in place of the properties of the same names. */
  read?(node: T): Values;
  /** What the node has that no file can hold, as a phrase for the error. */
  findUnsaved?(node: T): string | false;
  /** Besides `mask`, the members that hold another node, which is saved too unless the link is `'weak'`. */
  links?: Readonly<Record<string, 'strong' | 'weak'>>;
  /** The children that are saved as nodes, if not all are. */
  childrenOf?(node: T): readonly Node[];
  /** The nodes that its file made. */
  parts?(node: T): ReadonlyMap<Node, Part>;
  /** For a node that exists only as a Part: the problem if its owner is not being saved. */
  withoutOwner?: string;

  /** By default, `new Class(values)`. */
  create?(values: Values): T;
  /** The members that are not passed to the constructor, nor set as properties. */
  otherKeys?: readonly string[];
  /** Applies those members, once the node has been made. */
  restore?(node: T, entry: Entry, scene: LoadingScene): void;
  /** Called once the whole tree has been built. */
  finish?(node: T): void;
}

/** Something that nodes share, such as a texture or a material. */
export interface SavedResourceType<T extends object = object> extends SavedType {
  /** With `describe`, unless its objects are of a class that another type describes. */
  Class?: { prototype: T };
  /** Its entry, in which other resources stand for themselves. Text says why it can have none. */
  describe?(resource: T, scene: SavingScene): Values | string;
  /** For an entry with no `url`. */
  create?(values: Values, scene: LoadingScene): T;
}

/** Each type is under its name in a file. */
export interface SavedKind {
  nodes: Record<string, SavedNodeType>;
  resources?: Record<string, SavedResourceType>;
}
