// Runs the readers of src/formats/reading.h, which are a wasm module of their own.
import { messageOf, QuadrilleError } from '../../core/errors.js';
import { compileWasm } from '../init.js';
import { label } from './download.js';

// In the order of Reader.
const READERS = ['particles', 'mapDocument', 'tileMap', 'scene'] as const;

const REFUSALS = {
  particles: ['INVALID_PARTICLES', 'the particle file'],
  map: ['INVALID_MAP', 'the map file'],
  scene: ['INVALID_SCENE', 'the scene'],
} as const;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  textAddress(length: number): number;
  readText(reader: number): number;
}

/** What a reader says in place of a result. */
export class Refusal extends SyntaxError {
  constructor(
    message: string,
    /** Among a map's files. */
    readonly file = 0,
  ) {
    super(message);
  }
}

/** For a file at fault. An error that is ours already, or an abort, passes through. */
export function refuse(kind: keyof typeof REFUSALS, url: string | null, cause: unknown): unknown {
  if (!(cause instanceof SyntaxError)) return cause;
  const [code, noun] = REFUSALS[kind];
  const message = `Could not read ${noun}${url ? ` ${label(url)}` : ''}: ${messageOf(cause)}.`;
  return new QuadrilleError(code, message.replace(/\.+$/, '.'), { cause });
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Call it early, to fetch the module alongside a file. */
export function compileReaders(): Promise<WebAssembly.Module> {
  return (compiled ??= compileWasm(
    'readers',
    () => new URL('./readers.wasm', import.meta.url),
  ).catch((error: unknown) => {
    compiled = undefined;
    throw error;
  }));
}

// An escaped pair of surrogates, or one alone, which is captured, or any other escape.
const ESCAPE = /\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f]..)|.)/gi;

/**
 * JSON can spell half of an emoji, as text that was cut by its length has. UTF-8 cannot, so that
 * becomes the replacement character, which is also what a browser draws for it.
 */
function wholeCharacters(json: string): string {
  return json.replace(ESCAPE, (escape, half?: string) => (half ? '\\ufffd' : escape));
}

/** Throws a Refusal if the text is at fault. */
export type Read = <T>(
  reader: (typeof READERS)[number],
  text: string,
) => [result: T, gids: Uint32Array];

/** For one load. What it reads stays in its memory, which is freed with it. */
export async function openReaders(): Promise<Read> {
  const module = await compileReaders();
  // It asks only to be told of growth, and for a console that it never writes to.
  const imports: Record<string, Record<string, () => number>> = {};
  for (const { module: space, name } of WebAssembly.Module.imports(module)) {
    (imports[space] ??= {})[name] = () => 0;
  }
  const wasm = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  wasm._initialize();
  return <T>(reader: (typeof READERS)[number], text: string): [T, Uint32Array] => {
    const bytes = new TextEncoder().encode(wholeCharacters(text));
    let places: number;
    try {
      const address = wasm.textAddress(bytes.length);
      new Uint8Array(wasm.memory.buffer).set(bytes, address);
      places = wasm.readText(READERS.indexOf(reader));
    } catch {
      throw new Refusal('it needs more memory to read than there is. Split it');
    }
    const { buffer } = wasm.memory;
    const [json, length, gids, count] = new Uint32Array(buffer, places, 4);
    const answer = new TextDecoder().decode(new Uint8Array(buffer, json, length));
    const result = JSON.parse(answer) as T & { error?: string; file?: number };
    if (result.error) throw new Refusal(result.error, result.file);
    // The next reading overwrites the gids.
    return [result, new Uint32Array(buffer, gids, count).slice()];
  };
}
