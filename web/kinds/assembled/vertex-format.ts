import { entriesOf, invalid } from '../../core/checks.js';
import { checkName } from '../../core/materials/glsl.js';
import { wasm } from '../../core/wasm/runtime.js';
import { putWordsAndTexts } from '../../core/wasm/scratch.js';
import { MAX_VERTEX_ATTRIBUTES, READING } from '../../generated/constants.js';

type Count = '' | 'x2' | 'x3' | 'x4';

/** A shader reads `norm` types as floats from 0 or -1 to 1, and `int` types as integers. */
export type VertexType =
  | 'float'
  | `vec${2 | 3 | 4}`
  | `${'u' | 's'}norm${8 | 16}${Count}`
  | `${'u' | 's'}int${8 | 16 | 32}${Count}`;

/** @internal */
export interface Field {
  name: string;
  /** A gfx::Scalar and a gfx::Reading. */
  scalar: number;
  reading: number;
  count: number;
  /** The least and the most that it can store. */
  min: number;
  max: number;
  /** In scalars of its own kind: from the start of a vertex, and from one vertex to the next. */
  offset: number;
  stride: number;
}

/** @internal In the order of GL's own constants, from BYTE to FLOAT. */
export const SCALARS = [
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
] as const;

function parseType(name: string, type: unknown): Omit<Field, 'offset' | 'stride'> {
  const text = typeof type === 'string' ? type : '';
  const floats = ['float', 'vec2', 'vec3', 'vec4'].indexOf(text) + 1;
  if (floats > 0) {
    return {
      name,
      scalar: 6,
      reading: READING.float,
      count: floats,
      min: -Infinity,
      max: Infinity,
    };
  }
  const [, sign, kind, bits, count = 1] =
    /^([us])(norm|int)(8|16|32)(?:x([2-4]))?$/.exec(text) ?? [];
  if (!bits || (kind === 'norm' && bits === '32')) {
    const expected =
      "'float', 'vec2' to 'vec4', or one such as 'unorm8x4', 'snorm16x2' or 'uint32'";
    throw invalid(`The type of ${name}`, expected, type);
  }
  const values = 2 ** Number(bits);
  const min = sign === 's' ? -values / 2 : 0;
  return {
    name,
    scalar: 2 * (Math.log2(Number(bits)) - 3) + Number(sign === 'u'),
    reading: kind === 'norm' ? READING.normalized : READING.integer,
    count: Number(count),
    min,
    max: min + values - 1,
  };
}

/**
 * The attributes of an Assembler's vertices, by name and type. It can be made before Quadrille has
 * started.
 *
 * @example
 * new VertexFormat({ position: 'vec2', color: 'unorm8x4', bone: 'uint8' });
 */
export class VertexFormat {
  /**
   * The format of sprites, with `position`, `uv` and `color`. Nodes that use it batch with them.
   */
  static readonly standard = new this({ position: 'vec2', uv: 'vec2', color: 'unorm8x4' });

  /** Each attribute's type, by name. */
  readonly attributes: Readonly<Record<string, VertexType>>;
  /** Bytes per vertex. Each attribute is padded to a multiple of four. */
  readonly stride: number;
  /** @internal */
  readonly $fields: Record<string, Field | undefined>;
  #address = 0;

  constructor(attributes: Record<string, VertexType>) {
    const entries = entriesOf(attributes, 'A VertexFormat');
    if (entries.length === 0 || entries.length > MAX_VERTEX_ATTRIBUTES) {
      throw invalid(
        'The number of attributes',
        `from 1 to ${MAX_VERTEX_ATTRIBUTES}`,
        entries.length,
      );
    }
    let bytes = 0;
    const placed = entries.map(([name, type]) => {
      const field = parseType(checkName(name, 'a vertex attribute', 'uv'), type);
      const size = SCALARS[field.scalar]!.BYTES_PER_ELEMENT;
      const offset = bytes / size;
      bytes += Math.ceil((size * field.count) / 4) * 4;
      return { field, offset, size };
    });
    const fields = placed.map(
      ({ field, offset, size }) =>
        [field.name, { ...field, offset, stride: bytes / size }] as const,
    );
    this.attributes = Object.freeze({ ...attributes });
    this.stride = bytes;
    this.$fields = Object.setPrototypeOf(Object.fromEntries(fields), null) as Record<string, Field>;
  }

  /** @internal Of the same format in wasm, or zero for the standard one. It uses the scratch. */
  $address(): number {
    if (this.#address !== 0 || this === VertexFormat.standard) return this.#address;
    const fields = Object.values(this.$fields) as Field[];
    const types = fields.flatMap(({ scalar, count, reading }) => [scalar, count, reading]);
    return (this.#address = wasm.internFormat(
      putWordsAndTexts(
        types,
        fields.map(({ name }) => name),
      ),
    ));
  }
}
