// A module of its own, since few property lists are binary.
export { parseBinary as parse } from 'plist';
