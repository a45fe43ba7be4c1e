// Reads the manual's Markdown: its pages, their code blocks, and the README's table of contents.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { root } from './shell.js';

/** Paths from the root of the project. */
export const PAGES = readdirSync(join(root, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

export const readPage = (page) => readFileSync(join(root, page), 'utf8');

const tokensOf = (page) => new MarkdownIt({ html: true }).parse(readPage(page), {});

/** Each has its `language`, `code` and first `line`, and any HTML `comment` just above it. */
export function codeBlocksOf(page) {
  return tokensOf(page).flatMap(({ type, info, content, map }, i, tokens) => {
    if (type !== 'fence') return [];
    const comment = /^<!--(.*)-->\s*$/s.exec(tokens[i - 1]?.content)?.[1].trim();
    return [{ language: info.trim(), code: content, line: map[0] + 1, comment }];
  });
}

/** The README's sections, each with its `title`, and `pages` that have a `title` and a `path`. */
export function tableOfContents() {
  const sections = [];
  tokensOf('README.md').forEach(({ content, children }, i, tokens) => {
    const { type, tag } = tokens[i - 1] ?? {};
    if (type === 'heading_open' && tag === 'h3') sections.push({ title: content, pages: [] });
    if (type === 'td_open' && children[0]?.type === 'link_open') {
      sections
        .at(-1)
        ?.pages.push({ title: children[1].content, path: children[0].attrGet('href') });
    }
  });
  return sections;
}
