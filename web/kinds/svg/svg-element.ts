import { QuadrilleError } from '../../core/errors.js';
import { refuseForeignNames } from '../../core/scene/misuse.js';
import { Palette } from './palette.js';
import { SvgNode } from './svg-node.js';

/** An element of an SVG file that has an id, which is its `name`. `svg.get(id)` finds it. */
export class SvgElement extends SvgNode {
  static {
    refuseForeignNames(this.prototype, ['anchor', 'text']);
  }

  /** @internal */
  constructor(palette: Palette) {
    if (!(palette instanceof Palette))
      throw new QuadrilleError('INVALID_VALUE', 'Find an SvgElement with svg.get(id).');
    super(palette);
  }
}
