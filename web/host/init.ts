import { createModule, WASM_FILE, wasmUrl } from '#build/wasm.js';
import { checkOptions } from '../core/checks.js';
import { messageOf, QuadrilleError } from '../core/errors.js';
import { uploadImage } from '../core/textures/images.js';
import { guardMemory } from '../core/wasm/memory.js';
import { adopt, callbacks, type WasmModule } from '../core/wasm/runtime.js';

type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/**
 * Where the wasm files are. Each is a URL, bytes or a compiled module, and defaults to the file
 * beside the script.
 */
export interface InitOptions {
  /** `quadrille.wasm`, or for `quadrille/lite`, `quadrille-lite.wasm`. */
  wasm?: WasmSource;
  /** `readers.wasm`, which is fetched with the first particle file, map or scene. */
  readers?: WasmSource;
  /** `draco.wasm`, which is fetched with the first model that Draco has compressed. */
  draco?: WasmSource;
}

const sources: InitOptions = {};
let started: Promise<void> | undefined;

function isAddress(source: unknown): source is string | URL {
  return typeof source === 'string' || source instanceof URL;
}

function failure(option: keyof InitOptions, source: unknown, cause: unknown): QuadrilleError {
  return new QuadrilleError(
    'WASM_FAILED',
    `Could not start ${isAddress(source) ? String(source) : 'the wasm'}: ${messageOf(cause)}. ` +
      `Serve ${option === 'wasm' ? WASM_FILE : `${option}.wasm`} beside the script, or pass its ` +
      `address to init({ ${option} }). A content security policy must allow 'wasm-unsafe-eval'.`,
    { cause },
  );
}

/** @internal From where init() was told that it is, or else from `usual`. */
export async function compileWasm(
  option: keyof InitOptions,
  usual: () => URL,
): Promise<WebAssembly.Module> {
  let source = sources[option];
  try {
    // A bundle that is not a module has no address, and this then throws.
    source ??= usual();
    if (source instanceof WebAssembly.Module) return source;
    if (!isAddress(source)) return await WebAssembly.compile(source);
    const response = await fetch(source);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    throw failure(option, source, cause);
  }
}

type InstantiateHook = (
  imports: WebAssembly.Imports,
  done: (instance: WebAssembly.Instance) => void,
) => void;

/** @internal Starts Emscripten's glue on a compiled module. `create` passes the hook on to it. */
export function instantiate<T>(
  option: keyof InitOptions,
  compiled: WebAssembly.Module,
  create: (instantiateWasm: InstantiateHook) => Promise<T>,
): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    create((imports, done) => {
      WebAssembly.instantiate(compiled, imports).then(done).catch(reject);
    }).then(resolve, reject);
  }).catch((cause: unknown) => {
    throw failure(option, sources[option], cause);
  });
}

async function start(source: WasmSource | undefined): Promise<void> {
  sources.wasm = source;
  try {
    const compiled = await compileWasm('wasm', wasmUrl);
    const module = await instantiate(
      'wasm',
      compiled,
      (instantiateWasm) => createModule({ instantiateWasm }) as Promise<WasmModule>,
    );
    callbacks.uploadImage = uploadImage;
    // Emscripten never uses a name twice, so its tables of GL objects would grow for ever.
    module.GL.getNewId = (table) => {
      let id = 1;
      while (table[id]) id++;
      // Emscripten takes a name at or past its counter for one that was never made.
      module.GL.counter = Math.max(module.GL.counter, id + 1);
      return id;
    };
    adopt(module);
    guardMemory();
  } catch (cause) {
    started = undefined;
    throw cause instanceof QuadrilleError ? cause : failure('wasm', source, cause);
  }
}

/**
 * Starts the WebAssembly module, once. `createRenderer` and the loaders call it for you. Call it
 * first to say where the wasm files are, or to create nodes before either has finished.
 */
export async function init(options?: InitOptions): Promise<void> {
  const { wasm, readers, draco } = checkOptions(options, 'init()', ['wasm', 'readers', 'draco']);
  sources.draco = draco ?? sources.draco;
  sources.readers = readers ?? sources.readers;
  await (started ??= start(wasm));
}
