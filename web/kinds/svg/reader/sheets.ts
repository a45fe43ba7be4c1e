// The cascade of style sheets and `style` attributes. The browser parses the CSS and matches its
// selectors, in sheets that no document adopts.
import type { Budget } from './limits.js';
import { withDescendants } from './references.js';

export type Declaration = readonly [name: string, value: string, isImportant: boolean];

interface Match {
  selector: string;
  specificity: number;
  declarations: Declaration[];
}

function rulesOf(css: string): CSSRuleList {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet.cssRules;
}

function declarationsOf(style: CSSStyleDeclaration): Declaration[] {
  return Array.from(style, (name) => [
    name,
    style.getPropertyValue(name).trim(),
    style.getPropertyPriority(name) !== '',
  ]);
}

/** An SVG's own parser takes a length with no unit, and that of a sheet does not. */
const withUnits = (css: string): string =>
  css.replace(
    /((?:font-size|letter-spacing|word-spacing)\s*:\s*-?[\d.]+)(?=\s*(?:[;}!]|$))/g,
    '$1px',
  );

function splitSelectors(list: string): string[] {
  const selectors = [''];
  let depth = 0;
  for (const [token] of list.matchAll(/\\.|"(?:\\.|[^"\\])*"|./gs)) {
    depth += Number(token === '(') - Number(token === ')');
    if (token === ',' && depth === 0) selectors.push('');
    else selectors[selectors.length - 1] += token;
  }
  return selectors;
}

/** A sheet that an HTML page parses gives names such as `linearGradient` back in lower case. */
function restoreCapitals(selector: string, names: ReadonlyMap<string, string>): string {
  return selector.replace(
    /"(?:\\.|[^"\\])*"|[#.:]?(?:[\w-]|\\.)+/g,
    (token) => names.get(token) ?? token,
  );
}

const namesWithCapitals = (css: string): Map<string, string> =>
  new Map(
    css.match(/(?<![\w#.-])[a-z]+[A-Z][a-zA-Z]*/g)?.map((name) => [name.toLowerCase(), name]),
  );

/** No API gives this. A list inside `:is()` or `:not()` counts as its sum, and not as its largest. */
function specificityOf(selector: string): number {
  const plain = selector.replace(/\\./g, '_').replace(/\[[^\]]*\]/g, '._');
  const parts = plain.replace(/:where\([^)]*\)|:(is|not|has)\b|\((?<=:nth[\w-]+\()[^)]*\)/g, ' ');
  let sum = 0;
  for (const [, mark] of parts.matchAll(/([#.:]?)[^\s#.:>+~*(),|]+/g))
    sum += mark === '#' ? 1e6 : mark ? 1e3 : 1;
  return sum;
}

export class Sheets {
  /** Its `@font-face` rules, which only the browser's own drawing can use. */
  readonly fontFaces: { family: string; css: string }[] = [];

  readonly #matched = new Map<Element, Match[]>();
  /** By the element that a <use> names. */
  readonly #matchedInCopies = new Map<Element, Map<Element, Match[] | undefined>>();
  readonly #inline = new Map<string, Declaration[]>();
  #scratch: CSSStyleDeclaration | undefined;

  constructor(root: Element, budget: Budget) {
    const matches: Match[] = [];
    for (const element of root.querySelectorAll('style')) {
      if (!matchMedia(element.getAttribute('media') ?? 'all').matches) continue;
      const css = withUnits(element.textContent);
      this.#gather(rulesOf(css), namesWithCapitals(css), matches);
    }
    for (const match of matches.sort((a, b) => a.specificity - b.specificity)) {
      const elements = select(root.ownerDocument, match.selector);
      budget.addMatches(elements.length * match.declarations.length);
      for (const element of elements) {
        if (!this.#matched.has(element)) this.#matched.set(element, []);
        this.#matched.get(element)!.push(match);
      }
    }
  }

  /**
   * With the weakest first. All of them outrank presentation attributes. `used` is the element that
   * a <use> names, if this one is in its copy.
   */
  declarationsFor(element: Element, used?: Element): readonly Declaration[] {
    const text = element.getAttribute('style');
    let matched = this.#matched.get(element);
    if (!text && !matched) return [];
    if (matched && used) matched = this.#matchCopy(used).get(element) ?? matched;
    const all = matched?.flatMap(({ declarations }) => declarations) ?? [];
    return all.concat(text ? this.#parse(text) : []).sort((a, b) => Number(a[2]) - Number(b[2]));
  }

  /** A copy is a tree of its own, so no selector matches it by what is around the original. */
  #matchCopy(used: Element): Map<Element, Match[] | undefined> {
    if (!this.#matchedInCopies.has(used)) {
      const copies = withDescendants(used.cloneNode(true) as Element);
      const entries = withDescendants(used).map((element, i) => {
        const kept = this.#matched
          .get(element)
          ?.filter(({ selector }) => copies[i]!.matches(selector));
        return [element, kept] as const;
      });
      this.#matchedInCopies.set(used, new Map(entries));
    }
    return this.#matchedInCopies.get(used)!;
  }

  #parse(text: string): Declaration[] {
    if (!this.#inline.has(text)) {
      this.#scratch ??= (rulesOf('a {}')[0] as CSSStyleRule).style;
      this.#scratch.cssText = withUnits(text);
      this.#inline.set(text, declarationsOf(this.#scratch));
    }
    return this.#inline.get(text)!;
  }

  #gather(rules: CSSRuleList, names: ReadonlyMap<string, string>, matches: Match[]): void {
    for (const rule of rules) {
      if (rule instanceof CSSStyleRule) {
        const declarations = declarationsOf(rule.style);
        for (const selector of splitSelectors(restoreCapitals(rule.selectorText, names)))
          matches.push({ selector, specificity: specificityOf(selector), declarations });
      } else if (rule instanceof CSSFontFaceRule) {
        const family = rule.style.getPropertyValue('font-family').replace(/["']/g, '');
        this.fontFaces.push({ family: family.toLowerCase(), css: rule.cssText });
      } else if (rule instanceof CSSGroupingRule && applies(rule)) {
        this.#gather(rule.cssRules, names, matches);
      }
    }
  }
}

function applies(rule: CSSGroupingRule): boolean {
  if (rule instanceof CSSMediaRule) return matchMedia(rule.media.mediaText).matches;
  if (rule instanceof CSSSupportsRule) return CSS.supports(rule.conditionText);
  return rule instanceof CSSLayerBlockRule;
}

function select(document: Document, selector: string): Element[] {
  try {
    return [...document.querySelectorAll(selector)];
  } catch {
    // A sheet takes a namespace prefix, and a query does not.
    return [];
  }
}
