// A file of the plist package that it does not export. tools/lib/bundle.js has its path.
declare module 'plist-over-xml' {
  export function createParse(parseXml: (text: string) => object): typeof import('plist').parse;
}
