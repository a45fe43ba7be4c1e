// A static file server on the loopback interface, for the demo, the tests and the benchmark.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, sep } from 'node:path';
import { root } from './shell.js';

const SPINE_FOLDER = '/node_modules/@esotericsoftware/spine-core/dist/esm/';
/** For `serve`: Spine's runtime, at the address that the demo's import map gives it. */
export const SPINE_RUNTIME = { [SPINE_FOLDER]: join(root, SPINE_FOLDER) };
export const SPINE_IMPORT = { '@esotericsoftware/spine-core': `${SPINE_FOLDER}spine-core.mjs` };

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

// Isolation gives performance.now() its fine resolution.
const HEADERS = {
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

async function contentOf(path, folders, files) {
  if (files.has(path)) return files.get(path);
  const prefix = Object.keys(folders).find((candidate) => path.startsWith(candidate));
  const folder = join(folders[prefix], sep);
  const file = join(folder, path.slice(prefix.length));
  if (!file.startsWith(folder)) throw new Error('outside the folder');
  return readFile(file);
}

/**
 * `folders` maps prefixes of the path, such as '/dist/', to folders; the first match is used.
 * The result's `files` maps whole paths to contents, or to functions that answer for themselves.
 */
export async function serve(folders, { port = 0, headers = {} } = {}) {
  const files = new Map();
  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url, 'http://localhost');
      if (`${pathname}/` in folders)
        return response.writeHead(301, { Location: `${pathname}/` }).end();
      const path = decodeURIComponent(pathname).replace(/\/$/, '/index.html');
      const content = await contentOf(path, folders, files);
      if (typeof content === 'function') return content(response);
      response.writeHead(200, {
        ...HEADERS,
        ...headers,
        'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream',
        'Content-Length': Buffer.byteLength(content),
      });
      response.end(content);
    } catch {
      response.writeHead(404).end('Not found');
    }
  });
  await new Promise((resolve, reject) => {
    server.once('error', reject).listen(port, '127.0.0.1', resolve);
  });
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, files, close };
}
