// three.js's special-purpose mesh, whose matrices the program writes itself.
import { DynamicDrawUsage, InstancedMesh, Matrix4 } from 'three';
import { createStage } from './three.js';

const MOST = 10_000;

export function start(size) {
  const { scene, geometry, material, engine } = createStage(size);
  const mesh = Object.assign(new InstancedMesh(geometry, material, MOST), {
    count: 0,
    frustumCulled: false,
  });
  mesh.instanceMatrix.setUsage(DynamicDrawUsage);
  scene.add(mesh);
  const matrix = new Matrix4();
  return {
    gl: engine.gl,
    addBox: (z) => ({ index: mesh.count++, z }),
    place: ({ index, z }, x, y, turn) =>
      mesh.setMatrixAt(index, matrix.makeRotationY(-turn).setPosition(x, -y, -z)),
    render() {
      mesh.instanceMatrix.needsUpdate = true;
      engine.render();
    },
  };
}
