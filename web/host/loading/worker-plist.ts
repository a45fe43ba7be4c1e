// The decoder of property lists for workers, which have no DOMParser.
import { parseXml, XmlElement, type XmlNode, XmlText } from '@rgrove/parse-xml';
import { createParse } from 'plist-over-xml';

function asDom(node: XmlNode): object[] {
  if (node instanceof XmlText) return [{ nodeType: 3, nodeValue: node.text }];
  if (!(node instanceof XmlElement)) return [];
  const childNodes = node.children.flatMap(asDom);
  const textContent = node.name === 'date' ? node.text : '';
  return [{ nodeType: 1, nodeName: node.name, childNodes, textContent }];
}

export const parse: typeof import('plist').parse = createParse((text) => ({
  documentElement: asDom(parseXml(text).root!)[0],
}));
