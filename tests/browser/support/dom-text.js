// Runs in the page. It lays the same spans out as a Label and in a DOM element, and compares them.

const pixels = (value) => value && `${value}px`;

function cssOf(style) {
  const { fontFamily, fontWeight, fontStyle, fontVariant, color, lineHeight } = style;
  const css = {
    ...{ fontFamily, fontWeight, fontStyle, fontVariant, color },
    lineHeight: lineHeight < 4 ? lineHeight : pixels(lineHeight),
    fontSize: pixels(style.fontSize),
    letterSpacing: pixels(style.letterSpacing),
    wordSpacing: pixels(style.wordSpacing),
  };
  // A style would take undefined for the name of a font.
  return Object.fromEntries(Object.entries(css).filter(([, value]) => value !== undefined));
}

/** The box of each character. Its middle is null where the browser gives it none. */
function layOutInPage({ spans, ...style }) {
  const block = Object.assign(document.createElement('div'), { dir: 'auto' });
  Object.assign(block.style, cssOf(style), {
    ...{ position: 'absolute', left: 0, top: 0, width: pixels(style.maxWidth) },
    // "pre-wrap" would keep the browser from justifying.
    ...{ whiteSpace: 'pre-line', overflowWrap: 'anywhere', textAlign: style.align },
  });
  const rectsOf = spans.flatMap((given) => {
    const span = typeof given === 'string' ? { text: given } : given;
    const element = block.appendChild(document.createElement('span'));
    Object.assign(element.style, cssOf(span));
    if (span.texture) {
      const size = { width: pixels(span.width), height: pixels(span.height) };
      const picture = element.appendChild(new Image());
      Object.assign(picture.style, size, { verticalAlign: '-0.125em' });
      return () => [picture.getBoundingClientRect()];
    }
    const node = element.appendChild(new Text(span.text));
    return Array.from(new Intl.Segmenter().segment(span.text), ({ index, segment }) => () => {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + segment.length);
      return /\s/.test(segment) ? [] : [...range.getClientRects()];
    });
  });
  document.body.append(block);
  const boxes = rectsOf.map((read) => read().findLast(({ width }) => width > 0));
  const { height } = block.getBoundingClientRect();
  block.remove();
  return { boxes, height };
}

/** The characters that are on another line, and the largest distance of any other from its place. */
export function compareLayout(properties) {
  const label = new q.Label(properties);
  const { boxes, height } = layOutInPage(properties);
  const characters = Array.from(new Intl.Segmenter().segment(label.text), ({ segment }) => segment);
  let [onOtherLines, worst, worstAt] = ['', 0, ''];
  boxes.forEach((theirs, i) => {
    if (!theirs) return;
    const ours = label.characterBounds(i);
    const middle = theirs.y + theirs.height / 2;
    if (middle < ours.y || middle > ours.y + ours.height) onOtherLines += characters[i];
    // Browsers share a ligature out evenly among its letters, so only the sides of words are exact.
    const startsWord = !boxes[i - 1];
    const endsWord = !boxes[i + 1];
    const isRightToLeft = /[\u0590-\u06ff]/.test(characters[i]);
    const left = Math.abs(ours.x - theirs.left);
    const right = Math.abs(ours.x + ours.width - theirs.right);
    const error = isRightToLeft ? Math.max(startsWord ? right : 0, endsWord ? left : 0) : left;
    if (error > worst) [worst, worstAt] = [error, `${i} ${characters[i]}`];
  });
  const lines = label.lines.length;
  const heightError = Math.abs(label.height - height) / lines;
  const isCounted = boxes.length === label.characterCount;
  label.destroy();
  return { onOtherLines, worst, worstAt, heightError, lines, isCounted };
}
