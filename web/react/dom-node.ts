import { FiberProvider, useContextBridge } from 'its-fine';
import {
  createElement,
  type ReactNode,
  useEffect,
  useId,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { createPortal } from 'react-dom';
import { DomNode as DomNodeClass, type DomNodeProperties } from '../host/dom/dom-node.js';
import { defineElement } from './define-element.js';
import type { ElementProps } from './element-types.js';
import { useRoot } from './hooks.js';
import { reconciler } from './host.js';

/** The props of `<DomNode>`. Its children are HTML, and go in `element` if there is one. */
export type DomNodeProps = ElementProps<DomNodeClass, DomNodeProperties> & {
  /** Gives the focus to the first control in it, once that is shown. */
  autoFocus?: boolean | undefined;
};

interface ContentProps {
  children?: ReactNode;
}

const Place = /* @__PURE__ */ defineElement(DomNodeClass, { name: 'DomNode' });

// After a change, react-dom gives a controlled field its `value` back, which would move the caret.
// The scene's update must have reached the field by then.
const WRAPPER = { style: { display: 'contents' }, onChange: () => void reconciler.flushSyncWork() };

/** It runs in the page's tree. */
function Content({ onMount, children }: ContentProps & { onMount: () => void }): ReactNode {
  useLayoutEffect(onMount, []);
  return children === undefined ? null : createElement('div', WRAPPER, children);
}

/** Hands its children to the page's tree, under the contexts of the scene's. */
function Html(props: ContentProps & { element: Element; onMount: () => void }): null {
  const { element, ...content } = props;
  const { portals } = useRoot('<DomNode>');
  const Contexts = useContextBridge();
  const key = useId();
  useLayoutEffect(() => {
    const tree = createElement(Contexts, null, createElement(Content, content));
    portals.set(key, createPortal(tree, element, key));
  });
  useEffect(() => () => portals.set(key, null), [portals, key]);
  return null;
}

/**
 * HTML that follows a place in the scene.
 *
 * @example
 * <DomNode x={40} y={40} autoFocus><input /></DomNode>
 */
export function DomNode({ children, autoFocus, ref, ...props }: DomNodeProps): ReactNode {
  const node = useRef<DomNodeClass>(null);
  const [own] = useState(() => document.createElement('div'));
  const element = props.element ?? own;
  const onMount = (): void => void (autoFocus && node.current?.focus());
  useImperativeHandle(ref, () => node.current!, []);
  const html = createElement(Html, { element, onMount }, children);
  return createElement(
    Place,
    { ...props, element, ref: node },
    createElement(FiberProvider, null, html),
  );
}
export type DomNode = DomNodeClass;
