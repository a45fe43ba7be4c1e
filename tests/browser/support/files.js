// Files that a test serves under /art/.
import { server } from './harness.js';

/** Returns their names. */
export function put(files) {
  for (const [name, content] of Object.entries(files)) server.files.set(`/art/${name}`, content);
  return Object.keys(files);
}

export const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

/** A reviver for JSON.parse that turns the order of every object's keys round. */
export const reversed = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
