// Writes a glTF scene's nodes, skins and clips as the Rig of src/kinds/mesh/figure.cpp. Wasm trusts it, so
// every index and length is checked here.
import type { Animation, AnimationChannel, Node, Skin } from '@gltf-transform/core';
import { floatsOf } from './gltf-geometry.js';
import { instancesOf, type Transform } from './gltf-nodes.js';

const MAX_NODES = 100_000;
const MAX_PARTS = 1_000_000;
const HEADER = 7;
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
// Half a turn about x takes glTF's y up and z out to ours, and mirrors nothing.
const ROOT = [0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 0];
const PATHS = ['translation', 'rotation', 'scale'];

export interface RigPart {
  node: Node;
  geometry: number;
  material: number;
  targetCount: number;
  /** How many its vertices name. */
  jointCount: number;
}

const bitsOf = (floats: ArrayLike<number>): Uint32Array =>
  new Uint32Array(Float32Array.from(floats).buffer);

export class RigWriter {
  /** Each one's place, with parents first. The root that turns them all is at 0. */
  readonly nodes = new Map<Node, number>();
  readonly #pieces: ArrayLike<number>[] = [];
  #length = HEADER;
  readonly #parents = [0];
  readonly #pose = [...ROOT];
  /** For a node whose mesh is repeated: the places of its instances, which are its children. */
  readonly #instances = new Map<Node, number[]>();
  /** For a node that morphs: its first vector in a pose, and how many weights it has. */
  readonly #weights = new Map<Node, [first: number, count: number]>();
  readonly #skins = new Map<Skin, number>();

  /** Adds the trees under these, and returns their nodes. */
  addTrees(roots: Node[]): Node[] {
    const added: Node[] = [];
    const queue = roots.map((node): [Node, number] => [node, 0]);
    for (const [node, parent] of queue) {
      if (this.nodes.has(node)) continue;
      const place = this.#addPlace(node, parent, [
        node.getTranslation(),
        node.getRotation(),
        node.getScale(),
      ]);
      const instances = Array.from(instancesOf(node), (each) => this.#addPlace(node, place, each));
      if (instances.length > 0) this.#instances.set(node, instances);
      this.nodes.set(node, place);
      added.push(node);
      for (const child of node.listChildren()) queue.push([child, place]);
    }
    return added;
  }

  /** After every tree has been added, and before any clip. Returns the rest of the header. */
  addParts(parts: RigPart[]): number[] {
    let [partCount, paletteLength] = [0, 0];
    const records = parts.flatMap(({ node, geometry, material, targetCount, jointCount }) => {
      const skin = jointCount > 0 ? node.getSkin() : null;
      const joints = skin?.listJoints().length ?? 0;
      if (skin && joints < jointCount)
        throw new SyntaxError(`the node "${node.getName()}" uses a joint that its skin lacks`);
      const used = skin ? jointCount : 0;
      const places = this.#instances.get(node) ?? [this.nodes.get(node)!];
      partCount += places.length;
      if (partCount > MAX_PARTS)
        throw new SyntaxError(`it draws more than ${MAX_PARTS} primitives`);
      paletteLength += places.length * (Math.ceil(targetCount / 4) + 3 * used);
      const weights = targetCount > 0 ? this.#weightsOf(node) : 0;
      const skinAt = skin ? this.#addSkin(skin) : 0;
      return places.flatMap((place) => [geometry, material, place, weights, used, skinAt]);
    });
    return [partCount, this.#add(records), paletteLength];
  }

  /** Returns its place and its duration. */
  addClip(animation: Animation): [number, number] {
    const channels = animation.listChannels().flatMap((channel) => this.#addChannel(channel));
    const duration = animation
      .listSamplers()
      .reduce((most, sampler) => Math.max(most, sampler.getInput()?.getMax([])[0] ?? 0), 0);
    if (!Number.isFinite(duration))
      throw new SyntaxError(`the animation "${animation.getName()}" has no end`);
    return [
      this.#add([...bitsOf([duration]), channels.length, this.#add(channels.flat())]),
      duration,
    ];
  }

  finish(ofParts: number[]): Uint32Array {
    const header = [
      this.#parents.length,
      this.#add(this.#parents),
      this.#pose.length / 4,
      this.#add(bitsOf(this.#pose)),
      ...ofParts,
    ];
    const words = new Uint32Array(this.#length);
    [header, ...this.#pieces].reduce((at, piece) => (words.set(piece, at), at + piece.length), 0);
    return words;
  }

  #add(words: ArrayLike<number>): number {
    this.#pieces.push(words);
    return (this.#length += words.length) - words.length;
  }

  /** For a node, or for one of its instances. */
  #addPlace(node: Node, parent: number, [translation, rotation, scale]: Transform): number {
    if (this.#parents.length > MAX_NODES) {
      throw new SyntaxError(`it has more than ${MAX_NODES} nodes and instances`);
    }
    const pose = [...translation, 0, ...rotation, ...scale, 0];
    if (pose.length !== 12 || !pose.every(Number.isFinite)) {
      throw new SyntaxError(`the node "${node.getName()}" has no valid transform`);
    }
    this.#pose.push(...pose);
    return this.#parents.push(parent) - 1;
  }

  #weightsOf(node: Node): number {
    if (!this.#weights.has(node)) {
      const mesh = node.getMesh()!;
      const count = Math.max(
        ...mesh.listPrimitives().map((primitive) => primitive.listTargets().length),
      );
      const rest = node.getWeights().length > 0 ? node.getWeights() : mesh.getWeights();
      this.#weights.set(node, [this.#pose.length / 4, count]);
      for (let i = 0; i < count || i % 4; i++) this.#pose.push(rest[i] ?? 0);
    }
    return this.#weights.get(node)![0];
  }

  #addSkin(skin: Skin): number {
    if (!this.#skins.has(skin)) {
      const accessor = skin.getInverseBindMatrices();
      const matrices = accessor && floatsOf(accessor, 16);
      const joints = skin.listJoints().flatMap((joint, i) => {
        const matrix = matrices?.subarray(16 * i, 16 * i + 16) ?? IDENTITY;
        if (matrix.length < 16 || !this.nodes.has(joint)) {
          throw new SyntaxError(
            `the joint "${joint.getName()}" has no matrix, or is its own ancestor`,
          );
        }
        return [this.nodes.get(joint)!, ...bitsOf(matrix)];
      });
      this.#skins.set(skin, this.#add(joints));
    }
    return this.#skins.get(skin)!;
  }

  /** Morph weights become a channel for every four. */
  #addChannel(channel: AnimationChannel): number[][] {
    const [node, path, sampler] = [
      channel.getTargetNode()!,
      channel.getTargetPath(),
      channel.getSampler(),
    ];
    const part = PATHS.indexOf(path!);
    // With no node, it is an extension's.
    if (node && part < 0 && path !== 'weights') {
      throw new SyntaxError(`an animation has the unknown path ${JSON.stringify(path)}`);
    }
    const target =
      part < 0
        ? path === 'weights' && this.#weights.get(node)
        : this.nodes.has(node) && [3 * this.nodes.get(node)! + part, part === 1 ? 4 : 3];
    if (!target) return [];
    const [first, width] = target as [number, number];
    const [input, output] = [sampler?.getInput(), sampler?.getOutput()];
    const mode = ['STEP', 'LINEAR', 'CUBICSPLINE'].indexOf(sampler?.getInterpolation() ?? '');
    const [times, values] = input && output ? [floatsOf(input, 1), floatsOf(output)] : [[], []];
    const count = times.length * (mode === 2 ? 3 : 1);
    const isInOrder = times.every((time, i) => time >= (times[i - 1] ?? -Infinity));
    if (mode < 0 || count === 0 || values.length !== count * width || !isInOrder) {
      throw new SyntaxError(
        `the keys for the ${path} of the node "${node.getName()}" do not fit together`,
      );
    }
    const timesAt = this.#add(bitsOf(times));
    return Array.from({ length: Math.ceil(width / 4) }, (_, group) => {
      const vectors = Float32Array.from({ length: 4 * count }, (__, i) => {
        const lane = 4 * group + (i % 4);
        return lane < width ? values[(i >> 2) * width + lane]! : 0;
      });
      return [
        first + group,
        mode,
        Number(part === 1),
        times.length,
        timesAt,
        this.#add(bitsOf(vectors)),
      ];
    });
  }
}
