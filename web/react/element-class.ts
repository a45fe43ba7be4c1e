// What the elements of one class have in common: how their nodes are made, what each prop means,
// and what it returns to when it is removed.
import { isValidElement } from 'react';
import { QuadrilleError } from '../core/errors.js';
import { findSetter } from '../core/scene/assign.js';
import { eventsOf } from '../core/scene/node-events.js';
import type { Node } from '../core/scene/node.js';
import { eventOfProp, looksLikeHandler, propOfEvent } from './event-props.js';
import { findRelated, type Related } from './related-props.js';
import { isSame, type Props } from './values.js';

/** What a prop means. All have the same fields, which keeps the loops over them quick. */
export interface Meaning {
  /** `'react'` is for those that React or the tree of instances deals with. */
  role: 'property' | 'event' | 'draw' | 'fixed' | 'react';
  event: string | undefined;
  setter: ((this: Node, value: unknown) => void) | undefined;
  related: Related | undefined;
}

const isText = (child: unknown): boolean => typeof child === 'string' || typeof child === 'number';
const isTextOrNothing = (child: unknown): boolean => typeof child !== 'object' || child === null;

/** Null, if that gives the same: it leaves a sprite's `width`, say, following the texture. */
function readDefault(fresh: Props, key: string): unknown {
  const value = fresh[key];
  try {
    // A setter may let null pass unchecked while it has never been set.
    fresh[key] = value;
    fresh[key] = null;
    return isSame(fresh[key], value) ? null : value;
  } catch {
    return value;
  }
}

export class ElementClass {
  readonly takesText: boolean;
  readonly #meanings = new Map<string, Meaning>();
  readonly #defaults = new Map<string, unknown>();

  constructor(
    readonly name: string,
    readonly prototype: Node,
    readonly make: (properties: Props) => Node,
    readonly fixed: readonly string[] = [],
  ) {
    this.takesText = 'markup' in prototype;
  }

  meaningOf(key: string): Meaning {
    return this.#meanings.get(key) ?? this.#learn(key);
  }

  /** The children as a label's text, if they are that. */
  textOf({ children }: Props): string | undefined {
    if (!this.takesText) return undefined;
    const parts: unknown[] = Array.isArray(children) ? children : [children];
    if (!parts.some(isText) || !parts.every(isTextOrNothing)) return undefined;
    return parts.filter(isText).join('');
  }

  /** The props that are for the constructor. */
  propertiesIn(props: Props): Props {
    const properties: Props = {};
    for (const key in props) {
      const { role } = this.meaningOf(key);
      if (role === 'property' || role === 'fixed') properties[key] = props[key];
    }
    return properties;
  }

  /** It is read from a node made for the purpose, so that a subclass's own defaults count. */
  defaultOf(key: string, props: Props): unknown {
    if (this.#defaults.has(key)) return this.#defaults.get(key);
    let fresh: Node;
    let isOfClass = true;
    try {
      fresh = this.make({});
    } catch {
      fresh = this.make(this.propertiesIn(props));
      isOfClass = false;
    }
    const value = readDefault(fresh as Node & Props, key);
    fresh.destroy();
    if (isOfClass) this.#defaults.set(key, value);
    return value;
  }

  /** Names the element in a node's complaint, and adds the remedies that only React has. */
  explain(cause: unknown, props: Props): unknown {
    if (!(cause instanceof QuadrilleError)) return cause;
    const tag = `<${this.name}>`;
    let message = `${tag}: ${cause.message}`;
    for (const key in props) {
      if (this.meaningOf(key).role !== 'property' || !cause.message.includes(key)) continue;
      if (looksLikeHandler(key)) {
        message = `${tag} has no event for ${key}. It has ${eventsOf(this.prototype).map(propOfEvent).join(', ')}.`;
      } else if (isValidElement(props[key])) {
        message = `${tag} takes no element as ${key}. Make it a child, with attach="${key}".`;
      }
    }
    return new QuadrilleError(cause.code, message, { cause });
  }

  #learn(key: string): Meaning {
    const { prototype } = this;
    const event = eventOfProp(prototype, key);
    let role: Meaning['role'] = event ? 'event' : 'property';
    if (key === 'children' || key === 'ref' || key === 'attach') role = 'react';
    else if (key === 'draw' && 'beginPath' in prototype) role = 'draw';
    else if (this.fixed.includes(key)) role = 'fixed';
    const setter = findSetter(prototype, key);
    const meaning = { role, event, setter, related: setter && findRelated(prototype, key) };
    this.#meanings.set(key, meaning);
    return meaning;
  }
}
