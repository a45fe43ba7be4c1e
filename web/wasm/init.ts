import createModule from 'quadrille-glue';
import { checkOptions } from '../checks.js';
import { messageOf, QuadrilleError } from '../errors.js';
import { drawCustom } from '../nodes/custom-node.js';
import { DrawNode } from '../shapes/draw-node.js';
import { Label } from '../text/label.js';
import { uploadImage } from '../textures/images.js';
import type { WasmModule } from './module.js';
import { adopt } from './runtime.js';

export interface InitOptions {
  /** The address, bytes or compiled module of `quadrille.wasm`. By default, beside the script. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
}

let started: Promise<void> | undefined;

function isAddress(source: unknown): source is string | URL {
  return typeof source === 'string' || source instanceof URL;
}

async function compile(source: NonNullable<InitOptions['wasm']>): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (!isAddress(source)) return WebAssembly.compile(source);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function start(source: InitOptions['wasm']): Promise<void> {
  try {
    source ??= new URL('./quadrille.wasm', import.meta.url);
    const compiled = await compile(source);
    const module = await new Promise<WasmModule>((resolve, reject) => {
      createModule({
        instantiateWasm(imports, done) {
          WebAssembly.instantiate(compiled, imports).then(done).catch(reject);
        },
      }).then(resolve, reject);
    });
    Object.assign(module, {
      uploadImage,
      drawCustom,
      refineShape: DrawNode.$refine,
      makeGlyphs: Label.$makeGlyphs,
    });
    adopt(module);
  } catch (cause) {
    started = undefined;
    throw new QuadrilleError(
      'WASM_FAILED',
      `Could not start ${isAddress(source) ? String(source) : 'the wasm'}: ${messageOf(cause)}. ` +
        'Serve quadrille.wasm beside the script, or pass its address to init({ wasm }). ' +
        "A content security policy must allow 'wasm-unsafe-eval'.",
      { cause },
    );
  }
}

/**
 * Starts the WebAssembly module, once. `createRenderer` and the loaders do so themselves; call it
 * first to say where the wasm is, or to make nodes before either of them has finished.
 */
export async function init(options?: InitOptions): Promise<void> {
  const { wasm } = checkOptions(options, 'init()', ['wasm']);
  await (started ??= start(wasm));
}
