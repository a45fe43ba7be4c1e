// Emscripten's output, which the build puts in place of this name.
declare module 'quadrille-glue' {
  export default function createModule(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<import('./module.js').WasmModule>;
}
