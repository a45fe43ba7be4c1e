// Packs a test's glTF file with the encoders of Draco and meshopt.
import { Logger, NodeIO } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
} from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { dataUrl } from './models.js';

await MeshoptEncoder.ready;
const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.ERROR))
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });

/** The result's first buffer has the packed bytes. */
async function pack(file, Extension, options) {
  const document = await io.readJSON({ json: structuredClone(file), resources: {} });
  const [buffer, ...others] = document.getRoot().listBuffers();
  for (const accessor of document.getRoot().listAccessors()) accessor.setBuffer(buffer);
  for (const other of others) other.dispose();
  document.createExtension(Extension).setRequired(true).setEncoderOptions(options);
  const { json, resources } = await io.writeJSON(document);
  for (const entry of [...json.buffers, ...(json.images ?? [])]) {
    if (entry.uri) entry.uri = dataUrl(resources[entry.uri], entry.mimeType);
  }
  return json;
}

export const withDraco = (file, options = {}) => pack(file, KHRDracoMeshCompression, options);
export const withMeshopt = (file, options = {}) => pack(file, EXTMeshoptCompression, options);
