// The page's system and web fonts. Wasm knows each by a number, and must hear when a web font arrives.

export interface FontChoice {
  fontFamily: string;
  fontWeight: 'normal' | 'bold' | number;
  fontStyle: 'normal' | 'italic';
  fontVariant: 'normal' | 'small-caps';
  fontKerning: 'normal' | 'none';
}

/** A CSS font is these two with a size between them. */
export interface SystemFont {
  style: string;
  families: string;
  kerning: CanvasFontKerning;
}

const GENERIC =
  /^(serif|sans-serif|monospace|cursive|fantasy|math|emoji|(system-)?ui(-[a-z-]+)?|-apple-system)$/i;

export const systemFonts: SystemFont[] = [];
// By family, and then by a number for the rest, since joining them into a key would be garbage.
const ids = new Map<string, Map<number, number>>();

let fonts: FontFaceSet | undefined;
let seenSize = 0;
let seenLoaded: FontFace[] = [];
let mayHaveLoaded = false;

function listLoaded(set: FontFaceSet): FontFace[] {
  const loaded: FontFace[] = [];
  set.forEach((face) => face.status === 'loaded' && loaded.push(face));
  return loaded;
}

const isStillThere = (face: FontFace): boolean => fonts!.has(face);

function startWatching(): void {
  // A worker has its own.
  fonts = globalThis.document?.fonts ?? (globalThis as { fonts?: FontFaceSet }).fonts;
  fonts.addEventListener('loadingdone', () => (mayHaveLoaded = true));
  seenSize = fonts.size;
  seenLoaded = listLoaded(fonts);
}

/** A name such as Press Start 2P is valid in CSS only within quotes. */
function quoteFamilies(list: string): string {
  const names = list.match(/"[^"]*"|'[^']*'|[^,\s][^,]*/g) ?? [];
  const quote = (name: string): string =>
    GENERIC.test(name) ? name : JSON.stringify(name.replace(/^["']|["']$/g, ''));
  return names.map((name) => quote(name.trim())).join();
}

function addFont(family: string, variety: number, style: string, kerns: boolean): number {
  if (!fonts) startWatching();
  ids.set(family, (ids.get(family) ?? new Map<number, number>()).set(variety, systemFonts.length));
  const kerning = kerns ? 'auto' : 'none';
  return systemFonts.push({ style, families: quoteFamilies(family), kerning }) - 1;
}

/** The place in `systemFonts` of the font that a span asks for, in a label of the style `base`. */
export function findFont(span: Partial<FontChoice>, base: FontChoice): number {
  const family = span.fontFamily ?? base.fontFamily;
  const given = span.fontWeight ?? base.fontWeight;
  const weight = given === 'normal' ? 400 : given === 'bold' ? 700 : Math.round(given);
  const style = span.fontStyle ?? base.fontStyle;
  const variant = span.fontVariant ?? base.fontVariant;
  const kerns = (span.fontKerning ?? base.fontKerning) === 'normal';
  const variety =
    8 * weight + (style === 'normal' ? 0 : 4) + (variant === 'normal' ? 0 : 2) + (kerns ? 0 : 1);
  return (
    ids.get(family)?.get(variety) ??
    addFont(family, variety, `${style} ${variant} ${weight}`, kerns)
  );
}

/**
 * True once after a web font has loaded, or been added or removed. Adding one that has already
 * loaded fires no event, so this is asked before each frame. Only `thoroughly` does it see that one
 * has taken the place of another, which costs a call for each font.
 */
export function haveFontsChanged(thoroughly: boolean): boolean {
  if (!fonts) return false;
  // Reading the status can make a string, so it is left alone while no font could be loading.
  const isLoading = seenLoaded.length < seenSize && fonts.status === 'loading';
  const hasSameFaces = fonts.size === seenSize && (!thoroughly || seenLoaded.every(isStillThere));
  if (!mayHaveLoaded && !isLoading && hasSameFaces) return false;
  mayHaveLoaded = isLoading;
  const loaded = listLoaded(fonts);
  const isSame = loaded.length === seenLoaded.length && seenLoaded.every(isStillThere);
  if (hasSameFaces && isSame) return false;
  [seenSize, seenLoaded] = [fonts.size, loaded];
  return true;
}
