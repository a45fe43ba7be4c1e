// The decoder alone. The package's main file would bring the encoder too.
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function createDecoderModule(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void;
    printErr(text: string): void;
  }): Promise<import('draco3dgltf').DecoderModule>;
}
