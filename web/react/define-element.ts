// An element is a string, as 'div' is, so it costs React one fiber and no call. Only those with
// fixed props have a component around that.
import { createElement, type ReactNode, useState } from 'react';
import { checkOptions, checkText, invalid, isList } from '../core/checks.js';
import { QuadrilleError } from '../core/errors.js';
import { Node } from '../core/scene/node.js';
import { ElementClass } from './element-class.js';
import type { ElementOf, NodeClass, PropertiesOf } from './element-types.js';
import { isSame, type Props } from './values.js';

/** The options of `defineElement`. */
export interface ElementOptions<Properties> {
  /** For error messages and React's tools. By default the class's, which a minifier may change. */
  name?: string;
  /** Props that only the constructor takes. When one changes, the element is mounted afresh. */
  fixed?: readonly (keyof Properties & string)[];
}

const classes = new Map<string, ElementClass>();

/** @internal */
export function classOf(type: string): ElementClass {
  const found = classes.get(type);
  if (found) return found;
  throw new QuadrilleError(
    'INVALID_VALUE',
    `<${type}> cannot be in a <Stage>. Use an element from quadrille/react, such as <Sprite>. ` +
      'HTML goes beside the stage, or in a <DomNode>.',
  );
}

function remadeOnChange({ name, fixed }: ElementClass, type: string): unknown {
  function Remade(props: Props): ReactNode {
    const values = fixed.map((key) => props[key]);
    const [made, setMade] = useState({ values, key: 0 });
    if (!isSame(made.values, values)) setMade({ values, key: made.key + 1 });
    return createElement(type, { ...props, key: made.key });
  }
  return Object.assign(Remade, { displayName: name });
}

/** @internal For nodes that `make` gives in another way than by their constructor. */
export function defineMadeElement<Element>(
  name: string,
  { prototype }: { prototype: Node },
  make: (properties: never) => Node,
  fixed?: readonly string[],
): Element {
  const kind = new ElementClass(name, prototype, make as (properties: Props) => Node, fixed);
  // No tag has a space, so react-dom refuses one that has strayed, and shows these words.
  let type = `${name} (an element for a Stage, not HTML or a class)`;
  if (classes.has(type)) type += ` ${classes.size}`;
  classes.set(type, kind);
  return (kind.fixed.length > 0 ? remadeOnChange(kind, type) : type) as Element;
}

/**
 * Makes an element for a class of your own. Its props are what the constructor takes, and one that
 * changes is assigned to the node. Call it once for a class, outside any component.
 *
 * @example
 * const HealthBar = defineElement(HealthBarNode);
 */
export function defineElement<Class extends NodeClass>(
  nodeClass: Class,
  options?: ElementOptions<PropertiesOf<Class>>,
): ElementOf<Class> {
  const prototype: unknown = (nodeClass as NodeClass | undefined)?.prototype;
  if (prototype !== Node.prototype && !(prototype instanceof Node)) {
    throw invalid('The class', "Node or a subclass of it, from 'quadrille'", nodeClass);
  }
  const { name = nodeClass.name, fixed = [] } = checkOptions(options, 'defineElement()', [
    'name',
    'fixed',
  ]);
  checkText(name, 'name');
  if (!isList(fixed)) throw invalid('fixed', 'an array of names', fixed);
  const names = fixed.map((key) => checkText(key, 'Each of fixed'));
  return defineMadeElement(name, nodeClass, (properties) => new nodeClass(properties), names);
}
