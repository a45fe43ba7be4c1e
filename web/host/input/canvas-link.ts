// The page's end of a PageLink: it listens to a canvas element, and carries out a scene's wishes.
import type { Point } from '../../core/points.js';
import type { Size } from '../../core/textures/images.js';
import { ancestorsOf } from './ancestors.js';
import { keepFingers } from './fingers.js';
import { Focus } from './focus.js';
import { offsetOf } from './offsets.js';
import type { Overlay } from './overlay.js';
import { inputFrom, type PageLink, type Receiver, type Wishes } from './page-link.js';
import { layoutOf } from './picture.js';

const LINE_PIXELS = 16;
const EVENTS = [
  ...(['pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'pointerleave'] as const),
  ...(['wheel', 'dblclick', 'contextmenu'] as const),
];

/** In the renderer's CSS pixels. */
interface Place extends Point {
  isOffPicture: boolean;
}

function placeOf(event: MouseEvent, canvas: HTMLCanvasElement, size: Size): Place {
  const { border, picture, visible } = layoutOf(canvas);
  const { x, y } = offsetOf(event, canvas, border);
  const isWithin = (at: number, length: number): boolean => at >= 0 && at < length;
  return {
    x: (x - picture.x) * (size.width / picture.width),
    y: (y - picture.y) * (size.height / picture.height),
    isOffPicture:
      !isWithin(x - visible.x, visible.width) || !isWithin(y - visible.y, visible.height),
  };
}

/** While an ancestor of the canvas has the pointer lock, the mouse's events go only to that. */
function hearLockedAncestors(
  canvas: HTMLCanvasElement,
  listener: (event: MouseEvent) => void,
  signal: AbortSignal,
): void {
  const hear = (event: MouseEvent): void => {
    if (!document.pointerLockElement) return;
    const target = event.composedPath()[0] as Element;
    const isLocked = (target.getRootNode() as Document).pointerLockElement === target;
    if (isLocked && ancestorsOf(canvas).indexOf(target) > 0) listener(event);
  };
  // A locked mouse's first events can come before `pointerlockchange`. Only the wheel waits for
  // that, since a listener for it would slow the scrolling of the whole page.
  for (const type of EVENTS) if (type !== 'wheel') window.addEventListener(type, hear, { signal });
  const follow = (): void => {
    if (document.pointerLockElement)
      window.addEventListener('wheel', hear, { signal, passive: false });
    else window.removeEventListener('wheel', hear);
  };
  document.addEventListener('pointerlockchange', follow, { signal });
  follow();
}

/** Points are given as if the picture had this `size`, which is read as it changes. */
export function linkCanvas(canvas: HTMLCanvasElement, size: Size, receive: Receiver): PageLink {
  const open = new AbortController();
  const { signal } = open;
  const focus = new Focus(canvas, signal);
  let wishes: Wishes | undefined;
  let ownCursor = '';
  let overlay: Promise<Overlay> | undefined;
  let mouse: Place | undefined;

  /** A locked mouse stays where it was on the picture, or else in the middle. */
  const locate = (event: MouseEvent): Place => {
    const isMouse = !(event instanceof PointerEvent) || event.pointerType === 'mouse';
    if (isMouse && document.pointerLockElement) {
      const middle = { x: size.width / 2, y: size.height / 2, isOffPicture: false };
      return mouse && !mouse.isOffPicture ? mouse : middle;
    }
    const place = placeOf(event, canvas, size);
    if (isMouse) mouse = event.type === 'pointerleave' ? undefined : place;
    return place;
  };
  const forward = (event: MouseEvent): void => {
    const input = inputFrom(event, locate(event));
    if (event instanceof WheelEvent) {
      const unit = [1, LINE_PIXELS, size.height][event.deltaMode]!;
      input.deltaX *= unit;
      input.deltaY *= unit;
    } else if (event.type === 'pointerdown' && event.isTrusted && !document.pointerLockElement) {
      // So that a release outside the canvas is heard. Under a lock it is, and this would throw.
      canvas.setPointerCapture(input.pointerId);
    }
    receive(input, event);
    if (wishes?.takes.includes(event.type)) event.preventDefault();
  };
  for (const type of EVENTS) canvas.addEventListener(type, forward, { signal, passive: false });
  hearLockedAncestors(canvas, forward, signal);
  keepFingers(canvas, () => wishes?.fingers, signal);

  const showCursor = (cursor: string | null): void => {
    const shown = wishes?.cursor ?? null;
    if (shown === null) ownCursor = canvas.style.cursor;
    if (cursor !== shown) canvas.style.cursor = cursor ?? ownCursor;
  };
  return {
    wish(next) {
      showCursor(next.cursor);
      wishes = next;
    },
    mirror(mirrors, sceneSize) {
      overlay ??= import('./overlay.js').then(({ Overlay }) => new Overlay(canvas, focus, receive));
      void overlay.then((made) => made.show(mirrors, layoutOf(canvas), sceneSize));
    },
    close() {
      open.abort();
      showCursor(null);
      wishes = undefined;
      void overlay?.then((made) => made.close());
    },
  };
}
