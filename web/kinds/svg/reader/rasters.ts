// Hands an element to the browser: finds where it can paint, and cuts out its markup.
import type { Context } from './context.js';
import type { Group, Raster } from './drawing.js';
import { cutOut } from './fragment.js';
import { type Box, hasArea, IDENTITY, intersection } from './geometry.js';
import { group } from './groups.js';
import { regionOf } from './masks.js';
import { findUrl, linkOf, SVG_NAMESPACE } from './references.js';
import { isSet } from './style.js';

/** `outline` is the element as read for that purpose. */
export function rasterise(
  element: Element,
  outline: Group,
  parent: Context,
  context: Context,
  use?: Element,
): Group {
  const { source, viewport } = context;
  const { filter } = context.style.own;
  const definition = /^url\([^)]*\)$/.test(filter ?? '') ? findUrl(filter, source.ids) : undefined;
  let bound: Box | null = null;
  if (definition && !linkOf(definition) && element.localName !== 'svg')
    bound = regionOf(definition, outline.box, context);
  else if (!isSet(filter) && outline.box && element.localName !== 'foreignObject')
    bound = outline.reach;
  const reach = intersection(bound ?? context.visible, context.visible);
  if (!hasArea(reach)) return { ...group([]), box: outline.box };
  const markup = cutOut(element, parent, (copy) => adjustCopy(copy, element, context, use));
  source.budget.addRaster(markup.length);
  const raster: Raster = {
    type: 'raster',
    matrix: IDENTITY,
    box: outline.box,
    reach,
    markup,
    viewport,
    scale: markup.includes('non-scaling-stroke') ? context.scale : undefined,
    isLoose: !bound,
    outline: outline.children,
  };
  source.rasters.push(raster);
  return group([raster]);
}

/** Gives the browser's copy of an element the place and size that it has here. */
function adjustCopy(copy: Element, element: Element, context: Context, use?: Element): Element {
  if (element.localName === 'use') for (const name of ['x', 'y']) copy.removeAttribute(name);
  if (!element.parentElement) {
    for (const name of ['x', 'y']) copy.removeAttribute(name);
    for (const name of ['width', 'height'] as const)
      copy.setAttribute(name, String(context.viewport[name]));
  }
  if (!use || !/^(svg|symbol)$/.test(element.localName)) return copy;
  const nested = copy.ownerDocument.createElementNS(SVG_NAMESPACE, 'svg');
  for (const attribute of [...copy.attributes])
    nested.setAttributeNode(copy.removeAttributeNode(attribute));
  for (const name of ['width', 'height'])
    if (use.hasAttribute(name)) nested.setAttribute(name, use.getAttribute(name)!);
  nested.append(...copy.childNodes);
  return nested;
}
