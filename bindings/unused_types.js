// Embind registers these whether or not a binding uses them, and none does.
addToLibrary({
  _embind_register_std_wstring__deps: [],
  _embind_register_std_wstring: () => {},
  _embind_register_emval__deps: [],
  _embind_register_emval: () => {},
  _embind_register_memory_view__deps: [],
  _embind_register_memory_view: () => {},
});
