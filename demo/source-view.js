// A dialog that shows a script and all that it imports. Code goes into the page only as text.
const FOLDER = new URL('.', import.meta.url).href;
const IMPORT = /^(?:import|export|\}).* from '(\.[^']+)';$/gm;
const TOKENS = {
  comment: /\/\/.*|\/\*[^]*?\*\//,
  string: /'(?:\\.|[^'\\\n])*'|`[^`]*`/,
  keyword:
    /\b(?:async|await|class|const|else|export|extends|for|function|if|import|let|new|of|return)\b/,
  number: /\b\d[\w.]*/,
};
const TOKEN = new RegExp(
  Object.entries(TOKENS)
    .map(([kind, { source }]) => `(?<${kind}>${source})`)
    .join('|'),
  'g',
);

const dialog = document.querySelector('#source');
const picker = dialog.querySelector('select');
const code = dialog.querySelector('code');

/** The text of each file by its address, the nearest imports first. */
async function fetchSources(script) {
  const sources = new Map([[script.href, '']]);
  // A map's iterator also visits the keys that are added on the way.
  for (const address of sources.keys()) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} could not be fetched: ${response.status}.`);
    const text = await response.text();
    sources.set(address, text);
    for (const [, path] of text.matchAll(IMPORT)) {
      const { href } = new URL(path, address);
      if (!sources.has(href)) sources.set(href, '');
    }
  }
  return sources;
}

function display(text) {
  code.replaceChildren();
  let end = 0;
  for (const { 0: token, index, groups } of text.matchAll(TOKEN)) {
    const span = document.createElement('span');
    span.className = Object.keys(groups).find((kind) => groups[kind]);
    span.textContent = token;
    code.append(text.slice(end, index), span);
    end = index + token.length;
  }
  code.append(text.slice(end));
  code.parentElement.scrollTo(0, 0);
}

export async function showSource(script) {
  dialog.showModal();
  if (picker.length > 0) return;
  try {
    const sources = await fetchSources(script);
    const addresses = [...sources.keys()];
    picker.replaceChildren(...addresses.map((href) => new Option(href.slice(FOLDER.length), href)));
    picker.onchange = () => display(sources.get(picker.value));
    picker.onchange();
  } catch (error) {
    code.textContent = error.message;
  }
}
