// Turns a JSON file or a property list into JSON text.
import { messageOf } from '../../core/errors.js';

// Unlike TextDecoder, FileReader follows a UTF-16 byte order mark, which Windows tools write.
export function readText(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error!);
    reader.readAsText(blob);
  });
}

export function checkUtf8(text: string): void {
  if (text.includes('\uFFFD') || text.includes('\0')) {
    throw new SyntaxError('it is not UTF-8 text, so its names cannot be read. Save it as UTF-8');
  }
}

async function plistToJson(blob: Blob): Promise<string> {
  const { parse } = await ('DOMParser' in globalThis
    ? import('./plist.js')
    : import('./worker-plist.js'));
  const bytes = new Uint8Array(await blob.arrayBuffer());
  try {
    return JSON.stringify(parse(bytes, { bigint: false }));
  } catch (cause) {
    let detail = messageOf(cause);
    if (/parsererror|First element/.test(detail)) {
      // The decoder does not say where, and this parser throws an error that does.
      (await import('./xml.js')).xmlToJson(await readText(blob));
    }
    if (cause instanceof RangeError) detail = 'it is nested too deeply';
    throw new SyntaxError(`it is not a valid property list: ${detail}`, { cause });
  }
}

/** Throws a SyntaxError that says what is wrong with the file. */
export async function readDocument(blob: Blob, remedy: string): Promise<string> {
  const text = await readText(blob);
  if (text.trim() === '') throw new SyntaxError('it is empty');
  if (
    /^\s*(<\?xml[^>]*>)?\s*(<!--.*?-->\s*)*<(TextureAtlas|font)/s.test(text) ||
    !/^\s*([<{[]|bplist)/.test(text)
  ) {
    throw new SyntaxError(`it is neither JSON nor a property list. ${remedy}`);
  }
  const json = /^\s*(<|bplist)/.test(text) ? await plistToJson(blob) : text;
  checkUtf8(json);
  return json;
}
