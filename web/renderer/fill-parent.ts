// Makes a canvas fill its parent without enlarging it. CSS alone cannot: `height: 100%` fails in a
// parent that is sized by min-height, and a flex or grid item grows to fit a canvas with a ratio.

function contentHeight(element: Element): number {
  const style = getComputedStyle(element);
  const edges = [
    style.paddingTop,
    style.paddingBottom,
    style.borderTopWidth,
    style.borderBottomWidth,
  ];
  const around = edges.reduce((sum, edge) => sum + parseFloat(edge), 0);
  return parseFloat(style.height) - (style.boxSizing === 'border-box' ? around : 0);
}

/** Returns whether the parent has a height of its own. Without one, the canvas is 16:9. */
function fit(canvas: HTMLCanvasElement, parent: Element): boolean {
  const { style } = canvas;
  const parentHeightAround = (height: string): number => {
    Object.assign(style, { height, maxHeight: '', marginBottom: '' });
    return contentHeight(parent);
  };
  const height = parentHeightAround('0');
  const hasHeight = height > 0 && parentHeightAround('1px') === height;
  // With the negative margin the canvas takes no room, so the parent stays free to shrink.
  if (hasHeight) Object.assign(style, { height: `${height}px`, marginBottom: `${-height}px` });
  else Object.assign(style, { height: 'auto', maxHeight: 'inherit' });
  canvas.getBoundingClientRect(); // lays it out, or its observer would be told the trial height
  return hasHeight;
}

/** Returns a function that stops following the parent. */
export function fillParent(canvas: HTMLCanvasElement): () => void {
  const parent = canvas.parentElement ?? (canvas.getRootNode() as ShadowRoot).host;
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
    Object.assign(canvas.style, { maxHeight: '', marginBottom: '', alignSelf: '' });
  };
}
