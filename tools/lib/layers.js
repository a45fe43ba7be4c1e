// The rules of what may include what, as docs/architecture.md gives them.

/** What each folder of src/ may include, besides itself and core. */
const MAY_INCLUDE = {
  core: [],
  gfx: [],
  material: ['gfx'],
  scene: ['material', 'queue'],
  assembler: ['scene', 'batch', 'material', 'gfx'],
  queue: [],
  forward: ['material', 'gfx'],
  batch: ['scene', 'queue', 'forward', 'material', 'gfx'],
  pipeline: ['gfx', 'material', 'scene', 'assembler', 'queue', 'forward', 'batch'],
  kinds: ['gfx', 'material', 'scene', 'assembler', 'queue', 'forward'],
  formats: ['material', 'kinds'],
};

/** Libraries that one folder keeps to itself. */
const OWNERS = { GLES3: 'gfx', GLES2: 'gfx', nlohmann: 'formats', emscripten: 'bindings' };

/** A message for each include of a file in src/ or bindings/ that breaks a rule. */
export function layerViolations(file, source) {
  const [top, second, third] = file.split('/');
  const folder = top === 'src' ? second : top;
  if (top === 'src' && !MAY_INCLUDE[folder]) return [`${file}: src/${folder} has no include rule`];

  const includes = [...source.matchAll(/^\s*#\s*include\s*[<"]([^>"]+)/gm)].map(
    (match) => match[1],
  );
  const breaksRule = (path) => {
    const target = path.split(/[/.]/)[0];
    if (OWNERS[target]) return OWNERS[target] !== folder;
    // One kind knows nothing of another.
    if (folder === 'kinds' && target === folder) return !path.startsWith(`kinds/${third}/`);
    if (top !== 'src' || target === 'core' || target === folder) return false;
    return path.startsWith('.') || (target in MAY_INCLUDE && !MAY_INCLUDE[folder].includes(target));
  };
  return includes.filter(breaksRule).map((path) => `${file} may not include ${path}`);
}
