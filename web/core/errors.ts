/** What went wrong. Codes are stable; messages may improve. docs/errors.md explains each. */
export type ErrorCode =
  | 'NOT_INITIALIZED'
  | 'WASM_FAILED'
  | 'NOT_IN_LITE'
  | 'NO_WEBGL2'
  | 'CANVAS_IN_USE'
  | 'CANVAS_TOO_LARGE'
  | 'CONTEXT_LOST'
  | 'SHADER_FAILED'
  | 'INVALID_VALUE'
  | 'CYCLE'
  | 'SCENE_ROOT'
  | 'NOT_A_CHILD'
  | 'NOT_INVERTIBLE'
  | 'NODE_DESTROYED'
  | 'TEXTURE_DESTROYED'
  | 'RENDERER_DESTROYED'
  | 'OUT_OF_MEMORY'
  | 'TOO_MANY_NODES'
  | 'TOO_MANY_TEXTURES'
  | 'INSIDE_DRAW'
  | 'CLIPS_TOO_DEEP'
  | 'INVALID_STENCIL'
  | 'CLIP_IN_STENCIL'
  | 'SAMPLES_ITSELF'
  | 'WRONG_RENDERER'
  | 'PATH_TOO_COMPLEX'
  | 'INVALID_EFFECT'
  | 'UNKNOWN_ATTRIBUTE'
  | 'UNKNOWN_UNIFORM'
  | 'FORMAT_MISMATCH'
  | 'INDEX_OUT_OF_RANGE'
  | 'ASSEMBLER_FAILED'
  | 'FILTER_IN_STENCIL'
  | 'FILTERS_TOO_DEEP'
  | 'MASKS_TOO_DEEP'
  | 'UNKNOWN_ANIMATION'
  | 'LOAD_FAILED'
  | 'FILE_TOO_LARGE'
  | 'INVALID_IMAGE'
  | 'IMAGE_TOO_LARGE'
  | 'UPLOAD_FAILED'
  | 'INVALID_ATLAS'
  | 'INVALID_FONT'
  | 'INVALID_MARKUP'
  | 'UNKNOWN_FRAME'
  | 'UNKNOWN_ASSET'
  | 'INVALID_PARTICLES'
  | 'INVALID_MAP'
  | 'UNKNOWN_LAYER'
  | 'UNKNOWN_OBJECT'
  | 'UNKNOWN_TILE'
  | 'INVALID_SCENE'
  | 'INVALID_MODEL'
  | 'INVALID_SVG'
  | 'UNKNOWN_ELEMENT'
  | 'INVALID_SPINE'
  | 'SPINE_VERSION'
  | 'REACT_VERSION'
  | 'UNKNOWN_SKIN'
  | 'UNKNOWN_SLOT'
  | 'UNKNOWN_BONE'
  | 'UNKNOWN_ATTACHMENT'
  | 'UNSUPPORTED_EXTENSION'
  | 'TOO_MANY_LIGHTS'
  | 'TOO_MANY_MESHES'
  | 'TOO_MANY_VERTICES'
  | 'CANNOT_SAVE';

/** The error that Quadrille throws or reports. A call that throws one has changed nothing. */
export class QuadrilleError extends Error {
  /** What went wrong. Test this, and not the message, which may change between releases. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'QuadrilleError';
    this.code = code;
  }
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown), { cause: thrown });
}

export function messageOf(error: unknown): string {
  return asError(error).message;
}
