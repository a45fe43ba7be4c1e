// Cuts one element out of a file as markup that stands alone, for the browser to draw. It has the
// element's inherited style, all that the element names, and no script, animation or sheet.
import { type Context, type Source, styleInPlace } from './context.js';
import { findLinked, findUrl, linkOf, SVG_NAMESPACE } from './references.js';
import { isSet, type Style } from './style.js';

const LEFT_OUT = /^(script|style|set|animate.*|metadata|iframe|object|embed|link|meta)$/;

// The nodes that are made for the element apply these.
const APPLIED_OUTSIDE =
  'transform:none;translate:none;rotate:none;scale:none;opacity:1;mix-blend-mode:normal';

// Where a program has set no colour, or the file's paint is `none`, one of these variables is unset.
// That makes the declaration invalid, and the paint is inherited.
const inheritPaint = (role: string): string =>
  `${role}:var(--quadrille-has-${role}) var(--quadrille-${role});`;

/** Lets a program's colour take the place of the file's. See nodes/raster-view.ts. */
function declare(name: string, value: string): string {
  const replaceable = `${name}:var(--quadrille-${name},${value});`;
  if (name === 'color') return replaceable;
  if (name !== 'fill' && name !== 'stroke') return `${name}:${value};`;
  if (value === 'inherit') return inheritPaint(name);
  if (value === 'none') return `${name}:none;--quadrille-has-${name}:initial;`;
  return `${replaceable}--quadrille-has-${name}: ;`;
}

/** The declarations of an element's attributes, and what else its recolouring needs. */
function declarePaints(element: Element): string[] {
  const declarations = ['fill', 'stroke', 'color'].map((name) => {
    const value = element.getAttribute(name);
    if (value) return declare(name, value);
    return element.id && name !== 'color' ? inheritPaint(name) : '';
  });
  if (/^(mask|pattern)$/.test(element.localName))
    declarations.push('--quadrille-fill:initial;--quadrille-stroke:initial;');
  return declarations;
}

const declareAll = ({ inherited }: Style): string =>
  Object.entries({ ...inherited, fill: inherited.fill ?? 'black' })
    .map(([name, value]) => (value === undefined ? '' : declare(name, value)))
    .join('');

class Copier {
  /** The elements that the copies name. It grows while it is gone through. */
  readonly named = new Set<Element>();
  /** Those of them that a <use> names. */
  readonly used = new Set<Element>();
  readonly copied = new Set<Element>();

  constructor(readonly source: Source) {}

  wrap(content: Element, style: Style): Element {
    const wrapper = content.ownerDocument.createElementNS(SVG_NAMESPACE, 'g');
    wrapper.setAttribute('style', declareAll(style));
    wrapper.append(content);
    this.#follow(wrapper);
    return wrapper;
  }

  /** `used` is the element that a <use> names, if this one is in its copy. */
  copy(element: Element, used?: Element): Element {
    const { ids, sheets, budget, outsideFiles } = this.source;
    budget.addElement();
    this.copied.add(element);
    const copy = element.cloneNode() as Element;
    for (const name of copy.getAttributeNames()) if (/^on/i.test(name)) copy.removeAttribute(name);
    const declared = sheets
      .declarationsFor(element, used)
      .map(([name, value]) => (value ? declare(name, value) : ''));
    copy.setAttribute('style', [...declarePaints(element), ...declared].join(''));
    this.#follow(copy);
    const [link, target] = [linkOf(element), findLinked(element, ids)];
    if (target) this.named.add(target);
    if (target && element.localName === 'use') this.used.add(target);
    if (/^(?!#|data:)./i.test(link) && element.localName !== 'a') {
      outsideFiles.add(link);
      copy.setAttribute('href', '');
    }
    for (const child of element.childNodes) {
      if (child instanceof Text) copy.append(child.data);
      else if (child instanceof Element && !LEFT_OUT.test(child.localName))
        copy.append(this.copy(child, used));
    }
    return copy;
  }

  #follow(element: Element): void {
    for (const { value } of element.attributes) {
      for (const [url] of value.matchAll(/url\([^)]{0,1000}\)/g)) {
        const target = findUrl(url, this.source.ids);
        if (target) this.named.add(target);
      }
    }
  }
}

/** The root's filter is in the file's pixels and covers its whole box. A nested <svg>'s does neither. */
function liftFilter(root: Element, wrapper: Element, { own }: Style): void {
  if (!isSet(own.filter)) return;
  root.setAttribute('style', `${root.getAttribute('style')};filter:none`);
  wrapper.setAttribute('style', `${wrapper.getAttribute('style')}filter:${own.filter}`);
}

/** Chromium skips a group that has no box, even if a filter in it draws from nothing. */
function addBox(wrapper: Element): void {
  const box = wrapper.ownerDocument.createElementNS(SVG_NAMESPACE, 'rect');
  for (const name of ['width', 'height']) box.setAttribute(name, '100%');
  box.setAttribute('style', 'fill:none;stroke:none');
  wrapper.append(box);
}

/** `parent` is the context around the element, which for a copy is that of its <use>. */
export function cutOut(
  element: Element,
  parent: Context,
  adjust: (copy: Element) => Element,
): string {
  const { source } = parent;
  const copier = new Copier(source);
  const copy = adjust(copier.copy(element, parent.used));
  const style = `${copy.getAttribute('style')};${APPLIED_OUTSIDE};display:inline`;
  copy.setAttribute('style', style);
  copy.removeAttribute('transform');
  const content = copier.wrap(copy, parent.style);
  addBox(content);
  if (!element.parentElement) liftFilter(copy, content, styleInPlace(element, source));

  const definitions = element.ownerDocument.createElementNS(SVG_NAMESPACE, 'defs');
  for (const target of copier.named) {
    if (copier.copied.has(target) || LEFT_OUT.test(target.localName)) continue;
    const definition = copier.copy(target, copier.used.has(target) ? target : undefined);
    definitions.append(copier.wrap(definition, styleInPlace(target.parentElement, source)));
  }
  const hasText = [content, definitions].some((each) => each.querySelector('text, foreignObject'));
  const fonts = element.ownerDocument.createElementNS(SVG_NAMESPACE, 'style');
  if (hasText) fonts.textContent = source.sheets.fontFaces.map(({ css }) => css).join('\n');
  const serializer = new XMLSerializer();
  return [fonts, content, definitions].map((each) => serializer.serializeToString(each)).join('');
}
