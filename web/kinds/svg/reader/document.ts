// From a file's bytes to an inert document. It belongs to no window, so it runs and fetches nothing.
import type { Download } from '../../../host/loading/download.js';
import { MAX_MEGABYTES } from '../max-size.js';
import { SVG_NAMESPACE } from './references.js';

async function bytesOf(file: Download): Promise<Uint8Array> {
  const { head, size } = file;
  const isPacked = head[0] === 0x1f && head[1] === 0x8b;
  if (!isPacked && head.length === size) return head;
  const bytes = new Uint8Array(await file.blob.arrayBuffer());
  if (!isPacked) return bytes;
  const { unpack } = await import('../../../host/loading/unpack.js');
  return unpack(bytes, 'gzip', MAX_MEGABYTES * 2 ** 20).catch(({ message }: Error) => {
    throw message.startsWith('unpacks')
      ? new RangeError(`it ${message}. Split it`)
      : new SyntaxError(`it ${message}`);
  });
}

/** By XML's rule: a byte order mark, else the declaration, else UTF-8. */
function decode(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-16)([\w-]+)/i.exec(start)?.[1];
  const marked = { '\xff\xfe': 'utf-16le', '\xfe\xff': 'utf-16be' }[start.slice(0, 2)];
  const encoding = marked ?? declared ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new SyntaxError(
      `it is not ${encoding.toUpperCase()} text. Save it as an SVG in UTF-8, or for a PNG or a JPEG use loadTexture()`,
      {
        cause,
      },
    );
  }
}

export interface SvgDocument {
  root: Element;
  text: string;
}

/** It throws a SyntaxError that says what is wrong, and where. */
export async function parseSvg(download: Download): Promise<SvgDocument> {
  const text = decode(await bytesOf(download)).trimStart();
  if (text === '') throw new SyntaxError('it is empty');
  if (text.slice(0, 4).includes('\0'))
    throw new SyntaxError('it is UTF-16 with no byte order mark, or is not text. Save it as UTF-8');
  const document = new DOMParser().parseFromString(text, 'image/svg+xml');
  const error = document.querySelector('parsererror');
  if (error) {
    const detail = (error.querySelector('div') ?? error).textContent.trim().replace(/\s+/g, ' ');
    throw new SyntaxError(`its XML is cut short or not well formed: ${detail.slice(0, 200)}`);
  }
  const root = document.documentElement;
  if (root.localName !== 'svg')
    throw new SyntaxError(`its root is <${root.localName}>, and not <svg>`);
  if (root.namespaceURI !== SVG_NAMESPACE)
    throw new SyntaxError(
      `its <svg> lacks xmlns="${SVG_NAMESPACE}". Add that, as browsers need it too`,
    );
  return { root, text };
}
