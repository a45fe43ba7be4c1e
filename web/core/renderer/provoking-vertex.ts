// Which corner of a triangle gives a `flat` varying its value. WebGL's default is the last, which
// Direct3D and Metal lack: they add a geometry shader, or rewrite the indices of every draw. All
// three corners of ours agree, so the first is used wherever the browser offers that.

interface Extension {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  LAST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

const extensions = new WeakMap<WebGL2RenderingContext, Extension | null>();

/** For a new context, and again when it is restored. */
export function enableProvokingVertex(gl: WebGL2RenderingContext): void {
  extensions.set(gl, gl.getExtension('WEBGL_provoking_vertex') as Extension | null);
  setProvokingVertex(gl, 'first');
}

export function setProvokingVertex(gl: WebGL2RenderingContext, corner: 'first' | 'last'): void {
  const extension = extensions.get(gl);
  extension?.provokingVertexWEBGL(
    corner === 'first'
      ? extension.FIRST_VERTEX_CONVENTION_WEBGL
      : extension.LAST_VERTEX_CONVENTION_WEBGL,
  );
}
