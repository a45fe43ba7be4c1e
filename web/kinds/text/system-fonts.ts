// The page's system and web fonts: one face for each, until a web font arrives and all are stale.
import { forgetGlyphs } from './glyph-cache.js';
import type { LabelStyle } from './label-style.js';
import { SystemFace } from './system-face.js';

type FontChoice = Pick<LabelStyle, 'fontFamily' | 'fontStyle' | 'fontWeight' | 'stroke'>;

const MOST_FACES = 256;
const GENERIC =
  /^(serif|sans-serif|monospace|cursive|fantasy|math|emoji|(system-)?ui(-[a-z-]+)?|-apple-system)$/i;

const faces = new Map<string, SystemFace>();
// Labels that change tend to share a font, and a key for the map costs more than their layout.
let last: (FontChoice & { size: number; face: SystemFace }) | null = null;
let fonts: FontFaceSet | undefined;
let seenSize = 0;
let seenLoaded = 0;
let mayHaveLoaded = false;

function countLoaded(set: FontFaceSet): number {
  let count = 0;
  set.forEach(({ status }) => (count += Number(status === 'loaded')));
  return count;
}

function startWatching(): void {
  // A worker has its own.
  fonts = globalThis.document?.fonts ?? (globalThis as { fonts?: FontFaceSet }).fonts;
  fonts.addEventListener('loadingdone', () => (mayHaveLoaded = true));
  seenSize = fonts.size;
  seenLoaded = countLoaded(fonts);
}

/** A name such as Press Start 2P is valid in CSS only within quotes. */
function quoteFamilies(list: string): string {
  const names = list.match(/"[^"]*"|'[^']*'|[^,\s][^,]*/g) ?? [];
  const quote = (name: string): string =>
    GENERIC.test(name) ? name : JSON.stringify(name.replace(/^["']|["']$/g, ''));
  return names.map((name) => quote(name.trim())).join();
}

export function systemFace(
  { fontFamily, fontStyle, fontWeight, stroke }: FontChoice,
  size: number,
): SystemFace {
  if (
    last?.size === size &&
    !last.stroke === !stroke &&
    last.fontFamily === fontFamily &&
    last.fontWeight === fontWeight &&
    last.fontStyle === fontStyle
  )
    return last.face;
  if (!fonts) startWatching();
  // Browsers measure tiny text in whole pixels, and cap huge text, so those are scaled.
  const own = size < 8 || size > 500 ? 64 : size;
  const start = `${fontStyle} ${fontWeight} ${own}px `;
  if (faces.size === MOST_FACES) faces.clear();
  const key = `${!stroke} ${start}${fontFamily}`;
  const face =
    faces.get(key) ?? new SystemFace(start + quoteFamilies(fontFamily), own, Boolean(stroke));
  faces.set(key, face);
  last = { fontFamily, fontStyle, fontWeight, stroke, size, face };
  return face;
}

/**
 * True once after a web font has loaded, or been added or removed. Adding one that has already
 * loaded fires no event, so this is asked before each frame.
 */
export function haveFontsChanged(): boolean {
  if (!fonts) return false;
  const isLoading = fonts.status === 'loading';
  if (!mayHaveLoaded && !isLoading && fonts.size === seenSize) return false;
  mayHaveLoaded = isLoading;
  const [size, loaded] = [fonts.size, countLoaded(fonts)];
  if (size === seenSize && loaded === seenLoaded) return false;
  [seenSize, seenLoaded] = [size, loaded];
  faces.clear();
  last = null;
  forgetGlyphs();
  return true;
}
