// A second, simple reading of atlas files, in the manifest's terms, and the pixels that it implies.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'plist';
import { PNG } from 'pngjs';

function fromJson(entry) {
  const { frame, rotated, sourceSize, spriteSourceSize, verticesUV, triangles } = entry;
  return {
    ...frame,
    rotated,
    sourceSize: [sourceSize.w, sourceSize.h],
    trimOffset: [spriteSourceSize.x, spriteSourceSize.y],
    triangles: triangles?.map((corners) => corners.map((i) => verticesUV[i])),
  };
}

function fromPlist(entry) {
  const numbers = (text) => text?.match(/-?[\d.]+/g).map(Number);
  const [x, y, w, h] = numbers(entry.textureRect ?? entry.frame) ?? [
    entry.x,
    entry.y,
    entry.width,
    entry.height,
  ];
  const [dx, dy] = numbers(entry.spriteOffset ?? entry.offset) ?? [entry.offsetX, entry.offsetY];
  const sourceSize = numbers(entry.spriteSourceSize ?? entry.sourceSize) ?? [
    entry.originalWidth,
    entry.originalHeight,
  ];
  const trimOffset = [(sourceSize[0] - w) / 2 + dx, (sourceSize[1] - h) / 2 - dy];
  return {
    x,
    y,
    w,
    h,
    rotated: Boolean(entry.textureRotated ?? entry.rotated),
    sourceSize,
    trimOffset,
  };
}

export function readReference(file, imageName) {
  const text = readFileSync(file, 'utf8');
  const isPlist = file.endsWith('.plist');
  const { frames } = isPlist ? parse(text) : JSON.parse(text);
  const entries = Array.isArray(frames)
    ? frames.map((f) => [f.filename, f])
    : Object.entries(frames);
  return {
    frames: new Map(
      entries.map(([name, entry]) => [name, (isPlist ? fromPlist : fromJson)(entry)]),
    ),
    sheet: PNG.sync.read(readFileSync(join(dirname(file), imageName))),
  };
}

/** How far a point is inside the nearest triangle, in pixels. Negative outside them all. */
function depthInside(triangles, x, y) {
  const depths = triangles.map((corners) => {
    const side = ([ax, ay], [bx, by], px, py) =>
      ((bx - ax) * (py - ay) - (by - ay) * (px - ax)) / Math.hypot(bx - ax, by - ay);
    const winding = Math.sign(side(corners[0], corners[1], ...corners[2]));
    return Math.min(
      ...corners.map((corner, i) => winding * side(corner, corners[(i + 1) % 3], x, y)),
    );
  });
  return Math.max(...depths);
}

/**
 * The largest premultiplied difference between `actual` and the untrimmed frame, whose trim offset
 * is rounded down to whole pixels. Pixels that a polygon's edge passes through are left out.
 */
export function differenceFromFrame(actual, width, sheet, frame) {
  const [left, top] = frame.trimOffset.map(Math.floor);
  const premultiplied = (data, at, c) =>
    c === 3 ? data[at + 3] : Math.round((data[at + c] * data[at + 3]) / 255);
  let most = 0;
  for (let i = 0; i < actual.length / 4; i++) {
    const [u, v] = [(i % width) - left, Math.floor(i / width) - top];
    const [x, y] = frame.rotated
      ? [frame.x + frame.h - 1 - v, frame.y + u]
      : [frame.x + u, frame.y + v];
    const depth = frame.triangles ? depthInside(frame.triangles, x + 0.5, y + 0.5) : 1;
    if (Math.abs(depth) < 0.1) continue;
    const inside = depth > 0 && u >= 0 && v >= 0 && u < frame.w && v < frame.h;
    for (let c = 0; c < 4; c++) {
      const expected = inside ? premultiplied(sheet.data, (y * sheet.width + x) * 4, c) : 0;
      most = Math.max(most, Math.abs(premultiplied(actual, i * 4, c) - expected));
    }
  }
  return most;
}
