// Moves the focus to an accessible node's element as if that were a DOM button. Pointers land on
// the canvas and not on the element, so the browser cannot tell by itself that one caused the move.

/** A finger's press. Its mousedown, which clears the focus, comes only after its click. */
interface Tap {
  press: Event;
  focused: Element | null;
}

/** A key brings a clicked button its ring, but `focusVisible: false` lasts until a blur. */
function showRing(element: HTMLElement): void {
  const { style } = element;
  style.outline = 'revert';
  if (!element.matches(':focus')) return;
  style.outline = 'auto 1px Highlight';
  style.outlineColor = '-webkit-focus-ring-color'; // where the browser has it
  element.addEventListener('blur', () => (style.outline = 'revert'), { once: true });
}

export class Focus {
  #followsPointer = false;
  #hasMovedSincePress = false;
  #tap: Tap | undefined;
  #ringless: HTMLElement | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    signal: AbortSignal,
  ) {
    const options = { signal, capture: true };
    const notePress = (press: PointerEvent): void => {
      this.#tap =
        press.pointerType === 'mouse' ? undefined : { press, focused: document.activeElement };
      this.#followsPointer = true;
      this.#hasMovedSincePress = false;
    };
    const noteKey = ({ altKey, ctrlKey, metaKey }: KeyboardEvent): void => {
      if (altKey || ctrlKey || metaKey) return;
      this.#followsPointer = false;
      if (this.#ringless) showRing(this.#ringless);
      this.#ringless = undefined;
    };
    const keepFocus = (event: Event): void => {
      const listenerMovedIt = this.#tap && this.#tap.focused !== document.activeElement;
      if (this.#hasMovedSincePress || listenerMovedIt) event.preventDefault();
      this.#tap = undefined;
    };
    window.addEventListener('pointerdown', notePress, options);
    window.addEventListener('keydown', noteKey, options);
    canvas.addEventListener('mousedown', keepFocus, options);
  }

  /** Whether the last press has left the focus nowhere, or is about to. */
  get isFree(): boolean {
    const tap = this.#tap;
    const willClear = tap?.focused === document.activeElement && !tap.press.defaultPrevented;
    if (willClear) return !this.canvas.hasAttribute('tabindex'); // or the canvas will take it
    return document.activeElement === document.body;
  }

  moveTo(element: HTMLElement): void {
    this.#hasMovedSincePress = true;
    if (this.#ringless) this.#ringless.style.outline = 'revert';
    this.#ringless = this.#followsPointer ? element : undefined;
    // Older versions of Chrome and Safari ignore `focusVisible`.
    if (this.#ringless) element.style.outline = 'none';
    element.focus({ preventScroll: true, ...(this.#ringless && { focusVisible: false }) });
  }
}
