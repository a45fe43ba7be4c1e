import { checkFunction } from '../../core/checks.js';
import type { Camera } from '../../core/renderer/camera.js';
import { drawnCameras } from '../../core/renderer/camera-list.js';
import { setProvokingVertex } from '../../core/renderer/provoking-vertex.js';
import { Node } from '../../core/scene/node.js';
import { NODE_PROPERTIES, type NodeProperties } from '../../core/scene/node-properties.js';
import { registerWrapper, wrapperAt } from '../../core/scene/wrappers.js';
import { drawing } from '../../core/wasm/drawing.js';
import { callbacks, heap, wasm } from '../../core/wasm/runtime.js';

/** What `draw` is told. The object and its arrays are reused: copy what you want to keep. */
export interface CustomFrame {
  /** From the node's space to clip space, as a column-major 4 × 4 matrix. */
  readonly matrix: Float32Array;
  /** From the node's space to the world. */
  readonly world: Float32Array;
  /** From the world to clip space. */
  readonly viewProjection: Float32Array;
  /** The node's tint and opacity, with its ancestors', as premultiplied RGBA. */
  readonly color: Float32Array;
  /** The camera's part of the target, in device pixels: x, y from the top left, width, height. */
  readonly viewport: Float32Array;
  /** `null` among the children of a RenderTexture. */
  readonly camera: Camera | null;
}

/** Options for `new CustomNode()`. Each sets the property of the same name. */
export interface CustomNodeProperties extends NodeProperties {
  draw?: (this: CustomNode, gl: WebGL2RenderingContext, frame: CustomFrame) => void;
}

const PROPERTIES = ['draw', ...NODE_PROPERTIES];

/**
 * Runs your own WebGL calls at its place in the draw order, once for each camera that sees it. Pass
 * `draw`, or override it.
 */
export class CustomNode extends Node {
  static {
    callbacks.drawCustom = drawCustom;
  }

  constructor(properties?: CustomNodeProperties) {
    if (properties?.draw !== undefined) checkFunction(properties.draw, 'draw');
    super();
    wasm.makeCustom(this.$id);
    registerWrapper(this);
    this.$assign(properties, 'new CustomNode()', PROPERTIES);
  }

  /**
   * Makes your WebGL calls, with the target bound and any clip applied. It may leave any GL state
   * behind, but must not create, add, remove or destroy nodes.
   */
  draw(gl: WebGL2RenderingContext, frame: CustomFrame): void;
  draw(): void {}
}

// Laid out as CustomFrame is in src/forward/forward_renderer.h.
const floats = new Float32Array(56);
const words = new Uint32Array(floats.buffer);
const frame = {
  matrix: floats.subarray(0, 16),
  world: floats.subarray(16, 32),
  viewProjection: floats.subarray(32, 48),
  color: floats.subarray(48, 52),
  viewport: floats.subarray(52, 56),
  camera: null as Camera | null,
};

/** Called by wasm in the middle of a frame. It must not throw. */
function drawCustom(gl: WebGL2RenderingContext, slot: number, camera: number, at: number): void {
  for (let i = 0; i < words.length; i++) words[i] = heap.u32[(at >> 2) + i]!;
  frame.camera = camera < 0 ? null : drawnCameras.list[camera]!;
  // The user's shaders expect WebGL's default.
  setProvokingVertex(gl, 'last');
  drawing.active = true;
  try {
    (wrapperAt(slot) as CustomNode).draw(gl, frame);
  } catch (error) {
    drawing.errors.push(error);
  }
  drawing.active = false;
  frame.camera = null;
  // The state that only WebGL has. The device resets the rest.
  setProvokingVertex(gl, 'first');
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
}
