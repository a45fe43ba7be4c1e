import type { AtlasFile } from './atlas-file.js';
import { Field } from './field.js';
import { readJsonAtlas } from './json-atlas.js';
import { isPlistAtlas, readPlistAtlas } from './plist-atlas.js';

/**
 * Reads TexturePacker JSON, Aseprite JSON, or a Cocos property list that has been turned into JSON.
 * Throws a SyntaxError if the file is at fault.
 */
export function readAtlas(json: string): AtlasFile {
  const root = Field.parse(json);
  if (!root.isObject || !(root.get('frames').exists || Array.isArray(root.get('textures').value))) {
    if (root.isObject && root.get('maxParticles').exists)
      root.fail('is a particle file. Use loadParticles()');
    if (root.isObject && root.get('bones').exists)
      root.fail('is a Spine skeleton. Use loadSpine()');
    root.fail('has no "frames", so it is not a TexturePacker, Aseprite or Cocos atlas');
  }
  const file: AtlasFile = {
    pages: [],
    frames: [],
    slices: [],
    animations: [],
    stepCount: 0,
    relatedFiles: [],
  };
  (isPlistAtlas(root) ? readPlistAtlas : readJsonAtlas)(file, root);
  return file;
}
