// Puts each function of a wasm file next to the one that is most like it. gzip looks back only
// 32 kB, so this takes 3 kB off the download. Binaryen does the moving, by names given here.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { output, run } from './shell.js';

const FEATURES = ['simd', 'bulk-memory', 'nontrapping-float-to-int', 'sign-ext'];
// Binaryen has put the most called first, where an index takes one byte.
const SHORT_INDICES = 128;
const RECENT = 8;

function bodiesOf(bytes) {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) {
      byte = bytes[at++];
      value += (byte & 127) << shift;
    }
    return value;
  };
  const sized = (size = number()) => bytes.subarray(at, (at += size));
  const CODE_SECTION = 10;
  while (bytes[at++] !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, () => sized());
}

function orderOf(bodies, kept) {
  const runs = bodies.map((body) => {
    const starts = Array.from({ length: Math.max(0, body.length - 4) }, (_, i) => i);
    return [...new Set(starts.map((i) => body.readUInt32LE(i) ^ (body[i + 4] << 13)))];
  });
  const order = [...bodies.keys()].slice(0, kept);
  const left = new Set([...bodies.keys()].slice(kept));
  while (left.size > 0) {
    const recent = new Set(order.slice(-RECENT).flatMap((i) => runs[i]));
    const likeness = (i) =>
      runs[i].filter((each) => recent.has(each)).length / (runs[i].length + 20);
    const [, next] = [...left].map((i) => [likeness(i), i]).sort((a, b) => b[0] - a[0])[0];
    order.push(next);
    left.delete(next);
  }
  return order;
}

function nameSection(names) {
  // Five bytes each, which LEB128 allows.
  const number = (value) =>
    [0, 7, 14, 21, 28].map((by) => ((value >> by) & 127) | (by < 28 ? 128 : 0));
  const sized = (bytes) => [...number(bytes.length), ...bytes];
  const text = (name) => sized([...Buffer.from(name)]);
  const entries = names.flatMap((name, index) => [...number(index), ...text(name)]);
  return Buffer.from([
    0,
    ...sized([...text('name'), 1, ...sized([...number(names.length), ...entries])]),
  ]);
}

/** `env` finds Emscripten. */
export function orderFunctions(from, to, env) {
  const bytes = readFileSync(from);
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes));
  const imported = imports.filter(({ kind }) => kind === 'function').length;
  const names = Array.from({ length: imported }, (_, i) => `a${1e4 + i}`);
  const order = orderOf(bodiesOf(bytes), Math.max(1, SHORT_INDICES - imported));
  order.forEach((body, place) => (names[imported + body] = `b${1e4 + place}`));
  writeFileSync(to, Buffer.concat([bytes, nameSection(names)]));

  const optimizer = join(output('em-config', ['BINARYEN_ROOT'], env).trim(), 'bin', 'wasm-opt');
  const features = FEATURES.map((name) => `--enable-${name}`);
  run(optimizer, [
    ...features,
    '--reorder-functions-by-name',
    '--optimize-level=2',
    '--shrink-level=2',
    to,
    '-o',
    to,
  ]);
}
