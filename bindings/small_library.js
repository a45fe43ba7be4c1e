// Stand-ins for parts of Emscripten's JavaScript that do more than is asked of them. The real ones
// would add 2 kB to the download.
addToLibrary({
  // Embind registers these whether or not a binding uses them, and none does.
  _embind_register_std_string__deps: ['free'], // which the build's own use of Embind needs
  _embind_register_std_string: () => {},
  _embind_register_std_wstring__deps: [],
  _embind_register_std_wstring: () => {},
  _embind_register_emval__deps: [],
  _embind_register_emval: () => {},
  _embind_register_memory_view__deps: [],
  _embind_register_memory_view: () => {},
  _embind_register_bigint__deps: [],
  _embind_register_bigint: () => {},

  // No binding is overloaded, and every type is bound.
  $exposePublicSymbol__deps: [],
  $exposePublicSymbol: () => {},
  $replacePublicSymbol__deps: [],
  $replacePublicSymbol: (name, value) => (Module[name] = value),
  $throwUnboundTypeError__deps: [],
  $throwUnboundTypeError: () => {},

  // Only single numbers are asked for.
  glGetIntegerv__deps: [],
  glGetIntegerv: (name, at) => (HEAP32[at >> 2] = GLctx.getParameter(name)),
  glGetProgramiv: (program, name, at) =>
    (HEAP32[at >> 2] = GLctx.getProgramParameter(GL.programs[program], name)),
});
