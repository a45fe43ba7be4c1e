// Children that are drawn somewhere other than under their parent.
import { createElement, type ReactNode, useMemo } from 'react';
import { checkOptions, invalid } from '../core/checks.js';
import { Node } from '../core/scene/node.js';
import { useRoot } from './hooks.js';
import { reconciler } from './host.js';

/** The props of `<Portal>`. */
export interface PortalProps {
  /** The node whose children they become. */
  to: Node;
  /** They keep the context of the place where they are written. */
  children?: ReactNode;
}

/**
 * Puts its children under a node that React did not make, such as a layer of a map.
 *
 * @example
 * <Portal to={map.getLayer('Ground')}><Sprite texture={hero} /></Portal>
 */
export function Portal(props: PortalProps): ReactNode {
  const { to, children } = checkOptions(props, '<Portal>', ['to', 'children']);
  const root = useRoot('<Portal>');
  if (!(to instanceof Node)) throw invalid('The `to` of a <Portal>', 'a Node', to);
  const container = useMemo(() => root.containerFor(to), [root, to]);
  return reconciler.createPortal(children, container, null);
}

/** Puts its children in `renderer.overlay`, over the scene and unmoved by the camera. */
export function Overlay(props: Pick<PortalProps, 'children'>): ReactNode {
  const { children } = checkOptions(props, '<Overlay>', ['children']);
  return createElement(Portal, { to: useRoot('<Overlay>').renderer.overlay }, children);
}
