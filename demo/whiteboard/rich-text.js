// A card's text as a label's spans. A span's text is never parsed, so anything may be typed.
const MARKED = /(\*[^*\n]+\*|_[^_\n]+_|~[^~\n]+~|#\w+)/;
const STYLES = {
  '*': { fontWeight: 'bold' },
  _: { fontStyle: 'italic' },
  '~': { strikethrough: true },
};

/** The first line is the title. The rest may have *bold*, _italic_, ~struck~ and #tags. */
export function toSpans(text, ink) {
  const [title] = text.split('\n', 1);
  // Every other part is one that the pattern has matched.
  const parts = text.slice(title.length).split(MARKED);
  const spans = parts.map((part, i) => {
    if (i % 2 === 0) return part;
    if (part[0] === '#') return { text: part, color: ink, fontWeight: 'bold' };
    return { text: part.slice(1, -1), ...STYLES[part[0]] };
  });
  return [{ text: title, fontSize: 14, fontWeight: 'bold' }, ...spans];
}
