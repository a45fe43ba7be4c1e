// The page's end of a PageLink: it listens to a canvas element, and carries out a scene's wishes.
import type { Bounds } from '../points.js';
import type { Size } from '../textures/images.js';
import type { Overlay } from './overlay.js';
import { inputFrom, type PageLink, type Receiver, type Wishes } from './page-link.js';

const LINE_PIXELS = 16;

/** From the canvas's padding edge. A picture that CSS has squeezed keeps its shape in the middle. */
function pictureIn(canvas: HTMLCanvasElement, size: Size): Bounds {
  const style = getComputedStyle(canvas);
  const [x, y] = [parseFloat(style.paddingLeft), parseFloat(style.paddingTop)];
  const across = canvas.clientWidth - x - parseFloat(style.paddingRight);
  const down = canvas.clientHeight - y - parseFloat(style.paddingBottom);
  // Those are rounded to whole pixels.
  const fits = Math.abs(across - size.width) < 1 && Math.abs(down - size.height) < 1;
  const scale = Math.min(across / size.width, down / size.height);
  const [width, height] = [size.width * scale, size.height * scale];
  if (fits) return { x, y, width: size.width, height: size.height };
  return { x: x + (across - width) / 2, y: y + (down - height) / 2, width, height };
}

/** `size` is the renderer's, and is read as it changes. */
export function linkCanvas(canvas: HTMLCanvasElement, size: Size, receive: Receiver): PageLink {
  const open = new AbortController();
  const options = { signal: open.signal, passive: false };
  let wishes: Wishes = { cursor: null, wheel: false, fingers: false };
  let ownCursor = '';
  let overlay: Promise<Overlay> | undefined;

  const forward = (event: MouseEvent): void => {
    const picture = pictureIn(canvas, size);
    const scale = size.width / picture.width;
    const zoom = canvas.currentCSSZoom ?? 1;
    const x = (event.offsetX / zoom - picture.x) * scale;
    const y = (event.offsetY / zoom - picture.y) * scale;
    const input = inputFrom(event, { x, y });
    if (event instanceof WheelEvent) {
      const unit = [1, LINE_PIXELS, size.height][event.deltaMode]!;
      input.deltaX *= unit;
      input.deltaY *= unit;
    } else if (event.type === 'pointerdown' && event.isTrusted) {
      canvas.setPointerCapture(input.pointerId); // so that a release outside it is heard
    }
    receive(input, event);
    if (wishes.wheel && event.type === 'wheel') event.preventDefault();
  };
  for (const type of ['down', 'move', 'up', 'cancel', 'leave'] as const) {
    canvas.addEventListener(`pointer${type}`, forward, options);
  }
  canvas.addEventListener('wheel', forward, options);
  canvas.addEventListener('dblclick', forward, options);
  const keepFingers = (event: Event): unknown =>
    wishes.fingers && event.cancelable && event.preventDefault();
  canvas.addEventListener('touchmove', keepFingers, options);

  const wish = (next: Wishes): void => {
    if (wishes.cursor === null) ownCursor = canvas.style.cursor;
    if (next.cursor !== wishes.cursor) canvas.style.cursor = next.cursor ?? ownCursor;
    wishes = next;
  };
  return {
    wish,
    mirror(mirrors) {
      overlay ??= import('./overlay.js').then(({ Overlay }) => new Overlay(canvas, receive));
      void overlay.then((made) => made.show(mirrors, pictureIn(canvas, size)));
    },
    close() {
      open.abort();
      wish({ ...wishes, cursor: null });
      void overlay?.then((made) => made.close());
    },
  };
}
