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
  scaleZ: number;
  tint: number;
  frame: number;
  mask: number;
  indexInParent: number;
  hasMask: number;
  visible: number;
  blend: number;
  dirty: number;
}

export type Flags = Record<
  'position' | 'basis' | 'turn' | 'color' | 'content' | 'values' | 'order' | 'structure',
  number
>;

export interface NodeLayout extends Columns, Flags {
  /** Floats from one of a node's values to its next. */
  valueStride: number;
  blockSize: number;
  slotMask: number;
  maxNodes: number;
  maxClipDepth: number;
  maxImageSize: number;
}

/** A name and its number of floats, which is 0 for a sampler. */
export interface Variable {
  name: string;
  size: number;
}

/** A PassSource of src/material/effect_builder.h. */
export interface PassPlan {
  vertex: string;
  fragment: string;
  output: string;
  defines: string;
  readsPosition: boolean;
  readsUv: boolean;
  state: number[];
}

export interface EffectPlan {
  attributes: Variable[];
  uniforms: Variable[];
  passes: PassPlan[];
  padding: number;
}

export interface CoreRenderer {
  setScreen(columns: number, rows: number, width: number, height: number, background: number): void;
  render(always: number): number;
  capture(drawLimit: number): number;
  renderTarget(target: number): number;
  bindTarget(target: number): void;
  holds(target: number): boolean;
  cameraAddress(count: number): number;
  owns(node: number): boolean;
  advance(): number;
  update(): number;
  pick(): boolean;
  findPickedPoint(node: number): void;
  describeProblem(index: number): number;
  contextLost(): void;
  collectTexture(image: number): void;
  statAt(index: number): number;
  delete(): void;
}

export interface WasmModule {
  HEAPU8: Uint8Array;
  GL: {
    getNewId(table: unknown[]): number;
    registerContext(gl: WebGL2RenderingContext, attributes: { majorVersion: number }): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
  UTF8ToString(address: number): string;
  stackSave(): number;
  stackRestore(top: number): void;
  /** Set by JavaScript and called by wasm. */
  outOfMemory(): never;
  /** These five are set by JavaScript and called by wasm. They must not throw. */
  uploadImage(gl: WebGL2RenderingContext, image: number, x: number, y: number): boolean;
  drawCustom(gl: WebGL2RenderingContext, slot: number, camera: number, frame: number): void;
  refineShape(slot: number, scale: number): void;
  makeGlyphs(slot: number, scale: number): void;
  acceptHit(slot: number): boolean;

  scratchAddress(words: number): number;
  statusCode(status: number): number;
  resultsAddress(): number;

  nodeLayout(): number;
  blockAddress(slot: number): number;
  noteWrites(): void;
  liveNodes(): number;
  blankNode(): number;
  createNode(): number;
  makeScene(node: number): void;
  isScene(node: number): boolean;
  attach(child: number, parent: number): number;
  detach(node: number): void;
  destroyNode(node: number): void;
  toGlobal(node: number, x: number, y: number): void;
  toLocal(node: number, x: number, y: number): boolean;
  worldBounds(node: number): void;
  parentSlot(slot: number): number;
  covers(node: number, x: number, y: number): boolean;
  worldToScreen: () => void;
  screenToPlane(node: number): void;

  setKind(node: number, kind: number): void;
  clearShape(node: number): void;
  addShapeTriangles(
    node: number,
    vertices: number,
    indices: number,
    thickness: number,
    paintType: number,
    color: number,
    ramp: number,
    ...line: [number, number, number, number]
  ): void;
  setShapeDetail(node: number, detail: number): void;
  setPrimitiveGeometry(node: number, vertices: number, indices: number): void;
  setPrimitiveMode(node: number, topology: number, pointSize: number): void;
  setClipRect(
    node: number,
    present: boolean,
    x: number,
    y: number,
    width: number,
    height: number,
    radius: number,
  ): void;
  setClipMode(node: number, alphaThreshold: number, inverted: boolean): void;
  setStencil(clip: number, stencil: number): number;
  sizeTarget(node: number, frame: number, columns: number, rows: number, resolution: number): void;
  setTargetMode(node: number, autoUpdate: boolean, clears: boolean): void;
  requestUpdate(node: number): void;
  requestErase(node: number): void;

  createEffect(textAt: number): number;
  destroyEffect(effect: number): void;
  createMaterial(effect: number, filterKind: number): number;
  destroyMaterial(material: number): void;
  editMaterial(material: number): number;
  setMaterialImage(material: number, index: number, image: number): void;
  setMaterial(node: number, material: number): number;
  setFilters(node: number, count: number): void;

  setSpriteMode(node: number, mode: number): number;
  setSpriteMesh(node: number, vertices: number, indicesAt: number, indices: number): void;
  startStreak(node: number): number;
  internFormat(textAt: number): number;
  setVertices(
    node: number,
    format: number,
    vertices: number,
    indicesAt: number,
    indices: number,
  ): void;
  setAnimationSteps(node: number, count: number): void;
  setAnimationMode(
    node: number,
    speed: number,
    loops: boolean,
    playing: boolean,
    reports: boolean,
  ): void;
  seekAnimation(node: number, index: number): void;
  describeAnimation(node: number): void;

  setLabelLayout(node: number, followsScale: boolean, keepsRoom: boolean): void;
  setGlyphs(node: number, count: number): void;
  dropAllGlyphs(): void;

  orderParticles(node: number, order: number, value: number): number;

  setTileSet(map: number, rows: number, steps: number): void;
  startTileLayer(node: number, map: number, repeatedGid: number, axes: number): void;
  setTiles(node: number, column: number, row: number, columns: number, rows: number): number;
  getTile(node: number, column: number, row: number): number;
  setParallax(map: number, layer: number): void;
  convertCell(map: number, toCell: boolean): void;

  createImage(
    width: number,
    height: number,
    filter: number,
    wrap: number,
    mipmaps: boolean,
    packs: boolean,
    drawnBy: number,
  ): number;
  updateImage(image: number, wholeFrame: number, width: number, height: number): void;
  destroyImage(image: number): number;
  createWholeFrame(image: number): number;
  isPolygon(frame: number): boolean;
  cropFrame(frame: number, x: number, y: number, width: number, height: number): number;
  describeFrame(frame: number): void;
  describeBorders(frame: number): void;
  destroyFrame(frame: number): void;

  /** These two return an address for objectAt(). */
  orderMeshes(order: number, node: number, first: number, second: number): number;
  createAtlasFrame(image: number, texelCount: number, indexCount: number): number;
  createRenderer(scene: number, ...batching: boolean[]): number;
}
