// An esbuild plugin. The linebreak package keeps its classes in a deflated trie, which with its
// inflater is 16 kB of download. The same classes as runs of code points are a quarter of that.
import { pathToFileURL } from 'node:url';

const LAST_CODE_POINT = 0x10ffff;
// Each number is a letter from this one on, which packs better than digits do.
const FIRST_LETTER = 40;

// It stands in for unicode-trie, and is given what findRuns() returns.
const TABLE = `export class UnicodeTrie {
  constructor(texts) {
    const [lengths, values] = texts.map((text) => Array.from(text, (one) => one.codePointAt(0) - ${FIRST_LETTER}));
    let end = 0;
    this.ends = lengths.map((length) => (end += length));
    this.values = values;
  }
  get(codePoint) {
    let low = 0;
    for (let high = this.ends.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.ends[middle] > codePoint) high = middle;
      else low = middle + 1;
    }
    return this.values[low];
  }
}`;

async function findRuns(dataFile) {
  const { UnicodeTrie } = await import('unicode-trie');
  const trie = new UnicodeTrie((await import(pathToFileURL(dataFile))).default);
  const [lengths, values] = [[], []];
  for (let codePoint = 0; codePoint <= LAST_CODE_POINT; codePoint++) {
    const value = trie.get(codePoint);
    if (value === values.at(-1)) lengths[lengths.length - 1]++;
    else values[lengths.push(1) - 1] = value;
  }
  return [lengths, values].map((list) =>
    String.fromCodePoint(...list.map((n) => n + FIRST_LETTER)),
  );
}

export const compactLineBreaks = {
  name: 'compact-line-breaks',
  setup(build) {
    build.onResolve({ filter: /^unicode-trie$/ }, () => ({ path: 'table', namespace: 'table' }));
    build.onLoad({ filter: /./, namespace: 'table' }, () => ({ contents: TABLE }));
    build.onLoad({ filter: /classes-trie-data\.js$/ }, async (file) => ({
      contents: `export default ${JSON.stringify(await findRuns(file.path))}`,
    }));
  },
};
