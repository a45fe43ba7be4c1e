// Errors for shaders that a frame could not use.
import { show } from '../checks.js';
import { QuadrilleError } from '../errors.js';
import { type Variant, variantWithId } from './variants.js';

const SHOWN_FAULTS = 5;

function describe({ name }: Variant): string {
  return name ? `the effect ${show(name)}` : 'an effect';
}

/** src/material/effect_builder.h says how sources are numbered. */
function explainLine(line: string, { sources }: Variant): string {
  const [, source = '', number = '', fault = ''] = /^ERROR: (\d+):(\d+): (.*)/.exec(line) ?? [];
  const index = Number(source) - 1;
  const code = sources[index]?.split(/\r\n?|\n/);
  if (!code && !fault) return line;
  if (!code) {
    return (
      `next to your code: ${fault}\n    Look for a missing brace, a hook of the wrong type, or an ` +
      'attribute with the name of a GLSL word or function.'
    );
  }
  const pass = sources.length > 2 ? `passes[${index >> 1}].` : '';
  const place = `${pass}${index % 2 === 0 ? 'vertex' : 'fragment'}, line ${number}`;
  return `${place}: ${fault}\n    ${code[Number(number) - 1]?.trim() ?? ''}`;
}

export function shaderFailed(effect: number, log: string): QuadrilleError {
  const variant = variantWithId(effect);
  if (!variant) {
    return new QuadrilleError(
      'SHADER_FAILED',
      "The GPU driver refused one of Quadrille's shaders. Update the driver or the browser.",
      { cause: log },
    );
  }
  const lines = log
    .replaceAll("'\n'", 'the end of the line')
    .split('\n')
    .filter((line) => /\w/.test(line));
  const errors = lines.filter((line) => line.startsWith('ERROR'));
  const faults = (errors.length > 0 ? errors : lines).map((line) => explainLine(line, variant));
  return new QuadrilleError(
    'SHADER_FAILED',
    `Could not compile ${describe(variant)}, so what uses it is not drawn.\n` +
      [...new Set(faults)].slice(0, SHOWN_FAULTS).join('\n'),
  );
}

/** `detail` has the shader's input that is at fault, and then the names in the format. */
export function formatMismatch(effect: number, detail: string): QuadrilleError {
  const [input = '', ...names] = detail.split(' ');
  const variant = variantWithId(effect);
  let problem =
    `A RenderNode has its own VertexFormat (${names.join(', ')}), which only a whole vertex ` +
    'shader can read. Give it a material whose `vertex` and `fragment` each have a main()';
  if (variant && input !== '') {
    problem = `The vertex shader of ${describe(variant)} reads \`${input}\`, `;
    if (names.includes(input)) {
      problem +=
        'but not as the type that the VertexFormat gives it. The number of components must be ' +
        'the same; sint needs int or ivec, uint needs uint or uvec, and all else float or vec';
    } else if (names.length > 0) {
      problem += `and the node's VertexFormat has only ${names.join(', ')}`;
    } else {
      problem +=
        'and standard vertices offer only `in vec2 position` and `in vec2 uv`. Declare it in the ' +
        "effect's `attributes` for a value on each node, or in an Assembler's VertexFormat";
    }
  }
  return new QuadrilleError('FORMAT_MISMATCH', `${problem}. The node is not drawn.`);
}
