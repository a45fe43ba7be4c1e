// Finds the public names for which an editor would show no doc comment.
import { dirname } from 'node:path';
import ts from 'typescript';

const HIDDEN = ts.ModifierFlags.Private | ts.ModifierFlags.Protected;

// React's event props are mapped from the list of events, and TypeScript cannot comment those.
const EVENT_PROP = /^on[A-Z]/;

const isHidden = (node) =>
  ts.getCombinedModifierFlags(node) & HIDDEN || (node.name && ts.isPrivateIdentifier(node.name));

// These derive a type from tables that no program has a value of.
const computesType = (node) =>
  ts.isConditionalTypeNode(node) ||
  ts.isIndexedAccessTypeNode(node) ||
  node.operator === ts.SyntaxKind.KeyOfKeyword;

const isMember = (node) => (ts.isClassElement(node) || ts.isTypeElement(node)) && node.name;

/** Such as `RendererOptions.batching.clips`. */
function pathOf(node) {
  if (ts.isSourceFile(node)) return [];
  return [...pathOf(node.parent), ...(node.name ? [node.name.getText()] : [])];
}

/**
 * Checks each export of these `.d.ts` files, and each member of every type that they lead to.
 * Types outside the first file's folder are not the package's, and are not checked.
 */
export function withoutHoverText(files) {
  const options = { types: [], target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.NodeNext };
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();
  const isOurs = (node) => node.getSourceFile().fileName.startsWith(dirname(files[0]));
  const resolve = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const missing = new Set();
  const reached = new Set();

  function check(symbol, name) {
    if (symbol.getDocumentationComment(checker).length === 0) missing.add(name);
  }

  function reach(symbol) {
    for (const node of symbol.declarations ?? []) if (isOurs(node)) reached.add(node);
  }

  function visit(node) {
    if (isHidden(node) || computesType(node)) return;
    if (isMember(node)) check(checker.getSymbolAtLocation(node.name), pathOf(node).join('.'));
    const referred = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (referred) reach(resolve(referred));
    ts.forEachChild(node, visit);
  }

  for (const file of files) {
    const entry = checker.getSymbolAtLocation(program.getSourceFile(file));
    for (const symbol of checker.getExportsOfModule(entry).map(resolve)) {
      check(symbol, symbol.name);
      reach(symbol);
      // A mapped type makes members that have no declaration to carry a comment.
      const type = checker.getDeclaredTypeOfSymbol(symbol);
      for (const { name, declarations } of type.getProperties()) {
        if (!declarations?.length && !EVENT_PROP.test(name)) missing.add(`${symbol.name}.${name}`);
      }
    }
  }
  for (const node of reached) visit(node);
  return [...missing].sort();
}
