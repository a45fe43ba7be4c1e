// Loaded by the test page in Firefox and WebKit, whose drivers report less than Playwright does. It
// notes uncaught errors and WebGL errors, and writes results down so that they arrive unchanged.
const uncaught = [];
addEventListener('error', ({ message }) => uncaught.push(message));
addEventListener('unhandledrejection', ({ reason }) => uncaught.push(String(reason)));

// Held weakly, since WebKit counts a lost context against its limit until it is collected.
const contexts = [];
for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
  const { getContext } = prototype;
  prototype.getContext = function (...args) {
    const context = getContext.apply(this, args);
    if (context instanceof WebGL2RenderingContext) contexts.push(new WeakRef(context));
    return context;
  };
}

const glErrors = [];
function noteError(gl) {
  const code = gl.getError();
  if (code !== gl.NO_ERROR && code !== gl.CONTEXT_LOST_WEBGL) glErrors.push(code);
}

// A context forgets its errors when it is lost, as it is when its renderer is destroyed.
const { getExtension } = WebGL2RenderingContext.prototype;
WebGL2RenderingContext.prototype.getExtension = function (name) {
  const extension = getExtension.call(this, name);
  if (extension && name === 'WEBGL_lose_context') {
    extension.loseContext = () => {
      noteError(this);
      Object.getPrototypeOf(extension).loseContext.call(extension);
    };
  }
  return extension;
};

function complaints() {
  contexts.flatMap((context) => context.deref() ?? []).forEach(noteError);
  return [...uncaught, ...glErrors.map((code) => `WebGL error 0x${code.toString(16)}`)];
}

/** An expression for `value`. JSON would lose undefined, NaN, -0, patterns and typed arrays. */
function source(value) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Object.is(value, -0)) return '-0';
  if (value instanceof RegExp) return String(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${Array.from(value, source)}]`;
  if (ArrayBuffer.isView(value)) return `new ${value.constructor.name}(${source([...value])})`;
  return `({${Object.entries(value).map(([key, item]) => `${source(key)}:${source(item)}`)}})`;
}

/** An expression that gives what `action` gave, or throws what it threw. */
async function outcome(action) {
  try {
    return source(await action());
  } catch (error) {
    return `throw new Error(${source(`${error}\n${error?.stack}`)})`;
  }
}

globalThis.remote = { complaints, outcome };
