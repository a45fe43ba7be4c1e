// Fetched when the first model that needs it is read.
export { default as createDecoderModule } from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
