// All that reads bitmap fonts, as one file that is fetched with the first of them.
export { readFontFile } from './font-file.js';
export { fallsInwards, findOwnPart } from './font-pages.js';
