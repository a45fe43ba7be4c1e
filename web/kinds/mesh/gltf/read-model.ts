// This folder is fetched on demand, as one file. The decoders of packed meshes come later still.
import type { Document, Material, Node, Primitive } from '@gltf-transform/core';
import { cancelCollection } from '../../../core/collector.js';
import { messageOf, QuadrilleError } from '../../../core/errors.js';
import type { MaterialValues } from '../../../core/materials/values.js';
import type { Texture } from '../../../core/textures/texture.js';
import { wasm } from '../../../core/wasm/runtime.js';
import { absolute, type Download, label } from '../../../host/loading/download.js';
import { type Job, madeBy } from '../../../host/loading/load-options.js';
import type { Geometry } from '../geometry.js';
import { Model3D, type ModelAsset } from '../model-3d.js';
import { readGltf } from './gltf-document.js';
import { reportUndrawn } from './gltf-extensions.js';
import { readGeometry } from './gltf-geometry.js';
import { MaterialReader } from './gltf-materials.js';
import { visibleAmong } from './gltf-nodes.js';
import { type RigPart, RigWriter } from './rig.js';

/** What has been made of the file's primitives and materials. */
interface Made {
  geometries: Map<Primitive, [Geometry, jointCount: number]>;
  looks: Map<Material, MaterialValues>;
}

/** It is given lists, so that a model does not keep the whole document alive. */
function freeing(textures: Texture[], geometries: Geometry[], looks: MaterialValues[]): () => void {
  return () => {
    for (const texture of textures) texture.destroy();
    [...geometries, ...looks].forEach(cancelCollection);
    for (const { $id } of geometries) wasm.destroyGeometry($id);
    for (const { id } of looks) wasm.destroyMaterial(id);
  };
}

async function readParts(
  document: Document,
  nodes: Node[],
  reader: MaterialReader,
  { geometries, looks }: Made,
): Promise<RigPart[]> {
  const plain = document.createMaterial();
  const parts: RigPart[] = [];
  for (const node of nodes) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      if (!primitive.getAttribute('POSITION')?.getCount()) continue;
      try {
        if (!geometries.has(primitive)) geometries.set(primitive, readGeometry(primitive));
      } catch (cause) {
        throw new SyntaxError(`the mesh "${node.getMesh()!.getName()}": ${messageOf(cause)}`, {
          cause,
        });
      }
      const material = primitive.getMaterial() ?? plain;
      if (!looks.has(material)) looks.set(material, await reader.read(material));
      const [geometry, jointCount] = geometries.get(primitive)!;
      const targetCount = primitive.listTargets().length;
      parts.push({
        node,
        geometry: geometry.$id,
        material: looks.get(material)!.id,
        targetCount,
        jointCount,
      });
    }
  }
  return parts;
}

async function build(
  document: Document,
  reader: MaterialReader,
  made: Made,
  clips: ModelAsset['clips'],
): Promise<Uint32Array> {
  const root = document.getRoot();
  const tops = root.listNodes().filter((node) => !node.getParentNode());
  const writer = new RigWriter();
  const shown = writer.addTrees(
    (root.getDefaultScene() ?? root.listScenes()[0])?.listChildren() ?? tops,
  );
  // A skeleton may lie outside the scene.
  if (root.listSkins().length > 0) writer.addTrees(tops);
  const parts = await readParts(document, visibleAmong(shown), reader, made);
  const ofParts = writer.addParts(parts);
  root.listAnimations().forEach((animation, i) => {
    const name = animation.getName() || `animation ${i}`;
    let unique = name;
    for (let use = 2; clips.has(unique); use++) unique = `${name} (${use})`;
    clips.set(unique, writer.addClip(animation));
  });
  return writer.finish(ofParts);
}

export async function readModel(
  address: string,
  { blob, url }: Download,
  job: Job,
): Promise<Model3D> {
  const reader = new MaterialReader(url);
  const made: Made = { geometries: new Map(), looks: new Map() };
  const clips: ModelAsset['clips'] = new Map();
  const freeingMade = (): (() => void) =>
    freeing(
      reader.textures,
      [...made.geometries.values()].map(([geometry]) => geometry),
      [...made.looks.values()],
    );
  try {
    const { document, undrawn } = await readGltf(blob, url, job);
    const rig = await build(document, reader, made, clips);
    job.signal?.throwIfAborted();
    reportUndrawn(undrawn, url);
    const asset = { url: absolute(address), clips, free: freeingMade(), users: 0 };
    return madeBy(job, new Model3D(asset, rig));
  } catch (cause) {
    freeingMade()();
    job.signal?.throwIfAborted();
    if (cause instanceof QuadrilleError) throw cause;
    const message = `Could not read the model ${label(url)}: ${messageOf(cause)}.`;
    throw new QuadrilleError('INVALID_MODEL', message.replace(/\.+$/, '.'), { cause });
  }
}
