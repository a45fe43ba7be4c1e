// Copies doc comments from each class to the options of its constructor, in the built types.
// So `anchor` is described once, on Sprite, and shows in `new Sprite({ anchor })` too.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

const SUFFIX = 'Properties';

const commentOf = (declaration) => ts.getJSDocCommentsAndTags(declaration).find(ts.isJSDoc);

/** Maps each option that has no comment to the comment on the class's member of the same name. */
function findComments(program) {
  const checker = program.getTypeChecker();
  const statements = program.getSourceFiles().flatMap((file) => [...file.statements]);
  const classes = statements.filter(ts.isClassDeclaration);
  const comments = new Map();
  for (const options of statements.filter(ts.isInterfaceDeclaration)) {
    const owner = classes.find(({ name }) => name.text + SUFFIX === options.name.text);
    if (!owner) continue;
    for (const { name, valueDeclaration } of checker.getTypeAtLocation(options).getProperties()) {
      const member = checker.getTypeAtLocation(owner).getProperty(name);
      const comment = member?.declarations.map(commentOf).find(Boolean);
      if (!comment || !valueDeclaration || commentOf(valueDeclaration)) continue;
      // An inherited option keeps its base class's comment, even if a subclass overrides it.
      if (valueDeclaration.parent === options || !comments.has(valueDeclaration)) {
        comments.set(valueDeclaration, comment.getText());
      }
    }
  }
  return comments;
}

export function copyOptionComments(folder) {
  const files = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.d.ts'))
    .map((name) => join(folder, name));
  const program = ts.createProgram(files, {
    noLib: true,
    noResolve: true,
    types: [],
    module: ts.ModuleKind.NodeNext,
  });
  const lastFirst = [...findComments(program)].sort(([a], [b]) => b.pos - a.pos);
  const texts = new Map();
  for (const [option, comment] of lastFirst) {
    const file = option.getSourceFile();
    const [text, at] = [texts.get(file) ?? file.text, option.getStart()];
    texts.set(file, `${text.slice(0, at)}${comment}\n    ${text.slice(at)}`);
  }
  for (const [{ fileName }, text] of texts) writeFileSync(fileName, text);
}
