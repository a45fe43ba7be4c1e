import { invalid } from '../../core/checks.js';
import { Svg as SvgClass, type SvgProperties } from '../../kinds/svg/svg.js';
import { defineMadeElement } from '../define-element.js';
import type { NodeElement } from '../element-types.js';

/** The props of `<Svg>`, besides those of every element. */
export interface SvgProps extends SvgProperties {
  /** What `useAsset` or `loadSvg` gave. The element shows a clone of it. */
  source: SvgClass;
}

function makeSvg({ source, ...properties }: SvgProps): SvgClass {
  if (!(source instanceof SvgClass))
    throw invalid('source', "an Svg, as from useAsset('a.svg')", source);
  return source.clone(properties);
}

/** A drawing from an SVG file. A new `source` mounts it afresh. */
export const Svg: NodeElement<SvgClass, SvgProps> = /* @__PURE__ */ defineMadeElement(
  'Svg',
  SvgClass,
  makeSvg,
  ['source'],
);
export type Svg = SvgClass;
