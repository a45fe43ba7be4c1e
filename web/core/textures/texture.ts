import { checkFinite, checkOptions } from '../checks.js';
import { cancelCollection, whenCollected } from '../collector.js';
import { QuadrilleError } from '../errors.js';
import { checkNotDrawing } from '../wasm/drawing.js';
import { requireWasm, result, wasm } from '../wasm/runtime.js';
import { cutGrid, type GridOptions } from './grid.js';
import {
  checkSampling,
  countedImages,
  destroyImages,
  type Size,
  type Sampling,
  setBitmap,
  TEXTURE_OPTIONS,
  type TextureOptions,
} from './images.js';
import { type Copy, LiveSource } from './live-source.js';
import { snapshot, type TextureSource } from './snapshot.js';

/** How much of each side keeps its size when a sliced sprite is stretched. */
export interface Borders {
  /** The width of the left border, in the texture's pixels. */
  left: number;
  /** The height of the top border, in the texture's pixels. */
  top: number;
  /** The width of the right border, in the texture's pixels. */
  right: number;
  /** The height of the bottom border, in the texture's pixels. */
  bottom: number;
}

/** @internal How to come by a resource again, as its entry in a scene file. */
export type Origin = Record<string, unknown> & { type: string };

interface Handles {
  frame: number;
  /** Zero unless the texture owns its image. */
  image: number;
}

function free({ frame, image }: Handles): void {
  wasm.destroyFrame(frame);
  if (image !== 0) destroyImages([image]);
}

const CONSTRUCTOR_KEY = Symbol();
let white: Texture | undefined;

function tooMany(): QuadrilleError {
  return new QuadrilleError(
    'TOO_MANY_TEXTURES',
    'A page can have about 2,000,000 textures, crops and atlas frames. Destroy the unused ones.',
  );
}

/**
 * An image that sprites can draw: a whole image, a frame of an atlas, or a crop of either. Any
 * number of sprites and renderers can share one.
 *
 * @example
 * const texture = await loadTexture('hero.png');
 * const head = texture.crop(0, 0, 16, 16);
 */
export class Texture {
  /** @internal Zero once destroyed. */
  $frame: number;
  /** @internal */
  $image: number;
  /** @internal The texture that owns the image. */
  readonly $whole: Texture;
  /** @internal */
  $source: LiveSource | null = null;
  /** @internal */
  $origin: Origin | null = null;
  /** @internal Takes the place of `$origin` in a scene that also holds `node`, whose file made it. */
  $partOf: { node: object; origin: Origin } | null = null;
  /** @internal */
  $width = 0;
  /** @internal */
  $height = 0;
  /** @internal */
  $pivotX = 0;
  /** @internal */
  $pivotY = 0;
  /** @internal */
  $duration: number | null = null;
  /** @internal */
  readonly $isPolygon: boolean;

  private constructor(key: symbol, frame: number, image: number, whole: Texture | null) {
    if (key !== CONSTRUCTOR_KEY) {
      throw new QuadrilleError('INVALID_VALUE', 'Make textures with Texture.from() or a loader.');
    }
    this.$frame = frame;
    this.$image = image;
    this.$whole = whole ?? this;
    this.$isPolygon = wasm.isPolygon(frame);
    this.$measure();
    // Sprites hold their textures, and parts hold the whole, so nothing in use is ever collected.
    whenCollected(this, free, this.$handles());
  }

  /**
   * A texture of what an image, canvas or video shows now. Call `update()` to copy it again.
   *
   * @example
   * const texture = Texture.from(canvas, { filter: 'nearest' });
   */
  static from(source: TextureSource, options?: TextureOptions): Texture {
    requireWasm('Texture.from()');
    const sampling = checkSampling(checkOptions(options, 'Texture.from()', TEXTURE_OPTIONS));
    const live = new LiveSource(source);
    const texture = Texture.$own(live.copy(), sampling);
    live.onReplace = (copy, differs) => texture.#setPixels(copy, differs);
    texture.$source = live;
    return texture;
  }

  /** One white pixel, to be sized and tinted. It is shared, so `destroy()` leaves it as it is. */
  static get white(): Texture {
    requireWasm('Texture.white');
    return (white ??= Object.assign(
      Texture.$own(
        snapshot(new ImageData(new Uint8ClampedArray(4).fill(255), 1, 1)),
        [0, 0, false, true],
        true,
      ),
      { $origin: { type: 'white' } },
    ));
  }

  /** @internal For a RenderTexture, which the texture keeps alive. */
  static $forTarget(node: { $id: number }, size: Size, sampling: Sampling): Texture {
    return Object.assign(Texture.$own(size, sampling, false, node.$id), {
      $origin: { type: 'target', node },
    });
  }

  /** @internal Takes ownership of a premultiplied bitmap. */
  static $own(
    bitmap: ImageBitmap | Size,
    sampling: Sampling,
    internal = false,
    drawnBy = 0,
  ): Texture {
    checkNotDrawing('make a texture');
    const image = wasm.createImage(bitmap.width, bitmap.height, ...sampling, drawnBy);
    if (!internal) countedImages.add(image);
    setBitmap(image, bitmap);
    const frame = image && wasm.createWholeFrame(image);
    if (frame !== 0) return new Texture(CONSTRUCTOR_KEY, frame, image, null);
    destroyImages([image]);
    throw tooMany();
  }

  /** @internal Wraps a new frame of this texture's image. */
  $part(frame: number): Texture {
    if (frame === 0) throw tooMany();
    return new Texture(CONSTRUCTOR_KEY, frame, this.$image, this.$whole);
  }

  /** @internal Gives a new texture, which nothing uses yet, another frame of the same image. */
  $reframe(frame: number): void {
    if (frame === 0) throw tooMany();
    cancelCollection(this);
    wasm.destroyFrame(this.$frame);
    this.$frame = frame;
    this.$measure();
    whenCollected(this, free, this.$handles());
  }

  /** The width in pixels. For an atlas frame, the untrimmed width divided by the atlas's scale. */
  get width(): number {
    return this.$width;
  }

  /**
   * The height in pixels. For an atlas frame, the untrimmed height divided by the atlas's scale.
   */
  get height(): number {
    return this.$height;
  }

  /** Seconds for which an Aseprite frame is shown; otherwise `null`. */
  get duration(): number | null {
    return this.$duration;
  }

  /** The nine-slice borders from its atlas, and otherwise zeros. */
  get borders(): Readonly<Borders> {
    this.$checkAlive();
    wasm.describeBorders(this.$frame);
    return Object.freeze({ left: result(0), top: result(1), right: result(2), bottom: result(3) });
  }

  /** Whether it, or the image that it is a part of, has been destroyed. */
  get destroyed(): boolean {
    return this.$frame === 0 || this.$whole.$frame === 0;
  }

  /** A texture of one rectangle of this one. The two share their pixels. */
  crop(x: number, y: number, width: number, height: number): Texture {
    this.$checkAlive();
    // A sheet cut in thirds can end a rounding error past its edge.
    const fits = (start: number, length: number, limit: number): boolean =>
      start >= 0 && length > 0 && start + length <= limit + 1e-6;
    const across = fits(checkFinite(x, 'x'), checkFinite(width, 'width'), this.$width);
    if (!across || !fits(checkFinite(y, 'y'), checkFinite(height, 'height'), this.$height)) {
      throw new QuadrilleError(
        'INVALID_VALUE',
        `crop(${x}, ${y}, ${width}, ${height}) must have an area, and lie inside the texture, ` +
          `which is ${this.$width} × ${this.$height}.`,
      );
    }
    if (this.$isPolygon) {
      throw new QuadrilleError(
        'INVALID_VALUE',
        'A frame packed as a polygon cannot be cropped. Export the atlas with rectangles.',
      );
    }
    const part = this.$part(wasm.cropFrame(this.$frame, x, y, width, height));
    part.$origin = { type: 'crop', texture: this, x, y, width, height };
    return part;
  }

  /**
   * Cuts it into cells of one size, row by row. A part of a cell at the right or the bottom is left out.
   *
   * @example
   * const runner = new AnimatedSprite({ frames: sheet.grid(16, 16).slice(0, 8) });
   */
  grid(width: number, height: number, options?: GridOptions): Texture[] {
    this.$checkAlive();
    const { corners } = cutGrid(
      this,
      width,
      height,
      checkOptions(options, 'grid()', ['margin', 'spacing']),
    );
    return corners.map(({ x, y }) => this.crop(x, y, width, height));
  }

  /** Copies the source of `Texture.from` again, at its present size. A loaded image has none. */
  update(): void {
    this.$checkAlive();
    const whole = this.$whole;
    if (!whole.$source) return;
    checkNotDrawing('update a texture');
    whole.#setPixels(whole.$source.copy(), true);
  }

  /**
   * Frees it now, without waiting for the garbage collector. A whole image takes its crops with it.
   * Sprites that still have it draw nothing. A second call does nothing.
   */
  destroy(): void {
    if (this.$frame === 0 || this === white) return;
    checkNotDrawing('destroy a texture');
    cancelCollection(this);
    free(this.$handles());
    this.$frame = 0;
    this.$source?.close();
    this.$source = null;
  }

  #setPixels(copy: Copy, differs: boolean): void {
    setBitmap(this.$image, copy);
    if (!differs) return;
    wasm.updateImage(this.$image, this.$frame, copy.width, copy.height);
    this.$measure();
  }

  /** @internal */
  $checkAlive(): void {
    if (!this.destroyed) return;
    throw new QuadrilleError(
      'TEXTURE_DESTROYED',
      'The texture, or the image or atlas that it is part of, was destroyed. Load it again.',
    );
  }

  /** @internal */
  $handles(): Handles {
    return { frame: this.$frame, image: this.$whole === this ? this.$image : 0 };
  }

  /** @internal */
  $measure(): void {
    wasm.describeFrame(this.$frame);
    this.$width = result(0);
    this.$height = result(1);
    this.$pivotX = result(2);
    this.$pivotY = result(3);
  }
}
