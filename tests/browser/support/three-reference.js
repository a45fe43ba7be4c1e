// Draws a model with Quadrille and with three.js, from the same camera. It runs in the page.
import * as THREE from 'three';
import { MeshoptDecoder } from '/three/examples/jsm/libs/meshopt_decoder.module.js';
import { DRACOLoader } from '/three/examples/jsm/loaders/DRACOLoader.js';
import { GLTFLoader } from '/three/examples/jsm/loaders/GLTFLoader.js';

const SIZE = 192;
const FOV = Math.PI / 4;
const FOCUS = SIZE / 2 / Math.tan(FOV / 2);
// The way that the light shines, in our space.
const DIRECTION = [1, 2, 3];

function unlit({
  color,
  map,
  vertexColors,
  transparent,
  opacity,
  alphaTest,
  side,
  emissive,
  emissiveIntensity,
}) {
  // What glows is added to the colour. No model that is compared has both that and a map.
  if (emissive) color = color.clone().add(emissive.clone().multiplyScalar(emissiveIntensity));
  const own = { color, map, vertexColors, transparent, opacity, alphaTest, side };
  return new THREE.MeshBasicMaterial({ ...own, depthWrite: !transparent });
}

/** The result's `draw(clip, seconds)` gives our picture and then theirs. */
export async function openBoth(url, { lit = false } = {}) {
  const model = await q.loadModel(url);
  const box = model.getLocalBox();
  const scale = (0.85 * SIZE) / Math.hypot(box.width, box.height, box.depth);
  const [x, y, z] = [box.x + box.width / 2, box.y + box.height / 2, box.z + box.depth / 2];
  const turn = { rotationX: 0.4, rotationY: -0.6 };
  const ours = await t.renderer({ width: SIZE, height: SIZE, background: 0x304050 });
  const stand = ours.scene.addChild(new q.Node({ x: SIZE / 2, y: SIZE / 2, scale, ...turn }));
  stand.addChild(Object.assign(model, { x: -x, y: -y, z: -z }));
  if (lit) ours.scene.addChild(new q.Light({ direction: DIRECTION }));

  const draco = new DRACOLoader().setDecoderPath('/three/examples/jsm/libs/draco/gltf/');
  const loader = new GLTFLoader().setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  const gltf = await loader.loadAsync(url);
  const theirs = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  theirs.setSize(SIZE, SIZE);
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color(0x304050) });
  const group = new THREE.Group().add(gltf.scene);
  group.rotation.set(turn.rotationX, -turn.rotationY, 0);
  group.scale.setScalar(scale);
  gltf.scene.position.set(-x, y, z);
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI);
  sun.position.set(-DIRECTION[0], DIRECTION[1], DIRECTION[2]);
  scene.add(group, sun).traverse((node) => {
    node.frustumCulled = false;
    if (node.material && !lit) node.material = unlit(node.material);
  });
  const camera = new THREE.PerspectiveCamera((FOV * 180) / Math.PI, 1, FOCUS / 100, FOCUS * 100);
  camera.position.z = FOCUS;
  const mixer = new THREE.AnimationMixer(gltf.scene);

  const draw = (clip, seconds) => {
    if (clip !== undefined) {
      model.animation = null;
      model.play(model.animations[clip]);
      ours.advance(seconds);
      mixer.stopAllAction().clipAction(gltf.animations[clip]).play();
      mixer.update(seconds);
    }
    theirs.render(scene, camera);
    const copy = t.canvas(SIZE, SIZE, (context) => context.drawImage(theirs.domElement, 0, 0));
    return [ours.readPixels(), copy.getContext('2d').getImageData(0, 0, SIZE, SIZE)];
  };
  return { model, ours, draw };
}

/** Counts the pixels that the model covers in the second, and those that are so many levels off. */
export function compare([ours, theirs], levels) {
  const counts = { covered: 0, different: 0 };
  for (let at = 0; at < ours.data.length; at += 4) {
    const channels = [0, 1, 2];
    counts.covered += Number(channels.some((i) => theirs.data[at + i] !== 0x30 + 0x10 * i));
    counts.different += Number(
      channels.some((i) => Math.abs(ours.data[at + i] - theirs.data[at + i]) > levels),
    );
  }
  return counts;
}
