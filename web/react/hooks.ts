import {
  createContext,
  useCallback,
  useContext,
  useLayoutEffect,
  useMemo,
  useRef,
  useSyncExternalStore,
} from 'react';
import { checkFunction } from '../core/checks.js';
import { QuadrilleError } from '../core/errors.js';
import type { Renderer } from '../core/renderer/renderer.js';
import type { Root } from './root.js';

/** @internal */
export const RootContext = createContext<Root | null>(null);

/** @internal */
export function useRoot(user: string): Root {
  const root = useContext(RootContext);
  if (root) return root;
  throw new QuadrilleError(
    'NOT_INITIALIZED',
    `${user} was used outside a <Stage>. Move it into a component that is a child of the stage.`,
  );
}

/** @internal The value of the last render that was committed. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useLayoutEffect(() => {
    latest.current = value;
  });
  return latest;
}

/** The renderer of the `<Stage>` that the component is in. */
export function useRenderer(): Renderer {
  return useRoot('useRenderer()').renderer;
}

/**
 * Calls back before each frame with the seconds elapsed, as `renderer.onFrame` does, while the
 * component is mounted and not hidden. It always calls the function of the latest render.
 *
 * @example
 * useFrame((seconds) => (ship.current.rotation += seconds));
 */
export function useFrame(callback: (seconds: number) => void): void {
  const { renderer } = useRoot('useFrame()');
  const latest = useLatest(checkFunction(callback, 'The callback'));
  useLayoutEffect(() => renderer.onFrame((seconds) => latest.current(seconds)), [renderer, latest]);
}

/** What `useStageSize` gives. */
export interface StageSize {
  /** The renderer's, in the scene's units. */
  width: number;
  /** The renderer's, in the scene's units. */
  height: number;
}

/** The renderer's `width` and `height`. The component renders again when they change. */
export function useStageSize(): StageSize {
  const { renderer } = useRoot('useStageSize()');
  const subscribe = useCallback(
    (changed: () => void) => renderer.on('resize', changed),
    [renderer],
  );
  const width = useSyncExternalStore(subscribe, () => renderer.width);
  const height = useSyncExternalStore(subscribe, () => renderer.height);
  return useMemo(() => ({ width, height }), [width, height]);
}
