// Fills the page for the example that the address names, and starts it. Each link loads the page
// afresh, so no example has to clean up after itself.
import { find, make } from './elements.js';
import { examples, MEANINGS } from './examples.js';
import { showSource } from './source-view.js';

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
for (const [id, name] of Object.entries(chosen.figures)) {
  const title = MEANINGS[id] ?? '';
  find('#figures').append(make('div', { title }, make('dt', {}, name), make('dd', { id }, '–')));
  if (title) find('#meanings').append(make('dt', {}, name), make('dd', {}, title));
}
find('#show-source').addEventListener('click', () => showSource(chosen.script));

import(chosen.script).catch((error) => (find('#problem').textContent = error.message));
