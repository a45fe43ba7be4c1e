// Passes a skeleton and an atlas to the runtime's readers, which check little. So this checks the
// version first, and turns whatever they throw into an error that names the file.
import type { SkeletonData, TextureAtlas } from '@esotericsoftware/spine-core';
import { isPlainObject, show } from '../../core/checks.js';
import { messageOf, QuadrilleError } from '../../core/errors.js';
import { checkUtf8, readText } from '../../host/loading/document.js';
import { type Download, label } from '../../host/loading/download.js';
import { runtime, RUNTIME_VERSION } from './runtime.js';

const MAX_PAGES = 256;
const PACKAGE = '@esotericsoftware/spine-core';

/** Bytes, or parsed JSON. */
export type SkeletonFile = Uint8Array | Record<string, unknown>;

export function refuseFile(url: string, cause: unknown, remedy: string): QuadrilleError {
  const problem = messageOf(cause).replace(/\.$/, '');
  const message = `Could not read ${label(url)}: ${problem}. ${remedy}`;
  return new QuadrilleError('INVALID_SPINE', message, { cause });
}

export const EXPORT_AGAIN = 'Export it from Spine again.';

function checkVersion(url: string, version: unknown): void {
  const [release] = /^\d+\.\d+/.exec(String(version)) ?? [];
  if (release === RUNTIME_VERSION) return;
  const exported = release ? `was exported by Spine ${String(version)}` : 'names no Spine version';
  let remedy = `Export it from Spine ${RUNTIME_VERSION}`;
  if (release === '4.2' || release === '4.3') remedy += `, or install ${PACKAGE}@~${release}.0`;
  if (!RUNTIME_VERSION) remedy = `Install ${PACKAGE} 4.2 or 4.3, and export from that Spine`;
  throw new QuadrilleError(
    'SPINE_VERSION',
    `${label(url)} ${exported}, and the installed runtime is ` +
      `${RUNTIME_VERSION ?? 'older than 4.2'}. ${remedy}.`,
  );
}

/** It follows a hash, which is eight bytes, or before Spine 4 a string. Each string has its length first. */
function binaryVersion(head: Uint8Array): string | undefined {
  const textAt = (at: number): string =>
    String.fromCharCode(...head.subarray(at + 1, at + (head[at] ?? 0)));
  return [8, head[0] ?? 0]
    .filter((at) => head[at]! < 32)
    .map(textAt)
    .find((text) => /^\d+\.\d+(\.[\w.-]+)?$/.test(text));
}

async function textOf({ blob }: Download): Promise<string> {
  const text = await readText(blob);
  if (text.trim() === '') throw new SyntaxError('it is empty');
  return text;
}

/** It tells the format from the content, since Unity's exports end in `.bytes` and `.txt`. */
export async function openSkeleton(file: Download): Promise<SkeletonFile> {
  const version = binaryVersion(file.head);
  if (version) {
    checkVersion(file.url, version);
    return new Uint8Array(await file.blob.arrayBuffer());
  }
  let json: unknown;
  try {
    const text = await textOf(file);
    if (/^\s*[{[]/.test(text)) {
      checkUtf8(text);
      json = JSON.parse(text);
    }
  } catch (cause) {
    throw refuseFile(file.url, cause, EXPORT_AGAIN);
  }
  if (!isPlainObject(json) || !Array.isArray(json.bones)) {
    const remedy = "Pass the .json or .skel file that Spine's Export writes.";
    throw refuseFile(file.url, 'it is not a skeleton', remedy);
  }
  checkVersion(file.url, (json.skeleton as { spine?: unknown } | undefined)?.spine);
  return json;
}

function checkAtlas({ pages, regions }: TextureAtlas): void {
  if (pages.length > MAX_PAGES)
    throw new SyntaxError(`it has ${pages.length} pages, and the limit is ${MAX_PAGES}`);
  if (pages.length === 0) throw new SyntaxError('it has no page');
  const page = pages.find(({ width, height }) => !(width > 0 && height > 0));
  if (page) throw new SyntaxError(`its page ${show(page.name)} has no size`);
  const region = regions.find(({ x, y, width, height }) => !(x + y >= 0 && width * height > 0));
  if (region) throw new SyntaxError(`its region ${show(region.name)} has no bounds`);
}

export async function readAtlas(file: Download): Promise<TextureAtlas> {
  try {
    const text = await textOf(file);
    checkUtf8(text);
    if (/^\s*[{<]/.test(text)) throw new SyntaxError("it is not in Spine's atlas format");
    // The runtime takes spaces at the end of a line for part of a region's name.
    const lines = text.trim().split(/\r\n?|\n/);
    const atlas = new runtime.TextureAtlas(lines.map((line) => line.trimEnd()).join('\n'));
    checkAtlas(atlas);
    return atlas;
  } catch (cause) {
    throw refuseFile(file.url, cause, "Pass the .atlas file that Spine's texture packer writes.");
  }
}

/** The runtime takes a bone whose parent it cannot find for another root. */
function checkParents(bones: { name?: unknown; parent?: unknown }[]): void {
  const earlier = new Set<unknown>([undefined, null]);
  for (const { name, parent } of bones) {
    if (!earlier.has(parent))
      throw new SyntaxError(
        `the bone ${show(name)} has the parent ${show(parent)}, which is no bone before it`,
      );
    earlier.add(name);
  }
}

export function readSkeleton(url: string, file: SkeletonFile, atlas: TextureAtlas): SkeletonData {
  const loader = new runtime.AtlasAttachmentLoader(atlas);
  try {
    if (!(file instanceof Uint8Array)) checkParents(file.bones as object[]);
    const data =
      file instanceof Uint8Array
        ? new runtime.SkeletonBinary(loader).readSkeletonData(file)
        : new runtime.SkeletonJson(loader).readSkeletonData(file);
    // Some damage shows only when a skeleton is made.
    new runtime.Skeleton(data);
    return data;
  } catch (cause) {
    if (/region not found/i.test(messageOf(cause)))
      throw refuseFile(url, cause, 'Pass the atlas that was exported with it.');
    const isShort = cause instanceof RangeError && file instanceof Uint8Array;
    throw refuseFile(url, isShort ? 'it is cut short or damaged' : cause, EXPORT_AGAIN);
  }
}
