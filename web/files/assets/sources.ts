// The files that an asset may be loaded from, and the choice among them.
import { checkOptions, checkText, invalid, isPlainObject } from '../../core/checks.js';
import { addressFrom } from '../../host/loading/download.js';
import { checkResolution } from '../../host/loading/frames.js';
import { extensionOf, fileNameOf } from '../file-types.js';

export const IMAGE_FORMATS = ['avif', 'webp', 'png', 'jpg', 'jpeg', 'gif', 'bmp'] as const;
export type ImageFormat = (typeof IMAGE_FORMATS)[number];

// Textures that are compressed for a GPU, which no browser decodes.
const GPU_FORMATS = ['ktx', 'ktx2', 'dds', 'basis', 'astc', 'bc7', 'etc', 'etc2'];
const MAX_SOURCES = 256;

/** @internal */
export interface Source {
  url: string;
  extension: string;
  /** Of its picture: `webp` for `sheet.webp.json`. For any other file, its extension. */
  format: string;
  /** Undefined if neither its name nor the manifest says. */
  resolution: number | undefined;
  /** In any unit, for its share of the progress. */
  size: number | undefined;
}

/** @internal */
export interface Preferences {
  resolution: number;
  formats: readonly string[];
}

function checkCount(count: number, subject: string): void {
  if (count <= MAX_SOURCES) return;
  throw invalid(`${subject}'s number of sources`, `at most ${MAX_SOURCES}`, count);
}

/** `a.{webp,png}` is `a.webp` and `a.png`. A data URL's braces are its contents. */
function expand(address: string, subject: string): string[] {
  if (/^data:/i.test(address)) return [address];
  let addresses = [''];
  address.split(/\{([^{},]*,[^{}]*)\}/).forEach((part, i) => {
    const choices = i % 2 === 0 ? [part] : part.split(',').map((choice) => choice.trim());
    checkCount(addresses.length * choices.length, subject);
    addresses = addresses.flatMap((start) => choices.map((choice) => start + choice));
  });
  return addresses;
}

function formatOf(url: string): string {
  const inner = /\.([^.]+)\.(json|plist|atlas|fnt)$/.exec(fileNameOf(url))?.[1] ?? '';
  return [...IMAGE_FORMATS, ...GPU_FORMATS].includes(inner) ? inner : extensionOf(url);
}

/** A hash may come before `@2x` or after it. */
function resolutionOf(url: string): number | undefined {
  const written = /(?:@|%40)(\d*\.?\d+)x(?![a-z\d])/.exec(fileNameOf(url))?.[1];
  return written === undefined ? undefined : Number(written);
}

function readSource(given: unknown, base: string, subject: string): Source[] {
  const { src, resolution, format, progressSize } = isPlainObject(given)
    ? checkOptions(given, `${subject}'s source`, ['src', 'resolution', 'format', 'progressSize'])
    : ({ src: given } as Record<string, unknown>);
  if (!(src instanceof URL) && (typeof src !== 'string' || src.trim() === '')) {
    throw invalid(`${subject}'s src`, 'an address, or a list of them', src);
  }
  return (src instanceof URL ? [src.href] : expand(src, subject)).map((address) => {
    const url = addressFrom(address, base) ?? address;
    return {
      url,
      extension: extensionOf(url),
      format: checkText(format ?? formatOf(url), `${subject}'s format`),
      resolution: checkResolution(resolution ?? resolutionOf(url), `${subject}'s resolution`),
      size: Number.isFinite(progressSize) ? (progressSize as number) : undefined,
    };
  });
}

/** @internal `src` is one source or a list of them. There is at least one in the result. */
export function readSources(src: unknown, base: string, subject: string): Source[] {
  const list: unknown[] = Array.isArray(src) && src.length > 0 ? src : [src];
  checkCount(list.length, subject);
  const sources = list.flatMap((each) => readSource(each, base, subject));
  checkCount(sources.length, subject);
  // Beside `a@2x.json`, plain `a.json` is at 1, whatever scale is written in it.
  if (sources.some(({ resolution }) => resolution)) for (const one of sources) one.resolution ??= 1;
  return sources;
}

/** @internal Those of the least resolution that is enough, or else the greatest. The best is first. */
export function rankSources(sources: Source[], { resolution, formats }: Preferences): Source[] {
  const decodable = sources.filter(({ format }) => !GPU_FORMATS.includes(format));
  const usable = decodable.length > 0 ? decodable : sources;
  const offered = usable.map((source) => source.resolution ?? 1);
  // A zoomed page's devicePixelRatio can be a rounding error above a whole number.
  const enough = offered.filter((each) => each >= resolution - 1e-3);
  const chosen = enough.length > 0 ? Math.min(...enough) : Math.max(...offered);
  const rank = ({ format }: Source): number =>
    formats.includes(format) ? formats.indexOf(format) : formats.length;
  return usable.filter((_, i) => offered[i] === chosen).sort((a, b) => rank(a) - rank(b));
}
