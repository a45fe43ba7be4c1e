// The node of a Raster. Before each frame it checks that its picture suits the views, and if not,
// has the browser draw another.
import { cssColor, parseColor } from '../../../core/color.js';
import { rendererHooks, type Viewer } from '../../../core/renderer/hooks.js';
import { reportSoon } from '../../../core/stray-errors.js';
import { messageOf, QuadrilleError } from '../../../core/errors.js';
import { DrawNode } from '../../shape/draw-node.js';
import type { Palette, Role } from '../palette.js';
import type { Raster } from '../reader/drawing.js';
import { type Box, grow, heightOf, intersection, widthOf } from '../reader/geometry.js';
import { fit, measureFit } from './raster-fit.js';
import {
  decode,
  destroyPicture,
  makePicture,
  type Picture,
  type RasterSource,
  scaleKey,
  sources,
} from './raster-source.js';

const MAX_SIDE = 4096;
// A picture with no more pixels than this has all of the ink, so that no pan needs another.
const WHOLE_PIXELS = 2 ** 20;
// While a zoom goes on, a picture is stretched up to this much.
const MOST_STRETCH = 1.5;
const EXACT = 1.0001;
// Clones at different fractions of a pixel each need a picture to be sharp. With no more than this
// many at one scale, a crowd of them still batches.
const MOST_OFFSETS = 4;
const FRAMES_TO_REST = 3;
// In one frame, the pictures that are left once this has passed wait for the next.
const FRAME_MILLISECONDS = 8;
const ROLES: Role[] = ['fill', 'stroke', 'color'];

const views: WeakRef<RasterView>[] = [];
const decodings = new Set<Promise<void>>();
// The time at which this frame's first picture was begun, or 0.
const clock = new Float64Array(1);

function fitViews(viewer: Viewer, isFinal: boolean): void {
  clock[0] = 0;
  for (let i = views.length; i-- > 0;) {
    const view = views[i]!.deref();
    if (view && !view.destroyed) view.fitTo(viewer, isFinal);
    else views.copyWithin(i, -1).pop();
  }
}

const pending = (): Promise<unknown> | undefined =>
  decodings.size > 0 ? Promise.all(decodings) : undefined;

function report(action: string, cause: unknown): void {
  const message = `The browser could not ${action} a part of an SVG (${messageOf(cause)}). Export that part as an image.`;
  reportSoon(new QuadrilleError('INVALID_SVG', message, { cause }));
}

/** The declarations that fragment.ts leaves room for. */
function declare(colorOf: (role: Role) => number | undefined): string {
  return ROLES.map((role) => {
    const argb = colorOf(role);
    if (argb === undefined) return '';
    const declaration = `${role}:${cssColor(argb)} !important;`;
    return `--quadrille-${declaration}${role === 'color' ? declaration : ''}`;
  }).join('');
}

/** Along one axis: from a whole pixel before `low` to one after `high`. */
function snap(low: number, high: number, scale: number, origin: number): [number, number] {
  return [
    (Math.floor(low * scale + origin) - 1 - origin) / scale,
    (Math.ceil(high * scale + origin) + 1 - origin) / scale,
  ];
}

function covers({ area }: Picture): boolean {
  return (
    area.left <= fit.left &&
    area.top <= fit.top &&
    area.right >= fit.right &&
    area.bottom >= fit.bottom
  );
}

function hasScale({ scaleX, scaleY }: Picture, most: number): boolean {
  const across = fit.scaleX / scaleX;
  const down = fit.scaleY / scaleY;
  return Math.max(across, down, 1 / across, 1 / down) < most;
}

function isOnPixels({ area }: Picture): boolean {
  const x = area.left * fit.scaleX + fit.originX;
  const y = area.top * fit.scaleY + fit.originY;
  return Math.abs(x - Math.round(x)) + Math.abs(y - Math.round(y)) < 0.01;
}

/** `fallback` is a picture that will do, if there are too many already. */
function findShared(
  source: RasterSource,
  isExact: boolean,
  fallback: Picture | null,
): Picture | null {
  const pictures = source.pictures.get(scaleKey(fit));
  let count = 0;
  for (let i = 0; pictures && i < pictures.length; i++) {
    const picture = pictures[i]!;
    if (!covers(picture) || !hasScale(picture, EXACT)) continue;
    if (!isExact || isOnPixels(picture)) return picture;
    fallback ??= picture;
    count++;
  }
  return count >= MOST_OFFSETS ? fallback : null;
}

/** Lowers the scale of `fit` until what is in view fits in one texture. */
function limitScale(): void {
  const most =
    Math.max((fit.right - fit.left) * fit.scaleX, (fit.bottom - fit.top) * fit.scaleY) /
    (MAX_SIDE - 4);
  fit.scaleX /= Math.max(most, 1);
  fit.scaleY /= Math.max(most, 1);
}

function areaToDraw(ink: Box): Box {
  const { scaleX, scaleY } = fit;
  const isSmall = widthOf(ink) * scaleX * heightOf(ink) * scaleY <= WHOLE_PIXELS;
  const margin = (side: number, scale: number): number =>
    Math.min(isSmall ? Infinity : side / 4, Math.max((MAX_SIDE - 4) / scale - side, 0) / 2);
  const part = intersection(
    ink,
    grow(fit, margin(widthOf(fit), scaleX), margin(heightOf(fit), scaleY)),
  );
  const [left, right] = snap(part.left, part.right, scaleX, fit.originX);
  const [top, bottom] = snap(part.top, part.bottom, scaleY, fit.originY);
  return { left, top, right, bottom };
}

export class RasterView extends DrawNode {
  /** Of the elements within it, by id. */
  readonly palettes = new Map<string, Palette>();

  readonly #raster: Raster;
  readonly #palette: Palette | null;
  #source: RasterSource;
  #picture: Picture | null = null;
  /** A source that could not be drawn is not tried again in every frame. */
  #failed: RasterSource | null = null;
  #isStale = false;
  #css = '';
  #isDecoding = false;
  /** A number that changes when its scale or place does, and for how many frames it has not. */
  readonly #rest = new Float64Array(2);

  static {
    rendererHooks.push({ fitViews, pending });
  }

  constructor(raster: Raster, palette: Palette | null) {
    super();
    this.#raster = raster;
    this.#palette = palette;
    this.#source = sources.get(raster)!;
    this.#paint();
    views.push(new WeakRef(this));
  }

  fitTo(viewer: Viewer, isFinal: boolean): void {
    const source = this.#source;
    if (source === this.#failed || !measureFit(this, source.ink, viewer)) return;
    limitScale();
    const rest = this.#rest;
    const pose = fit.scaleX + 3 * fit.scaleY + 7 * fit.originX + 13 * fit.originY;
    rest[1] = pose === rest[0] ? rest[1]! + 1 : 0;
    rest[0] = pose;
    const isExact = isFinal || rest[1] >= FRAMES_TO_REST;
    const own = this.#isStale ? null : this.#picture;
    const suits = own !== null && covers(own) && hasScale(own, isExact ? EXACT : MOST_STRETCH);
    if (suits && (!isExact || isOnPixels(own))) return;
    const shared = findShared(source, isExact, suits ? own : null);
    if (shared && shared !== own) return this.#show(shared);
    // One that only this node uses can be replaced without adding to their number.
    if (shared && shared.users > 1) return;
    const now = performance.now();
    clock[0] ||= now;
    if (own && !isFinal && now - clock[0] > FRAME_MILLISECONDS) return;
    try {
      this.#show(makePicture(source, areaToDraw(source.ink), fit.scaleX, fit.scaleY));
    } catch (cause) {
      this.#failed = source;
      report('draw', cause);
    }
  }

  /** The browser must read the markup again, so the new colours show a moment later. */
  recolor(): void {
    if (this.#isDecoding || this.destroyed) return;
    this.#isDecoding = true;
    const decoding: Promise<void> = this.#catchUp()
      .catch((cause: unknown) => report('recolour', cause))
      .finally(() => decodings.delete(decoding));
    decodings.add(decoding);
  }

  override $release(): void {
    super.$release();
    this.#drop();
  }

  #colorRules(): string {
    const rule = (selector: string, declarations: string): string =>
      declarations && `${selector}{${declarations}}`;
    let css = rule(
      'svg svg>g',
      declare((role) => this.#palette?.find(role)),
    );
    // A pattern or a filter takes `currentColor` too, but not the fill of what it paints.
    css += rule(
      'svg svg>defs>g',
      declare((role) => (role === 'color' ? this.#palette?.find(role) : undefined)),
    );
    for (const [id, { given }] of this.palettes) {
      const own = declare((role) =>
        given[role] === null ? undefined : parseColor(given[role], role),
      );
      css += rule(`#${CSS.escape(id)}`, own);
    }
    return css;
  }

  async #catchUp(): Promise<void> {
    try {
      // Colours that are set together need one decoding.
      await Promise.resolve();
      for (let css; (css = this.#colorRules()) !== this.#css; this.#css = css) {
        const original = sources.get(this.#raster)!;
        this.#source = css ? { ...(await decode(this.#raster, css)), ink: original.ink } : original;
        this.#isStale = true;
      }
    } finally {
      this.#isDecoding = false;
    }
  }

  #show(picture: Picture): void {
    picture.users++;
    this.#drop();
    this.#picture = picture;
    this.#isStale = false;
    this.#paint();
  }

  #drop(): void {
    if (this.#picture && --this.#picture.users === 0) destroyPicture(this.#picture);
    this.#picture = null;
  }

  /** Its rectangle is always that of the ink, so that its bounds do not depend on the view. */
  #paint(): void {
    const { ink } = this.#source;
    this.clear().rect(ink.left, ink.top, widthOf(ink), heightOf(ink));
    this.smooth = false;
    if (!this.#picture) return void this.fill('#0000');
    const { texture, area, scaleX, scaleY } = this.#picture;
    const transform = { x: area.left, y: area.top, scaleX: 1 / scaleX, scaleY: 1 / scaleY };
    this.fill({ texture, transform, repeat: false });
  }
}
