/** @internal Of a file, as it is fetched and once it is unpacked. */
export const MAX_MEGABYTES = 32;
