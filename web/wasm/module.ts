// The types of what bindings/ exports. Handles and addresses are plain numbers.

export interface Columns {
  x: number;
  y: number;
  rotation: number;
  scaleX: number;
  scaleY: number;
  skewX: number;
  skewY: number;
  opacity: number;
  localZ: number;
  globalZ: number;
  anchorX: number;
  anchorY: number;
  width: number;
  height: number;
  tint: number;
  frame: number;
  visible: number;
  blend: number;
  dirty: number;
}

export interface NodeLayout {
  columns: Columns;
  flags: Record<'position' | 'basis' | 'color' | 'content' | 'order' | 'structure', number>;
  blendModes: string[];
  blockSize: number;
  slotMask: number;
  maxNodes: number;
}

export interface AtlasDescription {
  error: string;
  pages: { image: string; premultiplied: boolean }[];
  frames: { name: string; aliases: string[]; page: number; duration: number }[];
  animations: { name: string; steps: (number | string)[] }[];
  relatedFiles: string[];
}

export interface AtlasFile {
  describe(): AtlasDescription;
  frameFits(index: number, image: number): boolean;
  createFrame(index: number, image: number): number;
  delete(): void;
}

export interface CoreRenderer {
  setView(columns: number, rows: number, width: number, height: number, background: number): void;
  render(always: boolean): number;
  describeProblem(index: number): void;
  contextLost(): void;
  collectTextures(): void;
  drawCalls(): number;
  quads(): number;
  uploadedBytes(): number;
  allocations(): number;
  delete(): void;
}

export interface WasmModule {
  HEAPU8: Uint8Array;
  GL: {
    registerContext(gl: WebGL2RenderingContext, attributes: { majorVersion: number }): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
  /** Set by JavaScript and called by wasm. It must not throw. */
  uploadImage(gl: WebGL2RenderingContext, image: number): boolean;

  statusCode(status: number): string;
  resultsAddress(): number;

  nodeLayout(): NodeLayout;
  blockAddress(slot: number): number;
  liveNodes(): number;
  createNode(): number;
  makeScene(node: number): void;
  isScene(node: number): boolean;
  attach(child: number, parent: number): number;
  detach(node: number): void;
  destroyNode(node: number): void;
  toGlobal(node: number, x: number, y: number): void;
  toLocal(node: number, x: number, y: number): boolean;
  worldBounds(node: number): void;

  maxImageSize: number;
  createImage(width: number, height: number, filter: number, wrap: number, mips: boolean): number;
  updateImage(image: number, wholeFrame: number, width: number, height: number): void;
  destroyImage(image: number): void;
  liveImages(): number;
  createWholeFrame(image: number): number;
  isPolygon(frame: number): boolean;
  cropFrame(frame: number, x: number, y: number, width: number, height: number): number;
  describeFrame(frame: number): void;
  destroyFrame(frame: number): void;

  AtlasFile: new (json: string) => AtlasFile;
  Renderer: new (scene: number) => CoreRenderer;
}
