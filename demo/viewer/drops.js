// Turns a drop, or a choice in a file dialog, into pairs of a path and a File.

async function filesIn(entry) {
  if (entry.isFile) {
    return [[entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]];
  }
  const reader = entry.createReader();
  const files = [];
  // A folder's entries come a hundred at a time.
  for (;;) {
    const some = await new Promise((...settle) => reader.readEntries(...settle));
    if (some.length === 0) return files.flat();
    files.push(...(await Promise.all(some.map(filesIn))));
  }
}

const withPath = (file) => [file.webkitRelativePath || file.name, file];

/** Calls `take` with a promise of the pairs, for each drop of files anywhere on the page. */
export function onDrop(take) {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === 'file');
    const lists = items.map((item) => {
      // A file that is dragged from another page has no entry.
      const entry = item.webkitGetAsEntry();
      return entry ? filesIn(entry) : [withPath(item.getAsFile())];
    });
    if (lists.length > 0) take(Promise.all(lists).then((all) => all.flat()));
  });
}

/** Opens the file dialog, with the properties of an `<input>`, and calls `take` with the pairs. */
export function askForFiles(properties, take) {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...properties });
  input.onchange = () => input.files.length > 0 && take([...input.files].map(withPath));
  input.click();
}
