// Files under /art/ whose answers a page can count, hold back and spoil, through /served/.
import { server } from './harness.js';

const requests = [];
const held = new Map();
const broken = new Set();

const CONTROLS = {
  reset() {
    requests.length = 0;
    held.clear();
    broken.clear();
  },
  hold: (name) => held.set(name, []),
  release(name) {
    for (const answer of held.get(name)) answer();
    held.delete(name);
  },
  break: (name) => broken.add(name),
  mend: (name) => broken.delete(name),
  requests() {},
};

/** As `put`. Each request is noted, with its query. */
export function putWatched(files) {
  for (const [control, action] of Object.entries(CONTROLS)) {
    server.files.set(`/served/${control}`, (response) => {
      action(decodeURIComponent(response.req.url.split('?')[1]));
      response.end(JSON.stringify(requests));
    });
  }
  for (const [name, content] of Object.entries(files)) {
    server.files.set(`/art/${name}`, (response) => {
      requests.push(response.req.url.slice('/art/'.length));
      const answer = () =>
        response
          .writeHead(broken.has(name) ? 503 : 200, { 'Cache-Control': 'no-store' })
          .end(content);
      if (held.has(name)) held.get(name).push(answer);
      else answer();
    });
  }
}

/** Runs in the page. `served(control, name)` gives the requests so far, sorted. */
export async function connectServed() {
  globalThis.served = async (control, name = '') =>
    (await (await fetch(`/served/${control}?${name}`)).json()).sort();
  globalThis.until = async (isSo) => {
    while (!(await isSo())) await new Promise((resolve) => setTimeout(resolve, 5));
  };
  await globalThis.served('reset');
}
