// Writes the JSON that Aseprite's Export Sprite Sheet gives for made-up sprites.
import { rect } from './fixtures.js';

export const tag = (name, from, to, more) => ({ name, from, to, direction: 'forward', ...more });

/** `layers` has a letter for each frame of each layer: x if it is drawn on, and . if it is empty. */
export function sprite(title, layers, tags = [], more = {}) {
  const named = typeof layers === 'string' ? { 'Layer 1': layers } : layers;
  return { title, layers: named, tags, slices: [], size: 8, ...more };
}

function format(pattern, parts) {
  return pattern.replace(/\{([a-z]+)(\d*)\}/g, (_, key, base) =>
    base ? String(parts[key] + Number(base)).padStart(base.length, '0') : parts[key],
  );
}

/** The frames of one sprite, or of one of its tags or layers. */
function itemFrames(source, onlyTag, layer, options) {
  const { title, tags, layers, size } = source;
  const rows = layer ? [layers[layer]] : Object.values(layers);
  const [from, to] = onlyTag
    ? [onlyTag.from, onlyTag.to]
    : (options.range ?? [0, rows[0].length - 1]);
  const usual = `{title}${layer ? ' ({layer})' : ''}${onlyTag ? ' #{tag}' : ''}${to > from ? ' {frame}' : ''}`;
  const frames = [];
  for (let at = from; at <= to; at++) {
    if (options.ignoreEmpty && rows.every((row) => row[at] === '.')) continue;
    const around = tags.filter((one) => one.from <= at && at <= one.to);
    const inner = onlyTag ?? around.at(-1);
    const filename = format(options.names ?? `${usual}.{extension}`, {
      ...{ title, layer: layer ?? '', extension: 'aseprite', duration: 100 + at },
      ...{ tag: inner?.name ?? '', outertag: around[0]?.name ?? '' },
      ...{ frame: at - from, tagframe: at - (inner?.from ?? from) },
    });
    const padded = size + 2 * (options.innerPadding ?? 0);
    frames.push({
      ...{ filename, frame: rect(0, 0, padded, padded), duration: 100 + at },
      ...{ spriteSourceSize: rect(0, 0, size, size), sourceSize: { w: size, h: size } },
      // Not Aseprite's: which frame this truly is.
      truth: `${title[0]}${layer?.[0] ?? ''}${at}`,
    });
  }
  return frames;
}

export function exportSheet(sprites, options = {}) {
  const frames = sprites.flatMap((source) => {
    const chosen = source.tags.filter(({ name }) => options.splitTags || name === options.tag);
    const layers = options.splitLayers ? Object.keys(source.layers) : [options.layer];
    return (chosen.length > 0 ? chosen : [null]).flatMap((one) =>
      layers.flatMap((layer) => itemFrames(source, one, layer, options)),
    );
  });
  const frameTags = sprites.flatMap(({ title, tags }) =>
    tags.map((one) => ({
      ...one,
      name: format(options.tagNames ?? '{tag}', { title, tag: one.name }),
    })),
  );
  const layers = sprites.flatMap((one) => Object.keys(one.layers).map((name) => ({ name })));
  return {
    frames,
    meta: {
      ...{ app: 'https://www.aseprite.org/', version: '1.3.7-x64', image: 'sheet.png', frameTags },
      ...(options.listLayers !== false && { layers }),
      slices: sprites.flatMap(({ slices }) => slices),
    },
  };
}
