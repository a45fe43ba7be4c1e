export { loadSvg } from './load.js';
export { Svg, type SvgProperties } from './svg.js';
export { SvgElement } from './svg-element.js';
