import type { SavedKind } from '../../core/saving/saved-kind.js';
import { NODE_DEFAULTS, readTextured, SAVED_TEXTURED } from '../../core/saving/saved-nodes.js';
import { BitmapFont } from './bitmap-font.js';
import { Label } from './label.js';
import { DEFAULT_STYLE } from './label-style.js';
import { loadBitmapFont } from './load.js';

export const saved: SavedKind = {
  nodes: {
    Label: {
      Class: Label,
      defaults: {
        ...NODE_DEFAULTS,
        ...DEFAULT_STYLE,
        ...{ material: null, attributes: null },
        ...{ text: '', spans: null, styles: null, markup: null, visibleCharacters: Infinity },
      },
      read: (label: Label) => ({ ...readTextured(label), ...Label.$given(label) }),
      resourceKeys: ['font', 'material', 'texture'],
      nestedKeys: ['spans', 'styles'],
      otherKeys: SAVED_TEXTURED.otherKeys,
      restore: (label: Label, entry) => SAVED_TEXTURED.restore(label, entry),
    },
  },
  resources: {
    font: {
      Class: BitmapFont,
      describe: (font: BitmapFont) =>
        font.destroyed ? 'a font that has been destroyed' : { ...font.$origin },
      load: (url, values, job) => loadBitmapFont(url, { ...values, ...job }),
    },
  },
};
