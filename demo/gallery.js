// Fills the page for the example that the address names, and starts it. Each link loads the page
// afresh, so no example has to clean up after itself.
import { examples } from './examples.js';
import { showSource } from './source-view.js';

const find = (selector) => document.querySelector(selector);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const wanted = new URLSearchParams(location.search).get('example');
const chosen = examples.find(({ name }) => name === wanted) ?? examples[0];

for (const { name, title } of examples) {
  const ariaCurrent = name === chosen.name ? 'page' : null;
  find('nav').append(make('a', { href: `?example=${name}`, textContent: title, ariaCurrent }));
}
document.title = `Quadrille: ${chosen.title}`;
find('#chosen').textContent = chosen.title.split(',')[0];
find('#summary').textContent = chosen.summary;
find('#controls').append(find(`template[data-for~="${chosen.name}"]`)?.content ?? '');
for (const [id, textContent] of Object.entries(chosen.figures)) {
  const pair = find('#figures').appendChild(make('div'));
  pair.append(make('dt', { textContent }), make('dd', { id, textContent: '–' }));
}
find('#show-source').addEventListener('click', () => showSource(chosen.script));

import(chosen.script).catch((error) => (find('#problem').textContent = error.message));
