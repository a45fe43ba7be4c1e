// A file of the plist package that it does not export. tools/lib/split-plist.js finds it.
declare module 'plist-over-xml' {
  export function createParse(parseXml: (text: string) => object): typeof import('plist').parse;
}
