import { checkFunction, invalid } from '../../core/checks.js';
import { messageOf, QuadrilleError } from '../../core/errors.js';
import { rendererHooks } from '../../core/renderer/hooks.js';
import { checkAlive, describe, isGone } from '../../core/scene/columns.js';
import { deferUpdate } from '../../core/scene/deferred.js';
import { endTicket, Roster, type Ticket } from '../../core/scene/roster.js';
import {
  Textured,
  TEXTURED_PROPERTIES,
  type TexturedProperties,
} from '../../core/scene/textured.js';
import { Texture } from '../../core/textures/texture.js';
import { checkNotDrawing, drawing } from '../../core/wasm/drawing.js';
import { wasm } from '../../core/wasm/runtime.js';
import { Assembler } from './assembler.js';
import { RenderData } from './render-data.js';
import { VertexFormat } from './vertex-format.js';

/** Options for `new RenderNode()`. Each sets the property of the same name. */
export interface RenderNodeProperties extends TexturedProperties {
  assembler?: Assembler | null;
}

const PROPERTIES = ['assembler', ...TEXTURED_PROPERTIES];

// Those with a fillBuffers(). It runs before a frame enters wasm, where a throw could corrupt nothing.
const fillers = new Roster<RenderNode>();
const fill = (node: RenderNode): void => node.$fill();

function checkAssembler(assembler: unknown): void {
  if (!(assembler instanceof Assembler)) {
    const expected = 'null or an instance of a class that extends Assembler';
    throw invalid('assembler', expected, assembler);
  }
  if (!(assembler.format instanceof VertexFormat)) {
    throw invalid("An assembler's format", 'a VertexFormat', assembler.format);
  }
  checkFunction(Reflect.get(assembler, 'updateRenderData'), "An assembler's updateRenderData");
}

/**
 * A node whose geometry comes from an Assembler. With the standard format it batches with sprites.
 *
 * @example
 * const ribbon = new RenderNode({ assembler: new RibbonAssembler(), material });
 */
export class RenderNode extends Textured {
  #assembler: Assembler | null = null;
  #data: RenderData | null = null;
  #filler: Ticket<RenderNode> | null = null;
  #isDirty = false;
  /** Its assembler threw. It rests until the node is marked, or it would throw on every frame. */
  #hasFailed = false;

  static {
    rendererHooks.push({ beforeDraw: (core) => fillers.visit(core, fill) });
  }

  constructor(properties?: RenderNodeProperties) {
    super();
    wasm.makeAssembled(this.$id);
    super.$show(Texture.white);
    this.$assign(properties, 'new RenderNode()', PROPERTIES);
  }

  /** @internal */
  override $show(texture: Texture | null): void {
    super.$show(texture ?? Texture.white);
    if (texture !== this.$texture) this.markDirty();
  }

  /** The Assembler that writes its geometry, or `null` to draw nothing. */
  get assembler(): Assembler | null {
    return this.#assembler;
  }
  set assembler(value: Assembler | null) {
    if (value !== null) checkAssembler(value);
    if (isGone(this) || value === this.#assembler) return;
    checkNotDrawing("change a node's assembler");
    this.$release();
    wasm.setVertices(this.$id, 0, 0, 0, 0);
    this.#assembler = value;
    if (value?.fillBuffers) this.#filler = fillers.add(this);
    this.markDirty();
  }

  /** Asks for one call to the assembler's `updateRenderData` before the next frame. */
  markDirty(): void {
    checkAlive(this);
    if (this.#isDirty || !this.#assembler) return;
    this.#isDirty = true;
    deferUpdate(this);
  }

  /** @internal */
  override $release(): void {
    if (this.#filler) endTicket(this.#filler);
    this.#filler = this.#data = null;
  }

  /** @internal */
  $update(): void {
    this.#isDirty = this.#hasFailed = false;
    if (this.#assembler && !this.destroyed) this.#run(this.#assembler, 'updateRenderData');
  }

  /** @internal */
  $fill(): void {
    if (!this.#hasFailed) this.#run(this.#assembler!, 'fillBuffers');
  }

  /** Wasm gets the data only if the step succeeds, so a failure leaves the last good geometry. */
  #run(assembler: Assembler, step: 'updateRenderData' | 'fillBuffers'): void {
    drawing.active = true;
    try {
      if (step === 'updateRenderData' && this.#data?.format !== assembler.format) {
        checkAssembler(assembler);
        this.#data = new RenderData(assembler.format);
      }
      const data = this.#data!;
      assembler[step]!(this, data);
      if (data.$changed) data.$send(this.$id);
    } catch (cause) {
      this.#hasFailed = true;
      const code = cause instanceof QuadrilleError ? cause.code : 'ASSEMBLER_FAILED';
      const message =
        `${assembler.constructor.name || 'Assembler'}.${step}() failed for ${describe(this)}, which keeps its ` +
        `last geometry until markDirty(): ${messageOf(cause)}`;
      drawing.errors.push(new QuadrilleError(code, message, { cause }));
    }
    drawing.active = false;
  }
}
