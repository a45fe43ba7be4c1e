// The props of an element, worked out from its class.
import type { ReactNode, Ref } from 'react';
import type { Node } from '../core/scene/node.js';

/** A class of node whose constructor takes one object of properties, or nothing. */
export type NodeClass = new (properties: never) => Node;

type FirstWord = 'content' | 'context' | 'key' | 'lost' | 'pointer';

type Words<Type extends string, Word extends string = FirstWord> = Type extends 'dblclick'
  ? 'DoubleClick'
  : Type extends `${FirstWord}${string}`
    ? Word extends unknown
      ? Type extends `${Word}${infer Rest}`
        ? `${Capitalize<Word>}${Words<Rest>}`
        : never
      : never
    : Capitalize<Type>;

type Handlers<Type, Listener> = {
  [Each in Type & string as `on${Words<Each>}`]?: Listener | undefined;
};

// An optional prop may be given as undefined, even under `exactOptionalPropertyTypes`.
type Loose<T> = { [Key in keyof T]: object extends Pick<T, Key> ? T[Key] | undefined : T[Key] };

/** A prop for each event that a node's `on` takes: `onPointerDown` for `'pointerdown'`. */
export type EventProps<T extends Node = Node> = T['on'] extends {
  (type: infer A, listener: infer OfA, options?: never): unknown;
  (type: infer B, listener: infer OfB, options?: never): unknown;
  (type: infer C, listener: infer OfC, options?: never): unknown;
}
  ? Handlers<A, OfA> & Handlers<B, OfB> & Handlers<C, OfC>
  : never;

/** What every element takes, besides its node's properties and events. */
export interface CommonProps<T extends Node = Node> {
  /** Receives the node. */
  ref?: Ref<T> | undefined;
  /** Other elements. A `<Label>` takes text instead, if you like. */
  children?: ReactNode;
  /** Makes the node its parent's `mask` or `stencil`, and not a child. */
  attach?: 'mask' | 'stencil' | undefined;
}

/** What a `<DrawNode>` adds. */
export interface DrawProps<T extends Node> {
  /** Paints the node. It is cleared and painted again whenever this is another function. */
  draw?: ((shape: T) => void) | undefined;
}

/** The props of an element whose node is a `T`, made from `Properties`. */
export type ElementProps<T extends Node, Properties> = Loose<Properties> &
  EventProps<T> &
  CommonProps<T> &
  (T extends { beginPath(): unknown } ? DrawProps<T> : unknown);

/** What JSX takes as a tag. It is not a function that you can call. */
export type NodeElement<T extends Node, Properties> = (
  props: ElementProps<T, Properties>,
) => ReactNode;

/** The object that the class's constructor takes. */
export type PropertiesOf<Class extends NodeClass> =
  ConstructorParameters<Class> extends [] ? unknown : NonNullable<ConstructorParameters<Class>[0]>;

/** The element for a class. */
export type ElementOf<Class extends NodeClass> = NodeElement<
  InstanceType<Class>,
  PropertiesOf<Class>
>;
