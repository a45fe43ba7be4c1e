// Reads a user's GLSL as far as is needed to join it to ours. Whatever is changed keeps its line, so
// that a compiler's line numbers stay the user's. Finding real faults is left to the compiler.
import { invalid, show } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import type { PassPlan } from './effect-plan.js';

/** Preprocessor defines by name. Each is a number, one line of GLSL, or a boolean for `#if`. */
export type Defines = Record<string, number | boolean | string>;

export interface Uniform {
  name: string;
  type: string;
  /** In floats, over all of an array. Zero for a sampler. */
  size: number;
}

type Code = Omit<PassPlan, 'state' | 'defines'>;

const GIVEN_NAMES =
  /^(gl_|q[avuo]?_|Q_|(uv|frameSize|sample(Texture|Original|Backdrop)|project|shade|displace|main)$)/;
const PRECISION = String.raw`(?:(?:low|medium|high)p\s+)?`;
const UNIFORM = new RegExp(String.raw`\buniform\s+${PRECISION}(\w+)\s*(\[[^\]]*\])?([^;]*);`, 'g');
const OUTPUT = new RegExp(String.raw`\bout\s+${PRECISION}vec4\s+(\w+)\s*;`);
const STANDARD_INPUT = new RegExp(String.raw`\bin(\s+${PRECISION}vec2\s+(position|uv)\s*;)`, 'g');
const PLAIN_SHADE = 'vec4 shade(vec4 q_color) { return q_color; }';

export function invalidEffect(problem: string): QuadrilleError {
  return new QuadrilleError('INVALID_EFFECT', problem);
}

export function checkName(name: string, what: string, allowed?: string): string {
  if (!/^[a-z_]\w{0,99}$/i.test(name) || name.includes('__')) {
    throw invalid(`The name of ${what}`, 'a GLSL identifier', name);
  }
  if (name !== allowed && GIVEN_NAMES.test(name)) {
    throw invalidEffect(
      `${show(name)} cannot name ${what}, because the shader is given that name.`,
    );
  }
  return name;
}

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** Without comments, which WebGL may refuse for their characters, or a version line. */
function clean(source: unknown, name: string): string {
  if (typeof source !== 'string') throw invalid(name, 'GLSL, as a string', source);
  return (
    source
      .replace(/\r\n?/g, '\n')
      .replace(/\/\/.*|\/\*[^]*?\*\/|^\ufeff/g, blank)
      .replace(/^[ \t]*#[ \t]*version[ \t]+300[ \t]+es\b/m, blank)
      // GLSL ES 3.00 has this built in.
      .replace(/#extension +GL_OES_standard_derivatives.*/, blank)
  );
}

function readHooks(vertex: string, fragment: string, attributes: readonly string[]): Code {
  const hooks = [
    [vertex, 'vertex', 'vec2 displace(vec2 position)', /\bdisplace\s*\([^)]*?(\w*)\s*\)\s*\{/],
    [fragment, 'fragment', 'vec4 shade(vec4 color)', /\bshade\s*\([^)]*?(\w*)\s*\)\s*\{/],
  ] as const;
  for (const [code, stage, signature, pattern] of hooks) {
    if (code === '') continue;
    const parameter = pattern.exec(code)?.[1];
    if (parameter === undefined) {
      throw invalidEffect(`The ${stage} code must define \`${signature} { … }\`, or else main().`);
    }
    if (attributes.includes(parameter)) {
      throw invalidEffect(
        `The parameter \`${parameter}\` of the ${stage} code hides the attribute of that name. ` +
          'Rename one of them.',
      );
    }
  }
  fragment ||= PLAIN_SHADE;
  return { vertex, fragment, output: '', readsPosition: false, readsUv: false };
}

function readWholeShaders(vertex: string, fragment: string): Code {
  const output = OUTPUT.exec(fragment)?.[1];
  if (!output) {
    throw invalidEffect(
      'A fragment shader with main() must declare its output, as in `out vec4 result;`. ' +
        'Shaders are GLSL ES 3.00, which has no gl_FragColor.',
    );
  }
  const inputs = new Set<string>();
  vertex = vertex
    // Locations come from the vertex format.
    .replace(/\blayout\s*\([^)]*\)(?=\s*in\b)/g, blank)
    .replace(/\bin(\s+vec2\s+)(position|uv)\s*,/g, 'in vec2 $2; in$1')
    .replace(STANDARD_INPUT, (_, rest: string, name: string) => {
      inputs.add(name);
      return `Q_INPUT${rest}`;
    });
  const [readsPosition, readsUv] = [inputs.has('position'), inputs.has('uv')];
  return { vertex, fragment, output, readsPosition, readsUv };
}

export function readCode(
  givenVertex: unknown = '',
  givenFragment: unknown = '',
  attributes: readonly string[],
): Code {
  const [vertex, fragment] = [clean(givenVertex, 'vertex'), clean(givenFragment, 'fragment')];
  const mains = [vertex, fragment].filter((code) => /\bvoid\s+main\s*\(/.test(code)).length;
  if (mains === 0) return readHooks(vertex, fragment, attributes);
  if (mains === 2) return readWholeShaders(vertex, fragment);
  throw invalidEffect(
    'Only one of `vertex` and `fragment` has a main(). Give both as whole shaders, or use the ' +
      'hooks `vec2 displace(vec2 position)` and `vec4 shade(vec4 color)`.',
  );
}

/** Sorted, so that the order of keys makes no second program. */
export function writeDefines(defines: Defines, code: string): string {
  const lines = Object.entries(defines).map(([name, value]) => {
    checkName(name, 'a define');
    const isText = typeof value === 'string' && !/[\r\n]/.test(value);
    if (!isText && typeof value !== 'boolean' && !Number.isFinite(value)) {
      throw invalid(`defines.${name}`, 'a number, true, false or one line of GLSL', value);
    }
    // False must be absent for #ifdef, and present for #if.
    const tested = new RegExp(String.raw`\b(ifn?def\s+|defined[\s(]+)${name}\b`);
    if (value === false && tested.test(code)) return '';
    return `#define ${name} ${isText ? value : Number(value)}\n`;
  });
  return lines.sort().join('');
}

function floatsIn(type: string): number | undefined {
  const [, kind, count] = /^(i?vec|mat)([2-4])$/.exec(type) ?? [];
  if (count) return Number(count) ** (kind === 'mat' ? 2 : 1);
  return /^(float|int|bool)$/.test(type) ? 1 : undefined;
}

/** `[4]`, or `[COUNT]` where that is a define or a constant. */
function lengthOf(brackets: string, code: string): number {
  const text = /^\[\s*(\w+)\s*\]$/.exec(brackets)?.[1];
  const named = new RegExp(
    String.raw`(?:#\s*define\s+${text}\s|\bint\s+${text}\s*=)\s*(\d+) *[;\n]`,
  );
  return Number(text) || Number(named.exec(code)?.[1]);
}

function readUniform(type: string, declarator: string, shared: string, code: string): Uniform {
  const [, name = '', brackets = shared] = /^\s*(\w+)\s*(\[.*\])?/.exec(declarator) ?? [];
  if (type === 'sampler2D' && !brackets)
    return { name: checkName(name, 'a uniform'), type, size: 0 };
  const floats = floatsIn(type);
  if (!floats) {
    throw invalidEffect(
      `A material cannot set the uniform \`${type} ${name}${brackets}\`. Use float, int, bool, ` +
        'vec2 to vec4, ivec2 to ivec4, mat2 to mat4, arrays of those, or sampler2D.',
    );
  }
  const length = brackets ? lengthOf(brackets, code) : 1;
  if (!(length <= 4096)) {
    throw invalidEffect(
      `The length of the uniform \`${name}${brackets}\` must be a number up to 4096, or a define ` +
        'or constant that is one.',
    );
  }
  return { name: checkName(name, 'a uniform'), type, size: floats * length };
}

/** Of all passes together: those with one name share one value. */
export function findUniforms(passes: readonly PassPlan[]): Uniform[] {
  const found = new Map<string, Uniform>();
  for (const { defines, vertex, fragment } of passes) {
    const code = `${defines}${vertex}\n${fragment}`;
    for (const [, type, shared = '', list] of code.matchAll(UNIFORM)) {
      // One with no name is a fault that the compiler will report with its line.
      for (const declarator of list!.split(',').filter((one) => /^\s*[\w{]/.test(one))) {
        const uniform = readUniform(type!, declarator, shared, code);
        const earlier = found.get(uniform.name) ?? uniform;
        if (earlier.type !== uniform.type || earlier.size !== uniform.size) {
          throw invalidEffect(`The uniform \`${uniform.name}\` is declared with two types.`);
        }
        found.set(uniform.name, uniform);
      }
    }
  }
  return [...found.values()];
}
