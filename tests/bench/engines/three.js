// Its y is up and its z is out, so each place and turn is given with those two negated.
import * as THREE from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { clone } from 'three/examples/jsm/utils/SkeletonUtils.js';
import { BOX, SUN } from '../scenes.js';

export function createStage(size) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(size, size);
  const scene = new THREE.Scene();
  const focus = size / 2 / Math.tan(Math.PI / 8);
  const camera = new THREE.PerspectiveCamera(45, 1, focus / 100, focus * 100);
  camera.position.set(size / 2, -size / 2, focus);
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI);
  sun.position.set(-SUN[0], SUN[1], SUN[2]);
  scene.add(sun);
  return {
    scene,
    geometry: new THREE.BoxGeometry(BOX, BOX, BOX),
    material: new THREE.MeshStandardMaterial({ color: 'tomato', roughness: 0.6 }),
    engine: {
      gl: renderer.getContext(),
      place(mesh, x, y, turn) {
        mesh.position.x = x;
        mesh.position.y = -y;
        mesh.rotation.y = -turn;
      },
      render: () => renderer.render(scene, camera),
    },
  };
}

export function start(size) {
  const { scene, geometry, material, engine } = createStage(size);
  const mixers = [];
  return {
    ...engine,
    addBox(z) {
      const mesh = new THREE.Mesh(geometry, material);
      mesh.position.z = -z;
      scene.add(mesh);
      return mesh;
    },
    async loadFigure(url) {
      const gltf = await new GLTFLoader().loadAsync(url);
      return ({ x, y, scale, clip, time }) => {
        const figure = clone(gltf.scene);
        figure.position.set(x, -y, 0);
        figure.scale.setScalar(scale);
        scene.add(figure);
        mixers.push(new THREE.AnimationMixer(figure));
        mixers.at(-1).clipAction(gltf.animations[clip]).play().time = time;
      };
    },
    render() {
      for (let i = 0; i < mixers.length; i++) mixers[i].update(0.016);
      engine.render();
    },
  };
}
