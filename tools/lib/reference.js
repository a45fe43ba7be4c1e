// The API reference: every export's declaration and comments, from the built types.
import { join } from 'node:path';
import ts from 'typescript';
import { root } from './shell.js';

const ENTRIES = ['index', 'inspector', 'page', 'react', 'react-spine', 'spine', 'worker'];
const KINDS = {
  Functions: ts.SymbolFlags.Function,
  Classes: ts.SymbolFlags.Class,
  'React elements': ts.SymbolFlags.Variable,
  Types: ~0,
};

export const REFERENCE = join(root, 'docs', 'reference.md');

function textOf(symbol) {
  return symbol.declarations
    .map((one) => (ts.isVariableDeclaration(one) ? one.parent.parent : one))
    .map((declaration) => declaration.getFullText().trim())
    .join('\n')
    .replace(/^ *(#private;|private [^\n]*)\n|^export (declare )?/gm, '')
    .replace(/^( {4})+/gm, (indent) => ' '.repeat(indent.length / 2));
}

/** Adds the classes and interfaces that these extend, whose members are theirs too. */
function addBases(symbols, checker) {
  for (const { declarations } of symbols) {
    const clauses = declarations.flatMap((declaration) => [...(declaration.heritageClauses ?? [])]);
    for (const base of clauses.flatMap(({ types }) => [...types])) {
      const { symbol } = checker.getTypeAtLocation(base);
      if (symbol?.declarations[0].getSourceFile().fileName.includes('/dist/')) symbols.add(symbol);
    }
  }
}

export function makeReference() {
  const files = ENTRIES.map((name) => join(root, 'dist', 'types', `${name}.d.ts`));
  const program = ts.createProgram(files, {
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
  });
  const checker = program.getTypeChecker();
  const homes = new Map();
  files.forEach((file, i) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file));
    for (const each of checker.getExportsOfModule(module)) {
      const symbol = each.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(each) : each;
      homes.set(symbol, i === 0 ? '' : `From \`quadrille/${ENTRIES[i].replace('-', '/')}\`.\n\n`);
    }
  });
  const symbols = new Set(homes.keys());
  addBases(symbols, checker);

  const sorted = [...symbols].sort((a, b) => a.name.localeCompare(b.name, 'en'));
  const kindOf = ({ flags }) => Object.keys(KINDS).find((kind) => flags & KINDS[kind]);
  const sections = Object.keys(KINDS).map((kind) => {
    const members = sorted.filter((symbol) => kindOf(symbol) === kind);
    // An element has the name of its class.
    const titleOf = ({ name }) => (kind === 'React elements' ? `${name} element` : name);
    const anchorOf = (symbol) => titleOf(symbol).toLowerCase().replace(' ', '-');
    const links = members.map((symbol) => `[${symbol.name}](#${anchorOf(symbol)})`).join(' · ');
    const entries = members.map((symbol) => {
      const home = homes.get(symbol) ?? 'A base of others. It is not exported.\n\n';
      return `### ${titleOf(symbol)}\n\n${home}\`\`\`ts\n${textOf(symbol)}\n\`\`\``;
    });
    return [`## ${kind}`, links, ...entries].join('\n\n');
  });
  const head =
    '# Reference\n\n`npm run reference` makes this page from the types. The [guides](../README.md#manual) explain.';
  return `${[head, ...sections].join('\n\n')}\n`;
}
