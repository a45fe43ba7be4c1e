import { createElement, type ReactNode, useImperativeHandle, useLayoutEffect, useRef } from 'react';
import { invalid } from '../core/checks.js';
import type { NodeProperties } from '../core/scene/node-properties.js';
import { Node } from '../core/scene/node.js';
import type { ElementProps } from './element-types.js';
import { Node as Group } from './elements/node.js';

/** The props of `<Existing>`. All but `node` are those of a `<Node>` around it. */
export type ExistingProps = ElementProps<Node, NodeProperties> & {
  /** It is removed when the element unmounts, and never destroyed. */
  node: Node;
};

/**
 * Shows a node that you have made or loaded yourself.
 *
 * @example
 * <Existing node={useAsset('level.tmx')} x={40} />
 */
export function Existing({ node, ref, ...props }: ExistingProps): ReactNode {
  if (!(node instanceof Node)) throw invalid('The `node` of an <Existing>', 'a Node', node);
  const group = useRef<Node>(null);
  useImperativeHandle(ref, () => group.current!, []);
  useLayoutEffect(() => {
    const parent = group.current!;
    parent.addChildAt(node, 0);
    return () => void (node.parent === parent && parent.removeChild(node));
  }, [node]);
  return createElement(Group, { ...props, ref: group });
}
