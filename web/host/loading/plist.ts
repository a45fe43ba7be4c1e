// A module of its own, so that the decoder is fetched only by pages that load a property list.
export { parse } from 'plist';
