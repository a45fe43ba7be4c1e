// A module of its own, so that the decoder is fetched only by pages that need it.
export { Decompress } from 'fzstd';
