/** The element, and then those that it is laid out in, through slots and shadow roots. */
export function ancestorsOf(element: Element): Element[] {
  const found: Element[] = [];
  for (let each: Element | undefined = element; each;) {
    found.push(each);
    each = each.assignedSlot ?? each.parentElement ?? (each.parentNode as ShadowRoot | null)?.host;
  }
  return found;
}
