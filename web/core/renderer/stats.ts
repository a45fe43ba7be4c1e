import { countedImages } from '../textures/images.js';
import { wasm, type WasmRenderer } from '../wasm/runtime.js';
import { rendererHooks } from './hooks.js';

/** A live view of the last frame drawn, and of the page. Spread it to keep a copy. */
export interface RendererStats {
  /** Draw calls in the last frame that was drawn. */
  readonly drawCalls: number;
  /** Plain sprites, particles and tiles submitted, for all cameras and render textures. */
  readonly quads: number;
  /** Vertices, indices and pixels sent to the GPU. */
  readonly uploadedBytes: number;
  /** Heap allocations in the renderer. Zero in a warm frame. */
  readonly allocations: number;
  /** Nodes on the whole page, in a scene or not. */
  readonly liveNodes: number;
  /** Images on the whole page. Crops and atlas frames share theirs. */
  readonly liveTextures: number;
  /** The size of the web page's glyph cache, in memory and again on each GPU. */
  readonly glyphBytes: number;
}

/** @internal `core` gives null once the renderer has been destroyed. */
export function createStats(core: () => WasmRenderer | null): RendererStats {
  return Object.freeze({
    get drawCalls(): number {
      return core()?.drawCalls() ?? 0;
    },
    get quads(): number {
      return core()?.quads() ?? 0;
    },
    get uploadedBytes(): number {
      return core()?.uploadedBytes() ?? 0;
    },
    get allocations(): number {
      return core()?.allocations() ?? 0;
    },
    get liveNodes(): number {
      return wasm.liveNodes();
    },
    get liveTextures(): number {
      return countedImages.size;
    },
    get glyphBytes(): number {
      return rendererHooks.reduce((sum, hooks) => sum + (hooks.glyphBytes?.() ?? 0), 0);
    },
  });
}
