// The colours that a program has set on an Svg or on one of its elements. Palettes nest as the
// file's elements do, and the nearest that has a colour gives it.
import { type Color, parseColor } from '../../core/color.js';
import { checkNotDrawing } from '../../core/wasm/drawing.js';

/** @internal */
export type Role = 'fill' | 'stroke' | 'color';

/** @internal */
export class Palette {
  readonly given: Record<Role, Color | null> = { fill: null, stroke: null, color: null };
  /** Whether the file gives a fill, or a stroke, to anything in the element. */
  readonly has = { fill: false, stroke: false };
  /** Each paints again a node that depends on this palette. */
  readonly painters: (() => void)[] = [];

  constructor(readonly parent: Palette | null) {}

  set(role: Role, value: Color | null): void {
    if (value !== null) parseColor(value, role);
    checkNotDrawing('recolour an SVG');
    if (value === this.given[role]) return;
    this.given[role] = value;
    for (const paint of this.painters) paint();
  }

  /** This one and those around it, from the inside out. */
  chain(): Palette[] {
    const palettes: Palette[] = [this];
    for (const { parent } of palettes) if (parent) palettes.push(parent);
    return palettes;
  }

  /**
   * The colour in place of the file's, as 0xAARRGGBB. A shape that the file leaves unpainted takes
   * one only from an element in which all are, so that filling an icon does not fill its outlines.
   */
  find(role: Role, isPainted = true): number | undefined {
    const color = this.given[role];
    if (color !== null && (isPainted || role === 'color' || !this.has[role]))
      return parseColor(color, role);
    return this.parent?.find(role, isPainted);
  }
}
