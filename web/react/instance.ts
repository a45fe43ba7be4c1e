// What React holds for one element: its node, and the props that the node has been given.
import { checkFunction, show } from '../core/checks.js';
import { QuadrilleError } from '../core/errors.js';
import type { NodeEvent } from '../core/input/node-event.js';
import { listen } from '../core/scene/node-events.js';
import type { Node } from '../core/scene/node.js';
import type { ElementClass, Meaning } from './element-class.js';
import { beforeHandler } from './fresh-state.js';
import type { Related } from './related-props.js';
import type { Props } from './values.js';

type Shape = Node & { clear(): void };

function withText(kind: ElementClass, props: Props): Props {
  const text = kind.textOf(props);
  return text === undefined ? props : { ...props, text };
}

export class Instance {
  /** These five are its place among the elements, which instance-tree.ts keeps. */
  parent: Instance | null = null;
  previous: Instance | null = null;
  next: Instance | null = null;
  first: Instance | null = null;
  last: Instance | null = null;
  /** While React hides it, the `visible` that it is to have again. */
  private wasVisible: boolean | null = null;
  /** For each event prop, what stops its listener. */
  private listeners: Map<string, () => void> | null = null;

  constructor(
    readonly kind: ElementClass,
    readonly node: Node,
    public props: Props,
  ) {}

  /** Makes the node too. */
  static create(kind: ElementClass, given: Props): Instance {
    const props = withText(kind, given);
    let isPlain = true;
    for (const key in props) isPlain &&= kind.meaningOf(key).role === 'property';
    let node: Node | undefined;
    try {
      node = kind.make(isPlain ? props : kind.propertiesIn(props));
      const instance = new Instance(kind, node, props);
      if (!isPlain) instance.setExtras();
      return instance;
    } catch (error) {
      node?.destroy();
      throw kind.explain(error, props);
    }
  }

  /** Sets only what differs from the last props, so a value that was set through a ref stays. */
  update(given: Props): void {
    const before = this.props;
    const isHidden = this.wasVisible !== null;
    this.props = withText(this.kind, given);
    if (isHidden) this.unhide();
    try {
      if (!this.node.destroyed) this.setChanges(before, this.props);
    } catch (error) {
      throw this.kind.explain(error, given);
    } finally {
      if (isHidden) this.hide();
    }
  }

  hide(): void {
    if (this.node.destroyed) return;
    this.wasVisible ??= this.node.visible;
    this.node.visible = false;
  }

  unhide(): void {
    if (this.wasVisible !== null && !this.node.destroyed) this.node.visible = this.wasVisible;
    this.wasVisible = null;
  }

  /** Those that the constructor does not take. */
  private setExtras(): void {
    for (const key in this.props) {
      const { role, event } = this.kind.meaningOf(key);
      if (role === 'event') this.setHandler(key, event!);
      else if (role === 'draw') this.draw();
    }
  }

  private setChanges(before: Props, after: Props): void {
    const { kind } = this;
    let pending: Set<Related> | undefined;
    for (const key in before) {
      if (after[key] !== undefined || before[key] === undefined) continue;
      const meaning = kind.meaningOf(key);
      if (meaning.related) (pending ??= new Set()).add(meaning.related);
      else this.set(key, meaning, undefined);
    }
    for (const key in after) {
      const value = after[key];
      if (value === before[key] || value === undefined) continue;
      const meaning = kind.meaningOf(key);
      if (meaning.related) (pending ??= new Set()).add(meaning.related);
      else this.set(key, meaning, value);
    }
    if (pending) this.setRelated(pending, before, after);
  }

  private setRelated(pending: Set<Related>, before: Props, after: Props): void {
    const node = this.node as Node & Props;
    const defaultOf = (key: string): unknown => this.kind.defaultOf(key, after);
    for (const each of pending) each.apply({ node, before, after, defaultOf }, each.keys);
  }

  private set(key: string, { role, event, setter }: Meaning, given: unknown): void {
    if (role === 'property') {
      if (!setter) this.checkField(key);
      const value = given === undefined ? this.kind.defaultOf(key, this.props) : given;
      if (setter) setter.call(this.node, value);
      else (this.node as Node & Props)[key] = value;
    } else if (role === 'event') {
      this.setHandler(key, event!);
    } else if (role === 'draw') {
      (this.node as Shape).clear();
      this.draw();
    }
  }

  /** A subclass's field is a property too, and so is the `draw` of a CustomNode. */
  private checkField(key: string): void {
    const { node } = this;
    if (Object.getOwnPropertyDescriptor(node, key)?.writable) return;
    if (key === 'draw' && key in node) return;
    // The constructor knows which names are wrong, and what to use instead.
    this.kind.make(this.kind.propertiesIn(this.props)).destroy();
    throw new QuadrilleError(
      'INVALID_VALUE',
      `${show(key)} has changed, but only the constructor takes it. Give the class a setter, ` +
        `or have the node made again: defineElement(${this.kind.name}, { fixed: ['${key}'] }).`,
    );
  }

  /** One listener serves for as long as there is a handler, however often that changes. */
  private setHandler(key: string, type: string): void {
    const handler = this.props[key];
    if (handler === undefined || handler === null) {
      this.listeners?.get(key)?.();
      this.listeners?.delete(key);
      return;
    }
    checkFunction(handler, key);
    if (this.listeners?.has(key)) return;
    const call = (event: NodeEvent): void => {
      beforeHandler(event);
      if (!this.node.destroyed) (this.props[key] as typeof call | undefined)?.(event);
    };
    (this.listeners ??= new Map()).set(key, listen(this.node, type, call, undefined));
  }

  private draw(): void {
    const draw = this.props.draw as ((shape: Node) => void) | undefined;
    if (draw !== undefined) checkFunction(draw, 'draw')(this.node);
  }
}
