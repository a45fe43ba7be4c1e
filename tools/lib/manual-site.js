// Builds the manual's web pages with TypeDoc: the Markdown, and an API reference from dist/types.
import { join } from 'node:path';
import * as typedoc from 'typedoc';
import { ENTRIES } from './entries.js';
import { tableOfContents } from './manual.js';
import { root, step } from './shell.js';

const { Application, Comment, Converter, DefaultTheme, PageEvent, ReflectionKind } = typedoc;

export const MANUAL = join(root, 'build', 'manual');

// The lite entries export nothing of their own.
const DOCUMENTED = ENTRIES.filter(({ name }) => !name.includes('/lite'));
const SECTIONS = tableOfContents();
const PAGES = SECTIONS.flatMap(({ pages }) => pages);

const OPTIONS = {
  name: 'Quadrille',
  entryPoints: DOCUMENTED.map(({ types }) => types),
  tsconfig: join(root, 'tools', 'manual-site', 'tsconfig.json'),
  readme: join(root, 'README.md'),
  projectDocuments: PAGES.map(({ path }) => join(root, path)),
  customCss: join(root, 'tools', 'manual-site', 'style.css'),
  theme: 'manual',

  highlightLanguages: ['js', 'ts', 'jsx', 'tsx', 'json', 'html', 'css', 'sh'],
  headings: { readme: false, document: false },
  searchInDocuments: true,
  visibilityFilters: {},
  sortEntryPoints: false,
  disableSources: true,
  excludeExternals: true,
  excludeProtected: true,
  hideGenerator: true,
  includeHierarchySummary: false,
  skipErrorChecking: true,
  validation: { notExported: false },
  logLevel: 'Warn',
};

/** The sidebar has the README's sections, and then the reference. */
class ManualTheme extends DefaultTheme {
  buildNavigation(project) {
    const all = super.buildNavigation(project);
    const guides = SECTIONS.map(({ title, pages }) => ({
      text: title,
      children: pages.map((page) => all.find(({ text }) => text === page.title)),
    }));
    const modules = all.filter(({ kind }) => kind === ReflectionKind.Module);
    return [...guides, { text: 'API reference', children: modules }];
  }
}

/** TypeDoc names these after their files. */
function renamePagesAndEntries(project) {
  project.documents.forEach((document, i) => (document.name = PAGES[i].title));
  project.children.forEach((entry, i) => (entry.name = DOCUMENTED[i].name));
}

/** Node's members would bury those of each subclass, so a link to Node stands for them. */
function foldNodeMembers(project) {
  for (const type of project.getReflectionsByKind(ReflectionKind.ClassOrInterface)) {
    if (!type.getChildByName(['localZOrder'])?.inheritedFrom) continue;
    const name = type.kindOf(ReflectionKind.Class) ? 'Node' : 'NodeProperties';
    const base = project.children[0].getChildByName([name]);
    for (const member of [...type.children]) {
      if (member.inheritedFrom && base.getChildByName([member.name])) {
        project.removeReflection(member);
      }
    }
    (type.comment ??= new Comment()).summary.push(
      { kind: 'text', text: '\n\nIt also has every member of ' },
      { kind: 'inline-tag', tag: '@link', text: name, target: base },
      { kind: 'text', text: '.' },
    );
  }
}

/** Writes the pages to `MANUAL`, and throws if TypeDoc warns, as it does of a dead link. */
export async function buildManual() {
  step('Building the manual');
  const app = await Application.bootstrap(OPTIONS, [new typedoc.TSConfigReader()]);
  app.renderer.defineTheme('manual', ManualTheme);
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    renamePagesAndEntries(project);
    foldNodeMembers(project);
  });
  app.renderer.on(PageEvent.BEGIN, ({ url }) => {
    app.options.setValue('navigationLinks', { Demo: '../'.repeat(url.split('/').length) });
  });
  const project = await app.convert();
  app.validate(project);
  await app.generateDocs(project, MANUAL);
  if (app.logger.hasErrors() || app.logger.hasWarnings()) throw new Error('The manual has faults.');
}
