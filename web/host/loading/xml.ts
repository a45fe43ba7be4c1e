// XML as src/formats/tmx.h takes it. This and its library are fetched when the first XML is read.
// DOMParser would not say on which line an element is, and workers lack it.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';

const MAX_DEPTH = 100;

function read<T>(text: string, convert: (root: XmlElement) => T): T {
  try {
    // Blank lines before the declaration are against the rules, and are a common slip.
    const blank = /^\s*(<\?xml[^>]*>)?/.exec(text)![0];
    const clean = blank.replace(/\S/g, ' ') + text.slice(blank.length);
    return convert(parseXml(clean, { includeOffsets: true }).root!);
  } catch (cause) {
    const problem =
      cause instanceof XmlError
        ? `its XML is cut short or not well formed: ${cause.message.split('\n')[0]!.slice(0, 200)}`
        : `it is nested more than ${MAX_DEPTH} levels deep`;
    throw new SyntaxError(problem, { cause });
  }
}

/** Every element, in order. It throws as xmlToJson does. */
export function xmlElements(text: string): XmlElement[] {
  const below = (element: XmlElement): XmlElement[] => [
    element,
    ...element.children.flatMap((child) => (child instanceof XmlElement ? below(child) : [])),
  ];
  return read(text, below);
}

/** Throws a SyntaxError that says what is wrong, and where. */
export function xmlToJson(text: string): string {
  let line = 1;
  let counted = 0;
  const convert = (element: XmlElement, depth: number): object => {
    if (depth > MAX_DEPTH) throw new RangeError();
    for (; counted < element.start; counted++) line += Number(text[counted] === '\n');
    const $line = line;
    const inner = element.children.filter((child) => child instanceof XmlElement);
    const $children = inner.map((child) => convert(child, depth + 1));
    const content = inner.length > 0 ? { $children } : { $text: element.text || undefined };
    return { $line, ...element.attributes, $tag: element.name, ...content };
  };
  return read(text, (root) => JSON.stringify(convert(root, 1)));
}
