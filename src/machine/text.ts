import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, or what a byte order mark names. It is in a file of its own so that the hook loads it only to read one. */
export const textOf = (bytes: Uint8Array): string => legacyHookDecode(bytes);
