// For small_libc.cpp. Each is Math's own function and not a wrapper, so that the engine calls it
// directly and boxes no number.
addToLibrary({
  browserSin: '=Math.sin',
  browserCos: '=Math.cos',
  browserExp: '=Math.exp',
});
