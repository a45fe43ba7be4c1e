// The rules of what may import what in web/, as docs/architecture.md gives them.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import ts from 'typescript';
import { root } from './shell.js';

/** Every import of a file. One that is only for types leaves nothing in the JavaScript. */
function importsOf(file, source) {
  const found = [];
  const add = (specifier, isType) => {
    if (!specifier || !ts.isStringLiteralLike(specifier)) return;
    const { text } = specifier;
    const path = text.startsWith('.') ? posix.join(posix.dirname(file), text) : text;
    found.push({ path: path.replace(/\.js$/, '.ts'), isType });
  };
  const visit = (node) => {
    if (ts.isImportDeclaration(node)) add(node.moduleSpecifier, node.importClause?.isTypeOnly);
    else if (ts.isExportDeclaration(node)) add(node.moduleSpecifier, node.isTypeOnly);
    else if (ts.isImportTypeNode(node)) add(node.argument.literal, true);
    else if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) {
      add(node.arguments[0], false);
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, source, ts.ScriptTarget.Latest));
  return found;
}

/** The core and the host import neither a kind nor what lists the kinds, even for a type. */
function kindImports(graph) {
  const leadsToKinds = /^(web\/(kinds\/|files\/|\w+\.ts$)|#build\/(?!wasm\.))/;
  return [...graph]
    .filter(([file]) => /^web\/(core|host)\//.test(file))
    .flatMap(([file, imports]) =>
      imports
        .filter(({ path }) => leadsToKinds.test(path))
        .map(({ path }) => `${file} may not import ${path}`),
    );
}

function importCycles(graph) {
  const cycles = [];
  const finished = new Set();
  const visit = (file, trail) => {
    if (finished.has(file)) return;
    if (trail.includes(file)) {
      cycles.push(`An import cycle: ${[...trail.slice(trail.indexOf(file)), file].join(' > ')}`);
      return;
    }
    for (const { path, isType } of graph.get(file) ?? []) {
      if (!isType) visit(path, [...trail, file]);
    }
    finished.add(file);
  };
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

/** A message for each broken rule. `sources` has each file's text, under its path. */
export function importViolations(sources) {
  const graph = new Map(
    Object.entries(sources).map(([file, source]) => [file, importsOf(file, source)]),
  );
  return [...kindImports(graph), ...importCycles(graph)];
}

export function readWebSources() {
  const files = readdirSync(join(root, 'web'), { recursive: true })
    .map((name) => `web/${name.replaceAll(sep, '/')}`)
    .filter((file) => file.endsWith('.ts') && !file.startsWith('web/generated/'));
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(root, file), 'utf8')]));
}
