import { build } from 'esbuild';

/** The paths of the modules whose code a page loads at the start, in an app that esbuild bundles. */
export async function modulesUnderEsbuild(contents, project) {
  const { metafile } = await build({
    stdin: { contents, resolveDir: project },
    absWorkingDir: project,
    outdir: '.',
    bundle: true,
    splitting: true,
    format: 'esm',
    minify: true,
    metafile: true,
    write: false,
    logLevel: 'silent',
  });
  const initial = new Set(['stdin.js']);
  for (const name of initial) {
    for (const { path, kind } of metafile.outputs[name].imports) {
      if (kind === 'import-statement') initial.add(path);
    }
  }
  const inputs = [...initial].flatMap((name) => Object.entries(metafile.outputs[name].inputs));
  return inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path);
}
