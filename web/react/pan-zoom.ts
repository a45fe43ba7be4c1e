import { type Ref, useImperativeHandle, useLayoutEffect, useRef } from 'react';
import { PanZoom as PanZoomClass, type PanZoomOptions } from '../host/input/pan-zoom.js';
import { useLatest, useRoot } from './hooks.js';
import { given, isSame, type Props } from './values.js';

/** The props of `<PanZoom>`. */
export interface PanZoomProps extends PanZoomOptions {
  /** Called each time that it has moved the camera. */
  onChange?: (() => void) | undefined;
  /** Receives the `PanZoom`. It is a new one when an option comes or goes, or for another `camera`. */
  ref?: Ref<PanZoomClass> | undefined;
}

/**
 * Pans and zooms the camera by mouse, trackpad and fingers, for as long as it is mounted.
 *
 * @example
 * <PanZoom minZoom={0.25} maxZoom={8} />
 */
export function PanZoom({ onChange, ref, ...rest }: PanZoomProps): null {
  const { renderer } = useRoot('<PanZoom>');
  const options = given(rest);
  const latest = useLatest(onChange);
  const made = useRef<{ panZoom: PanZoomClass; options: Props }>(null);
  const fixed = [renderer, rest.camera, Object.keys(options).join()];

  useLayoutEffect(() => {
    const panZoom = new PanZoomClass(renderer, options);
    panZoom.on('change', () => latest.current?.());
    made.current = { panZoom, options };
    return () => panZoom.destroy();
  }, fixed);

  useLayoutEffect(() => {
    const { panZoom, options: before } = made.current!;
    for (const [key, value] of Object.entries(options)) {
      if (!isSame(value, before[key])) Reflect.set(panZoom, key, value);
    }
    made.current = { panZoom, options };
  });

  useImperativeHandle(ref, () => made.current!.panZoom, fixed);
  return null;
}
export type PanZoom = PanZoomClass;
