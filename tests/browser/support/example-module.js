// Turns a code block of the manual into a module that a test page can import.
import { transformSync } from 'esbuild';
import typescript from 'typescript-eslint';

const LIBRARY = /^(gsap|@tweenjs\/tween\.js|d3-\w+)$/;

/** Where the test page finds what a block imports. A bundler would give a file's URL. */
function locate(specifier) {
  if (specifier === 'quadrille') return '/dist/index.js';
  if (specifier.startsWith('quadrille/'))
    return `/dist/${specifier.slice(10).replace('/', '-')}.js`;
  if (LIBRARY.test(specifier)) return '/libraries.js';
  if (!specifier.startsWith('.')) throw new Error(`No example can import "${specifier}" yet.`);
  return `data:text/javascript,export default %22${specifier.replace('?url', '')}%22`;
}

export const resolveImports = (code) =>
  code.replace(/(?<=^(?:import .*|}) from ['"])[^'"]+/gm, locate);

/** The module's `text` reads its free `names` from the global `example`, and exports its own. */
export function exampleModule({ code, language }) {
  const source = resolveImports(
    language === 'ts' ? transformSync(code, { loader: 'ts' }).code : code,
  );
  const { scopeManager } = typescript.parser.parseForESLint(source, {
    sourceType: 'module',
    lib: [],
  });
  const { through, childScopes } = scopeManager.globalScope;
  const names = [...new Set(through.map(({ identifier }) => identifier.name))];
  const declared = childScopes[0].variables.map(({ name }) => name);

  return {
    names,

    text: `const { ${names} } = globalThis.example; ${source}\nexport { ${declared} };`,
  };
}
