// Makes a canvas fill its parent without enlarging it. CSS alone cannot: `height: 100%` fails in a
// parent that is sized by min-height, and a flex or grid item grows to fit a canvas with a ratio.

function sumOf(style: CSSStyleDeclaration, side: 'Top' | 'Bottom'): number {
  return parseFloat(style[`padding${side}`]) + parseFloat(style[`border${side}Width`]);
}

function contentHeight(element: Element): number {
  const style = getComputedStyle(element);
  const around = sumOf(style, 'Top') + sumOf(style, 'Bottom');
  return parseFloat(style.height) - (style.boxSizing === 'border-box' ? around : 0);
}

/** How far the canvas is below the top of its parent's content. */
function topOf(canvas: HTMLCanvasElement, parent: HTMLElement): number {
  const outer = canvas.offsetParent === parent ? -parent.clientTop : parent.offsetTop;
  return canvas.offsetTop - outer - sumOf(getComputedStyle(parent), 'Top');
}

/** Returns whether the parent has a height of its own. Without one, the canvas is 16:9. */
function fit(canvas: HTMLCanvasElement, parent: HTMLElement): boolean {
  const { style } = canvas;
  const parentHeightAround = (height: string): number => {
    Object.assign(style, { height, maxHeight: '', marginBottom: '', top: '' });
    return contentHeight(parent);
  };
  const height = parentHeightAround('0');
  const hasHeight = height > 0 && parentHeightAround('1px') === height;
  if (hasHeight) {
    // At full height it starts where it should: under a toolbar, or at the top of a centring parent.
    style.height = `${height}px`;
    const found = Math.round(topOf(canvas, parent));
    const top = found > 1 ? found : 0;
    const own = top < height ? height - top : height;
    // With the negative margin the canvas takes no room, so the parent stays free to shrink.
    Object.assign(style, { height: `${own}px`, marginBottom: `${-own}px` });
    const excess = Math.round(topOf(canvas, parent)) - top;
    if (Math.abs(excess) > 1) Object.assign(style, { position: 'relative', top: `${-excess}px` });
  } else {
    Object.assign(style, { height: 'auto', maxHeight: 'inherit' });
  }
  canvas.getBoundingClientRect(); // lays it out, or its observer would be told the trial height
  return hasHeight;
}

/** Returns a function that stops following the parent. */
export function fillParent(canvas: HTMLCanvasElement): () => void {
  const parent = canvas.parentElement ?? ((canvas.getRootNode() as ShadowRoot).host as HTMLElement);
  Object.assign(canvas.style, { width: '100%', aspectRatio: '16 / 9', alignSelf: 'start' });
  let hadHeight = fit(canvas, parent);
  let request = 0;
  const observer = new ResizeObserver(() => {
    if (fit(canvas, parent) === hadHeight) return;
    // That may have resized the parent, which an observer of it must not do within one frame.
    hadHeight = !hadHeight;
    observer.disconnect();
    request = requestAnimationFrame(() => observer.observe(parent));
  });
  observer.observe(parent);
  return () => {
    observer.disconnect();
    cancelAnimationFrame(request);
    Object.assign(canvas.style, { maxHeight: '', marginBottom: '', alignSelf: '', top: '' });
  };
}
