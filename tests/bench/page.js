// The browser's half of the benchmark: one engine and one scene, measured alike for all.
import { drawTextures, prepare, SCENES, SIZE } from './scenes.js';

const DRAWS = ['drawElements', 'drawArrays', 'drawElementsInstanced', 'drawArraysInstanced'];
const THUMBNAIL = 256;

/** Runs `action` with methods of the context replaced by `replace(name, original)`. */
async function patched(gl, names, replace, action) {
  const prototype = Object.getPrototypeOf(gl);
  const originals = names.map((name) => [name, prototype[name]]);
  // WebGL 1 engines copy the instanced calls from an extension onto the context itself.
  const own = names.filter((name) => Object.hasOwn(gl, name)).map((name) => [name, gl[name]]);
  for (const [name, original] of originals) prototype[name] = replace(name, original);
  for (const [name, original] of own) gl[name] = replace(name, original);
  const result = await action();
  Object.assign(prototype, Object.fromEntries(originals));
  Object.assign(gl, Object.fromEntries(own));
  return result;
}

/** Runs `action` while the context's draws only call `instead`. */
export const skippingDraws = (gl, instead, action) => patched(gl, DRAWS, () => instead, action);

/** The middle of what has just been drawn, in base 64. */
export function readMiddle(gl) {
  const pixels = new Uint8Array(THUMBNAIL * THUMBNAIL * 4);
  const corner = (SIZE - THUMBNAIL) / 2;
  gl.readPixels(corner, corner, THUMBNAIL, THUMBNAIL, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return btoa(Array.from(pixels, (byte) => String.fromCharCode(byte)).join(''));
}

const UPLOADS = {
  bufferData: (_, data, usage, start, length) => sizeOf(data, length),
  bufferSubData: (_, offset, data, start, length) => sizeOf(data, length),
  texSubImage2D: (_, level, x, y, width, height, format, type) => {
    // The form that takes a canvas or a bitmap has that in place of the format.
    if (typeof format === 'object') return 4 * format.width * format.height;
    const gl = WebGL2RenderingContext;
    const channels = { [gl.RED_INTEGER]: 1, [gl.RG]: 2, [gl.RG_INTEGER]: 2 }[format] ?? 4;
    return width * height * channels * (type === gl.UNSIGNED_BYTE ? 1 : 4);
  },
};

function sizeOf(data, length) {
  if (typeof data === 'number') return 0;
  return length ? length * (data.BYTES_PER_ELEMENT ?? 1) : data.byteLength;
}

export function install(start) {
  let wasmMemory = null;
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    wasmMemory = Object.values(instance.exports).find((e) => e instanceof WebAssembly.Memory);
    return instance;
  };

  let engine, data, update;
  let draws = 0;
  const pixel = new Uint8Array(4);
  const finish = () =>
    engine.gl.readPixels(0, 0, 1, 1, engine.gl.RGBA, engine.gl.UNSIGNED_BYTE, pixel);
  const countDraw = () => {
    draws++;
  };
  const withoutDraws = (action) => skippingDraws(engine.gl, countDraw, action);

  function frame() {
    update();
    engine.render();
  }

  function garbageFrames(count) {
    for (let i = 0; i < count; i++) frame();
  }

  async function time(frames, action) {
    const times = [];
    for (let i = 0; i < frames; i++) {
      const before = performance.now();
      action();
      times.push(performance.now() - before);
      finish();
      await new Promise((resolve) => setTimeout(resolve));
    }
    return times;
  }

  globalThis.bench = {
    async start(count) {
      engine = await start(SIZE, drawTextures());
      data = prepare(count);
      engine.render();
    },

    async build(name) {
      update = await SCENES[name].build(engine, data);
    },

    wasmBytes: () => wasmMemory?.buffer.byteLength ?? 0,

    cpuTime: (frames) => withoutDraws(() => time(frames, frame)),

    wholeFrame: (frames) =>
      time(frames, () => {
        frame();
        finish();
      }),

    garbage: (frames) => withoutDraws(() => garbageFrames(frames)),

    async counts() {
      let uploaded = 0;
      const count = (name, original) =>
        function (...args) {
          uploaded += UPLOADS[name](...args);
          return original.apply(this, args);
        };
      draws = 0;
      await withoutDraws(() => patched(engine.gl, Object.keys(UPLOADS), count, frame));
      return { draws, uploaded, allocations: engine.allocations?.() };
    },

    /** The middle of the next frame, at full size. */
    picture() {
      frame();
      return readMiddle(engine.gl);
    },
  };
}
