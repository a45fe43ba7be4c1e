// Fetched when the first model that needs it is read. Its wasm is inside the script.
export { MeshoptDecoder } from 'meshoptimizer/decoder';
