// Reads BMFont's text, XML, JSON and binary. Counts in the file are often wrong, and are ignored.
import { readText } from '../../host/loading/document.js';
import type { Download } from '../../host/loading/download.js';
import { readBinary } from './font-binary.js';

/** One glyph of a bitmap font, with BMFont's field names. */
export interface GlyphMetrics {
  /** The left edge of its rectangle in the page. */
  x: number;
  /** The top edge of its rectangle in the page. */
  y: number;
  /** The width of its rectangle in the page. */
  width: number;
  /** The height of its rectangle in the page. */
  height: number;
  /** From the pen position to the glyph's left edge. */
  xoffset: number;
  /** From the top of the line to the glyph's top edge. */
  yoffset: number;
  /** How far the pen moves after the glyph. */
  xadvance: number;
  /** The id of the page that holds it. */
  page: number;
  /** Only for a glyph that is packed into one channel: 1 is blue, 2 green, 4 red and 8 alpha. */
  chnl?: number;
}

/** The `chnl` of a glyph that is not packed. */
export const ALL_CHANNELS = 15;

/** Names the picture that a glyph is drawn from. A page has one for each packed channel. */
export function pictureKey({
  page,
  chnl = ALL_CHANNELS,
}: Pick<GlyphMetrics, 'page' | 'chnl'>): number {
  return 16 * page + chnl;
}

// What a channel can hold, by BMFont's numbers.
const CONTENTS = ['glyph', 'outline', 'both', 'zero', 'one'] as const;
export type Content = (typeof CONTENTS)[number];

export interface FontFile {
  name: string;
  size: number;
  lineHeight: number;
  base: number;
  padding: number;
  /** As stated, which need not be the size of the images. */
  pageSize: [number, number];
  /** What red, green, blue and alpha hold, if the file says. */
  channels: (Content | undefined)[];
  isPacked: boolean;
  /** Their files, by id. */
  pages: Map<number, string>;
  glyphs: Map<number, GlyphMetrics>;
  /** By the first character, and then the second. */
  kerning: Map<number, Map<number, number>>;
  field: { type: 'sdf' | 'msdf'; range: number | undefined } | null;
}

/** One line, element or record. `place` says where it is, for a message. */
export interface Tag {
  name: string;
  place: string;
  values: Record<string, unknown>;
}

const METRICS = ['x', 'y', 'width', 'height', 'xoffset', 'yoffset', 'xadvance'] as const;

// Writers that pad their columns may leave no space before a key, or spaces after its sign.
const KEY = String.raw`(?<![a-z])([a-z]{1,20})[ \t]{0,20}=`;
// A quoted value ends at a quote before a space or a key, which lets letter=<three quotes> through.
const QUOTED = String.raw`[ \t]*"([^"]*|.{0,500}?)"(?=\s|$|[a-z]{1,20}=)`;
const BARE = String.raw`(.*?)(?=(?<![a-z])[a-z]{1,20}[ \t]{0,20}=|$)`;
const PAIR = new RegExp(`${KEY}(?:${QUOTED}|${BARE})`, 'gis');

function readLines(text: string): Tag[] {
  return text.split(/\r\n?|\n/).map((line, i) => {
    const values: Tag['values'] = {};
    for (let pair; (pair = PAIR.exec(line));) {
      const key = pair[1]!;
      const isText = key === 'face' || key === 'file';
      values[key] ??= pair[2] ?? (isText ? pair[3]!.trim() : /\S+/.exec(pair[3]!)?.[0]);
    }
    return { name: /\w+/.exec(line)?.[0] ?? '', place: `line ${i + 1}`, values };
  });
}

async function readXml(text: string): Promise<Tag[]> {
  const { xmlElements } = await import('../../host/loading/xml.js');
  return xmlElements(text).map(({ name, attributes }) => ({
    name,
    place: `<${name}${attributes.id ? ` id="${attributes.id}"` : ''}>`,
    values: attributes,
  }));
}

function readJson(text: string): Tag[] {
  const root = JSON.parse(text) as Record<string, unknown>;
  return ['info', 'common', 'distanceField', 'pages', 'chars', 'kernings'].flatMap((key) =>
    [root[key] ?? []].flat().map((item: unknown, id) => ({
      name: key.replace(/s$/, ''),
      place: Array.isArray(root[key]) ? `${key}[${id}]` : key,
      values: typeof item === 'string' ? { id, file: item } : { ...(item as object) },
    })),
  );
}

async function readTags({ blob, head }: Download): Promise<Tag[]> {
  if (String.fromCharCode(...head.subarray(0, 3)) === 'BMF')
    return readBinary(await blob.arrayBuffer());
  const text = await readText(blob);
  const first = /\S/.exec(text)?.[0];
  return (first === '<' ? readXml : first === '{' ? readJson : readLines)(text);
}

function numberIn({ place, values }: Tag, key: string, usual?: number): number {
  const value = values[key] ?? usual;
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof number === 'number' && Math.abs(number) <= 2 ** 32) return number;
  throw new SyntaxError(
    `${key} ${value === undefined ? 'is missing' : 'is not a number'} in ${place}`,
  );
}

function readField(tag: Tag | undefined): FontFile['field'] {
  const type = tag?.values.fieldType;
  if (!tag || type === 'none') return null;
  const range = Math.abs(numberIn(tag, 'distanceRange', 0)) || undefined;
  return { type: type === 'msdf' || type === 'mtsdf' ? 'msdf' : 'sdf', range };
}

function readChannels(common: Tag, info: Tag): FontFile['channels'] {
  return ['redChnl', 'greenChnl', 'blueChnl', 'alphaChnl'].map((key) => {
    const content = CONTENTS[parseInt(String(common.values[key]))];
    // With no outline, BMFont writes the glyph wherever that was asked for.
    const asksForOutline = content === 'outline' || content === 'both';
    return asksForOutline && String(info.values.outline) === '0' ? 'glyph' : content;
  });
}

/** Some exporters measure glyphs from the baseline, where the format means the top of the line. */
function measureFromTop({ glyphs, base }: FontFile): void {
  const inked = [...glyphs.values()].filter(({ height }) => height > 0);
  if (inked.filter(({ yoffset, height }) => yoffset + height / 2 < 0).length <= inked.length / 2)
    return;
  for (const glyph of glyphs.values()) glyph.yoffset += base;
}

/** Throws a SyntaxError that says what is wrong with the file. */
export async function readFontFile(file: Download): Promise<FontFile> {
  const tags = await readTags(file);
  const all = (name: string): Tag[] => tags.filter((tag) => tag.name === name);
  const [common] = all('common');
  if (!common || all('char').length === 0) {
    throw new SyntaxError(
      'it has no "common" or no "char" entries, so it is not a BMFont file. For a .ttf or a .woff, use CSS or FontFace, and fontFamily',
    );
  }
  const info = all('info')[0] ?? { ...common, values: {} };
  const lineHeight = numberIn(common, 'lineHeight');
  if (lineHeight <= 0) throw new SyntaxError(`lineHeight is not above 0 in ${common.place}`);
  const font: FontFile = {
    name: typeof info.values.face === 'string' ? info.values.face : '',
    // It is negative when the exporter matched the height of characters.
    size: Math.abs(numberIn(info, 'size', 0)) || lineHeight,
    lineHeight,
    base: numberIn(common, 'base', lineHeight),
    padding: parseFloat(String(info.values.padding)) || 0,
    pageSize: [Number(common.values.scaleW), Number(common.values.scaleH)],
    channels: readChannels(common, info),
    isPacked: Number(common.values.packed) > 0,
    pages: new Map(),
    glyphs: new Map(),
    kerning: new Map(),
    field: readField(all('distanceField')[0]),
  };
  for (const tag of all('page')) {
    const { file } = tag.values;
    if (typeof file !== 'string' || file === '')
      throw new SyntaxError(`file is missing in ${tag.place}`);
    if (file.includes('\uFFFD')) {
      throw new SyntaxError(
        `the file name in ${tag.place} is not UTF-8. Save the font as UTF-8, or rename the page`,
      );
    }
    font.pages.set(numberIn(tag, 'id', 0), file);
  }
  for (const tag of all('char')) {
    const glyph = {} as GlyphMetrics;
    for (const key of METRICS) glyph[key] = numberIn(tag, key);
    glyph.page = numberIn(tag, 'page', 0);
    const chnl = font.isPacked ? numberIn(tag, 'chnl', ALL_CHANNELS) : ALL_CHANNELS;
    if ([1, 2, 4, 8].includes(chnl)) glyph.chnl = chnl;
    if (glyph.width > 0 && !font.pages.has(glyph.page))
      throw new SyntaxError(`${tag.place} is on page ${glyph.page}, which has no file`);
    font.glyphs.set(numberIn(tag, 'id'), glyph);
  }
  for (const tag of all('kerning')) {
    const first = numberIn(tag, 'first');
    const pairs = font.kerning.get(first) ?? new Map<number, number>();
    font.kerning.set(first, pairs.set(numberIn(tag, 'second'), numberIn(tag, 'amount')));
  }
  measureFromTop(font);
  return font;
}
