// The life of a stage's renderer, and its options as they change.
import { type RefObject, useEffect, useLayoutEffect, useState } from 'react';
import { checkOptions } from '../core/checks.js';
import { createRenderer, type RendererOptions } from '../host/canvas/create-renderer.js';
import { useLatest } from './hooks.js';
import { Root } from './root.js';

/**
 * The options of `createRenderer` that a stage takes. A change of `resolution`, `roundPixels`,
 * `antialias` or `batching`, or of whether it has a size, starts a new renderer and a new scene.
 */
export interface StageOptions extends Omit<RendererOptions, 'canvas' | 'parent' | 'signal'> {
  /** Listens to the renderer's `error` event: what a handler or a frame's callback threw. */
  onError?: ((error: Error) => void) | undefined;
}

const LIVE = ['background', 'design', 'width', 'height', 'autoStart', 'onError'];
const FIXED = ['resolution', 'roundPixels', 'antialias', 'batching'] as const;
// The stage has taken these already. They are here for the list in an error.
const OF_THE_DIV = ['id', 'className', 'style', 'fallback', 'onPointerDown and other events'];

function useLiveOptions(root: Root | null, options: StageOptions): void {
  const { background = null, design = null, width, height, autoStart = true, onError } = options;
  const useOption = (apply: (root: Root) => void | (() => void), values: unknown[]): void =>
    useLayoutEffect(
      () => (root && !root.renderer.destroyed ? apply(root) : undefined),
      [root, ...values],
    );
  useOption(({ renderer }) => onError && renderer.on('error', onError), [onError]);
  useOption(({ renderer }) => void (renderer.background = background), [background]);
  useOption(({ renderer }) => void (renderer.design = design), [JSON.stringify(design)]);
  useOption(({ renderer }) => (autoStart ? renderer.start() : renderer.stop()), [autoStart]);
  useOption(
    ({ renderer }) => {
      if (width !== undefined || height !== undefined) renderer.resize(width!, height!);
    },
    [width, height],
  );
}

/** @internal Null until the renderer has started. What goes wrong is thrown from a render. */
export function useNewRoot(parent: RefObject<Element | null>, options: StageOptions): Root | null {
  checkOptions(options, '<Stage>', [...LIVE, ...FIXED, ...OF_THE_DIV]);
  const [root, setRoot] = useState<Root | null>(null);
  const latest = useLatest(options);
  const fixed = JSON.stringify([options.width === undefined, ...FIXED.map((key) => options[key])]);

  useEffect(() => {
    const start = new AbortController();
    const { signal } = start;
    const given: StageOptions = { ...latest.current };
    delete given.onError;
    let started: Root | undefined;
    const fail = (error: unknown): void =>
      setRoot(() => {
        throw error;
      });
    createRenderer({ ...given, parent: parent.current!, signal }).then(
      (renderer) => signal.aborted || setRoot((started = new Root(renderer, fail))),
      (error) => signal.aborted || fail(error),
    );
    return () => {
      setRoot(null);
      if (started) started.close();
      else start.abort();
    };
  }, [fixed, latest, parent]);

  useLiveOptions(root, options);
  return root;
}
