// The meeting of two React trees: the page's, which has the stage, and the scene's, which is in it.
import { FiberProvider, traverseFiber, useContextBridge, useFiber } from 'its-fine';
import {
  createElement,
  type CSSProperties,
  type ReactNode,
  type Ref,
  StrictMode,
  Suspense,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Renderer } from '../core/renderer/renderer.js';
import { Node } from '../core/scene/node.js';
import type { EventProps } from './element-types.js';
import { eventOfProp } from './event-props.js';
import { RootContext } from './hooks.js';
import { HtmlOutlet } from './html-portals.js';
import type { Root } from './root.js';
import { type StageOptions, useNewRoot } from './use-new-root.js';
import type { Props } from './values.js';

/** The props of `<Stage>`. Its event props, such as `onPointerDown`, listen to `renderer.scene`. */
export interface StageProps extends StageOptions, EventProps {
  /** The scene. It is mounted once the renderer has started. */
  children?: ReactNode;
  /** HTML that covers the stage while the renderer starts, and while its children are suspended. */
  fallback?: ReactNode;
  /** Receives the renderer once it has started. */
  ref?: Ref<Renderer | null> | undefined;
  /** Of the `<div>` that the canvas fills. */
  id?: string | undefined;
  /** Of that `<div>`. Without one, it has `position: relative` and `height: 100%`. */
  className?: string | undefined;
  /** Of that `<div>`. */
  style?: CSSProperties | undefined;
}

interface SceneProps {
  root: Root;
  handlers: Props;
  setWaiting: (isWaiting: boolean) => void;
  children?: ReactNode;
}

const FILLING: CSSProperties = { position: 'relative', height: '100%' };
const COVERING: CSSProperties = { position: 'absolute', inset: 0, zIndex: 1 };

function Waiting({ setWaiting }: Pick<SceneProps, 'setWaiting'>): null {
  useLayoutEffect(() => {
    setWaiting(true);
    return () => setWaiting(false);
  }, [setWaiting]);
  return null;
}

/** Renders the children in the scene's tree, under the contexts of the page's. */
function Scene({ root, handlers, setWaiting, children }: SceneProps): ReactNode {
  const Contexts = useContextBridge();
  const isStrict = !!traverseFiber(useFiber(), true, ({ type }) => type === StrictMode);
  useLayoutEffect(() => {
    const fallback = createElement(Waiting, { setWaiting });
    const scene = createElement(Suspense, { fallback }, children);
    const provided = createElement(RootContext, { value: root }, scene);
    root.render(createElement(Contexts, null, provided), handlers, isStrict);
  });
  return createElement(HtmlOutlet, { portals: root.portals });
}

/**
 * A canvas and its renderer. Its children are the scene, and see the contexts around it.
 *
 * @example
 * <Stage background="#123"><Label x={20} y={20}>Hello</Label></Stage>
 */
export function Stage(props: StageProps): ReactNode {
  const { children, fallback, ref, id, className, style, ...rest } = props;
  const handlers: Props = {};
  const options: Props = {};
  for (const [key, value] of Object.entries(rest)) {
    (eventOfProp(Node.prototype, key) ? handlers : options)[key] = value;
  }
  const parent = useRef<HTMLDivElement>(null);
  const root = useNewRoot(parent, options);
  const [isWaiting, setWaiting] = useState(false);
  useImperativeHandle(root ? ref : undefined, () => root!.renderer, [root]);

  // Until there is a canvas, as on a server, nothing else would keep its place in the page.
  const room = root ? null : { minHeight: rest.height };
  const scene = root && createElement(Scene, { root, handlers, setWaiting }, children);
  return createElement(
    'div',
    { ref: parent, id, className, style: { ...(!className && FILLING), ...room, ...style } },
    fallback && (!root || isWaiting) ? createElement('div', { style: COVERING }, fallback) : null,
    scene && createElement(FiberProvider, null, scene),
  );
}
