// The demo's dancer, as a .glb: one skinned mesh of turned shapes, and three clips.
// It is 1.7 units tall.
import { Document, NodeIO } from '@gltf-transform/core';

const TURN = 2 * Math.PI;
const AROUND = 14;
const [ROSE, CREAM, GOLD, INK, SKIN] = [
  [0.9, 0.1, 0.28],
  [1, 0.85, 0.8],
  [1, 0.53, 0.06],
  [0.03, 0.015, 0.12],
  [0.95, 0.58, 0.38],
];

// Each joint's parent, and its place at rest.
const JOINTS = { hips: [null, 0, 0.8], chest: ['hips', 0, 1], head: ['chest', 0, 1.26] };
for (const [side, x] of [
  ['left', 1],
  ['right', -1],
]) {
  Object.assign(JOINTS, {
    [`${side}Arm`]: ['chest', 0.19 * x, 1.18],
    [`${side}Elbow`]: [`${side}Arm`, 0.19 * x, 0.95],
    [`${side}Hand`]: [`${side}Elbow`, 0.19 * x, 0.74],
    [`${side}Leg`]: ['hips', 0.085 * x, 0.76],
    [`${side}Knee`]: [`${side}Leg`, 0.085 * x, 0.42],
    [`${side}Foot`]: [`${side}Knee`, 0.085 * x, 0.08],
  });
}
const NAMES = Object.keys(JOINTS);

const mesh = { POSITION: [], NORMAL: [], COLOR_0: [], JOINTS_0: [], WEIGHTS_0: [] };
const indices = [];

/**
 * Turns a profile of [y, radius] from the top down. It follows `upper` above `lower`'s own height.
 */
function lathe(profile, color, [x, z], upper, lower = upper) {
  profile.forEach(([y, radius], row) => {
    const [above, below] = [profile[row - 1] ?? profile[row], profile[row + 1] ?? profile[row]];
    const slope = Math.atan2(below[1] - above[1], above[0] - below[0]);
    const share = Math.min(Math.max((JOINTS[lower][2] - y) / 0.14 + 0.5, 0), 1);
    for (let i = 0; i < AROUND; i++) {
      const [sin, cos] = [Math.sin((i * TURN) / AROUND), Math.cos((i * TURN) / AROUND)];
      const at = mesh.POSITION.push(x + sin * radius, y, z + cos * radius) / 3 - 1;
      mesh.NORMAL.push(sin * Math.cos(slope), Math.sin(slope), cos * Math.cos(slope));
      mesh.COLOR_0.push(...color);
      mesh.JOINTS_0.push(NAMES.indexOf(upper), NAMES.indexOf(lower), 0, 0);
      mesh.WEIGHTS_0.push(1 - share, share, 0, 0);
      const next = at - i + ((i + 1) % AROUND);
      if (row > 0) indices.push(at - AROUND, at, next, at - AROUND, next, next - AROUND);
    }
  });
}

function ball([x, y, z], radius, color, joint, rows = 6) {
  const angles = Array.from({ length: rows + 1 }, (_, i) => (i * Math.PI) / rows);
  lathe(
    angles.map((a) => [y + radius * Math.cos(a), radius * Math.sin(a)]),
    color,
    [x, z],
    joint,
  );
}

function model() {
  lathe(
    [
      [1.3, 0.04],
      [1.22, 0.05],
    ],
    SKIN,
    [0, 0],
    'chest',
  );
  lathe(
    [
      [1.24, 0],
      [1.22, 0.13],
      [1.14, 0.16],
      [1.03, 0.13],
      [0.93, 0.105],
    ],
    ROSE,
    [0, 0],
    'chest',
    'chest',
  );
  lathe(
    [
      [0.95, 0.112],
      [0.89, 0.125],
    ],
    GOLD,
    [0, 0],
    'hips',
  );
  lathe(
    [
      [0.9, 0.115],
      [0.82, 0.22],
      [0.7, 0.32],
      [0.62, 0.36],
    ],
    ROSE,
    [0, 0],
    'hips',
  );
  lathe(
    [
      [0.63, 0.35],
      [0.58, 0.39],
      [0.56, 0.35],
      [0.7, 0],
    ],
    CREAM,
    [0, 0],
    'hips',
  );
  ball([0, 1.43, 0.01], 0.17, SKIN, 'head', 9);
  ball([0, 1.48, -0.035], 0.185, INK, 'head', 9);
  ball([0, 1.69, -0.08], 0.08, INK, 'head');
  lathe(
    [
      [1.66, 0.06],
      [1.64, 0.085],
      [1.62, 0.07],
    ],
    GOLD,
    [0, -0.07],
    'head',
  );
  for (const [side, x] of [
    ['left', 1],
    ['right', -1],
  ]) {
    ball([0.062 * x, 1.42, 0.158], 0.02, INK, 'head', 4);
    ball([0.1 * x, 1.37, 0.12], 0.028, ROSE, 'head', 4);
    ball([0.18 * x, 1.17, 0], 0.07, CREAM, `${side}Arm`);
    const limb = (top, bottom, wide, thin) =>
      [0, 0.3, 0.42, 0.5, 0.58, 0.7, 1].map((t) => [
        top + (bottom - top) * t,
        wide + (thin - wide) * t,
      ]);
    lathe(limb(1.16, 0.74, 0.042, 0.03), SKIN, [0.19 * x, 0], `${side}Arm`, `${side}Elbow`);
    ball([0.19 * x, 0.72, 0], 0.045, SKIN, `${side}Hand`);
    lathe(limb(0.76, 0.08, 0.062, 0.036), CREAM, [0.085 * x, 0], `${side}Leg`, `${side}Knee`);
    ball([0.085 * x, 0.058, 0.025], 0.06, ROSE, `${side}Foot`);
  }
}

// For a phase in radians: each joint's turns about x, y and z, and how far the hips rise.
const CLIPS = {
  Sway: [
    2.4,
    (p) => ({
      hips: [0, 0.15 * Math.sin(p), 0.04 * Math.sin(p)],
      chest: [0, 0, -0.08 * Math.sin(p)],
      head: [0.04 * Math.cos(2 * p), 0.25 * Math.sin(p), 0],
      leftArm: [0, 0, 0.6 + 0.08 * Math.sin(p)],
      rightArm: [0, 0, -0.6 + 0.08 * Math.sin(p)],
      leftLeg: [0, 0, -0.04 * Math.sin(p)],
      rightLeg: [0, 0, -0.04 * Math.sin(p)],
    }),
  ],
  Dance: [
    1.2,
    (p) => ({
      rise: 0.06 * Math.abs(Math.cos(p)),
      hips: [0, 0.45 * Math.sin(p), 0.07 * Math.sin(p)],
      chest: [0, -0.3 * Math.sin(p), -0.2 * Math.sin(p)],
      head: [0, 0, 0.18 * Math.sin(p)],
      leftArm: [0, 0, 1.7 + 0.7 * Math.sin(p)],
      leftElbow: [0, 0, 0.6 + 0.5 * Math.sin(p - 0.7)],
      rightArm: [0, 0, -1.7 + 0.7 * Math.sin(p)],
      rightElbow: [0, 0, -0.6 + 0.5 * Math.sin(p - 0.7)],
      leftLeg: [-0.6 * Math.max(Math.sin(p), 0), 0, 0],
      leftKnee: [1.2 * Math.max(Math.sin(p), 0), 0, 0],
      rightLeg: [0.6 * Math.min(Math.sin(p), 0), 0, 0],
      rightKnee: [-1.2 * Math.min(Math.sin(p), 0), 0, 0],
    }),
  ],
  Pirouette: [
    1.6,
    (p) => ({
      rise: 0.03,
      hips: [0, p, 0],
      head: [-0.15, 0, 0],
      leftArm: [0, 0, 2.3],
      leftElbow: [0, 0, 1],
      rightArm: [0, 0, -1.5],
      rightElbow: [0, 0, -0.3],
      leftLeg: [-0.2, 0, 0.5],
      leftKnee: [0, 0, -1.4],
    }),
  ],
};

/** About z, then x, then y. */
function quaternion([x, y, z] = [0, 0, 0]) {
  const [sx, sy, sz] = [x, y, z].map((angle) => Math.sin(angle / 2));
  const [cx, cy, cz] = [x, y, z].map((angle) => Math.cos(angle / 2));
  return [
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  ];
}

export function buildFigure() {
  model();
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, numbers, Type = Float32Array) =>
    document.createAccessor().setType(type).setArray(Type.from(numbers)).setBuffer(buffer);

  const nodes = {};
  const skin = document.createSkin();
  for (const [name, [parent, x, y]] of Object.entries(JOINTS)) {
    const [, fromX, fromY] = JOINTS[parent] ?? [null, 0, 0];
    skin.addJoint(
      (nodes[name] = document.createNode(name).setTranslation([x - fromX, y - fromY, 0])),
    );
    nodes[parent]?.addChild(nodes[name]);
  }
  const unbind = Object.values(JOINTS).flatMap(([, x, y]) => [
    1,
    0,
    0,
    0,
    0,
    1,
    0,
    0,
    0,
    0,
    1,
    0,
    -x,
    -y,
    0,
    1,
  ]);
  skin.setInverseBindMatrices(accessor('MAT4', unbind));

  const primitive = document.createPrimitive().setIndices(accessor('SCALAR', indices, Uint16Array));
  primitive.setMaterial(document.createMaterial().setMetallicFactor(0).setRoughnessFactor(0.5));
  for (const [name, numbers] of Object.entries(mesh)) {
    const type = /JOINTS|WEIGHTS/.test(name) ? 'VEC4' : 'VEC3';
    primitive.setAttribute(
      name,
      accessor(type, numbers, name === 'JOINTS_0' ? Uint8Array : Float32Array),
    );
  }
  const body = document
    .createNode('dancer')
    .setMesh(document.createMesh().addPrimitive(primitive))
    .setSkin(skin);
  document.getRoot().setDefaultScene(document.createScene().addChild(nodes.hips).addChild(body));

  for (const [name, [seconds, poseAt]] of Object.entries(CLIPS)) {
    const clip = document.createAnimation(name);
    const shares = Array.from({ length: 25 }, (_, i) => i / 24);
    const poses = shares.map((share) => poseAt(share * TURN));
    const times = accessor(
      'SCALAR',
      shares.map((share) => share * seconds),
    );
    const animate = (joint, path, values) => {
      const sampler = document.createAnimationSampler().setInput(times).setOutput(values);
      const channel = document
        .createAnimationChannel()
        .setTargetNode(nodes[joint])
        .setTargetPath(path);
      clip.addSampler(sampler).addChannel(channel.setSampler(sampler));
    };
    for (const joint of NAMES)
      animate(
        joint,
        'rotation',
        accessor(
          'VEC4',
          poses.flatMap((pose) => quaternion(pose[joint])),
        ),
      );
    animate(
      'hips',
      'translation',
      accessor(
        'VEC3',
        poses.flatMap(({ rise = 0 }) => [0, 0.8 + rise, 0]),
      ),
    );
  }
  return new NodeIO().writeBinary(document);
}
