// Reads BMFont's binary form into the same tags as its text has.
import type { Tag } from './font-file.js';

const VERSION = 3;
const [INFO, COMMON, PAGES, CHARS, KERNINGS] = [1, 2, 3, 4, 5];

/** Each field's offset and type. All are little-endian. */
type Fields = Record<string, [number, 'Uint8' | 'Int16' | 'Uint16' | 'Int32']>;

const INFO_FIELDS: Fields = { size: [0, 'Int16'], padding: [7, 'Uint8'], outline: [13, 'Uint8'] };
const FACE_OFFSET = 14;
const COMMON_FIELDS: Fields = {
  lineHeight: [0, 'Uint16'],
  base: [2, 'Uint16'],
  scaleW: [4, 'Uint16'],
  scaleH: [6, 'Uint16'],
  // The only flag in its byte. Writers disagree on which end bit 7 is.
  packed: [10, 'Uint8'],
};
const CHANNELS_OFFSET = 11;
const CHANNEL_FIELDS: Fields = {
  alphaChnl: [11, 'Uint8'],
  redChnl: [12, 'Uint8'],
  greenChnl: [13, 'Uint8'],
  blueChnl: [14, 'Uint8'],
};
const CHAR_BYTES = 20;
const CHAR_FIELDS: Fields = {
  id: [0, 'Int32'],
  x: [4, 'Uint16'],
  y: [6, 'Uint16'],
  width: [8, 'Uint16'],
  height: [10, 'Uint16'],
  xoffset: [12, 'Int16'],
  yoffset: [14, 'Int16'],
  xadvance: [16, 'Int16'],
  page: [18, 'Uint8'],
  chnl: [19, 'Uint8'],
};
const KERNING_BYTES = 10;
const KERNING_FIELDS: Fields = { first: [0, 'Int32'], second: [4, 'Int32'], amount: [8, 'Int16'] };

function readBlock(type: number, block: ArrayBuffer): Tag[] {
  const view = new DataView(block);
  const record = (name: string, fields: Fields, start = 0, place = `the ${name} block`): Tag => {
    const values = Object.entries(fields).map(
      ([key, [offset, kind]]) => [key, view[`get${kind}`](start + offset, true)] as const,
    );
    return { name, place, values: Object.fromEntries(values) };
  };
  const records = (name: string, fields: Fields, bytes: number): Tag[] =>
    Array.from({ length: Math.ceil(block.byteLength / bytes) }, (_, i) =>
      record(name, fields, i * bytes, `${name} record ${i + 1}`),
    );
  const strings = (start: number): string[] =>
    new TextDecoder().decode(block.slice(start)).split('\0').filter(Boolean);

  switch (type) {
    case INFO: {
      const info = record('info', INFO_FIELDS);
      info.values.face = strings(FACE_OFFSET)[0];
      return [info];
    }
    case COMMON: {
      // Not every writer says what the channels hold.
      const channels = block.byteLength > CHANNELS_OFFSET && CHANNEL_FIELDS;
      return [record('common', { ...COMMON_FIELDS, ...channels })];
    }
    case PAGES:
      return strings(0).map((file, id) => ({
        name: 'page',
        place: `page ${id}`,
        values: { id, file },
      }));
    case CHARS:
      return records('char', CHAR_FIELDS, CHAR_BYTES);
    case KERNINGS:
      return records('kerning', KERNING_FIELDS, KERNING_BYTES);
    default:
      return [];
  }
}

/** The file is "BMF", a version, and blocks, each with a byte for its type and four for its size. */
export function readBinary(file: ArrayBuffer): Tag[] {
  const view = new DataView(file);
  const blocks: Tag[][] = [];
  try {
    const version = view.getUint8(3);
    if (version !== VERSION) {
      throw new SyntaxError(
        `it is version ${version} of the binary form, and only ${VERSION} is read. Export it again`,
      );
    }
    for (let at = 4; at < file.byteLength;) {
      const end = at + 5 + view.getUint32(at + 1, true);
      if (end > file.byteLength) throw new RangeError();
      blocks.push(readBlock(view.getUint8(at), file.slice(at + 5, end)));
      at = end;
    }
  } catch (cause) {
    throw cause instanceof RangeError ? new SyntaxError('it is cut short', { cause }) : cause;
  }
  return blocks.flat();
}
