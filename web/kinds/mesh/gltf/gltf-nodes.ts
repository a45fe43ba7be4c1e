// What extensions say of a glTF node: whether it is shown, and where its mesh is repeated.
import type { Node } from '@gltf-transform/core';
import type { InstancedMesh, Visibility } from '@gltf-transform/extensions';

/** `nodes` has parents before their children. A hidden node hides all that is below it. */
export function visibleAmong(nodes: Node[]): Node[] {
  const hidden = new Set<Node | null>();
  for (const node of nodes) {
    const isVisible = node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() ?? true;
    if (!isVisible || hidden.has(node.getParentNode())) hidden.add(node);
  }
  return nodes.filter((node) => !hidden.has(node));
}

export type Transform = [translation: number[], rotation: number[], scale: number[]];

/** The transform of each instance, in the node's space. Nothing if the node has no instances. */
export function* instancesOf(node: Node): Generator<Transform> {
  const instancing = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  // Joints alone place a skinned mesh.
  if (!instancing || node.getSkin()) return;
  const [count = 0, ...others] = instancing.listAttributes().map((each) => each.getCount());
  if (others.some((other) => other !== count)) {
    throw new SyntaxError(`the instances of the node "${node.getName()}" differ in their counts`);
  }
  const [translations, rotations, scales] = ['TRANSLATION', 'ROTATION', 'SCALE'].map((name) =>
    instancing.getAttribute(name),
  );
  for (let i = 0; i < count; i++) {
    yield [
      translations?.getElement<number[]>(i, []) ?? [0, 0, 0],
      rotations?.getElement<number[]>(i, []) ?? [0, 0, 0, 1],
      scales?.getElement<number[]>(i, []) ?? [1, 1, 1],
    ];
  }
}
