/** Compiling. */
export const MAX_YAML_ALIASES = 10_000;
export const MAX_PATTERN_SPELLINGS = 5000;
export const MAX_CHOICES_LISTED = 32;
export const MAX_SUGGESTED_LENGTH = 100;
/** In one file. */
export const MAX_MISTAKES_SOUGHT = 200;

/** policy.json. A block is what one look-up reads, unless a single entry is larger. */
export const MAX_POLICY_BYTES = 16_000_000;
export const MAX_HEADER_BYTES = 256;
export const MAX_BLOCK_BYTES = 6144;
/** Keys come from the calls, so a long-lived process would otherwise keep every one that it ever saw. */
export const MAX_KEYS_REMEMBERED = 10_000;

/** A policy of a lower scope, which may be forged. */
export const MAX_EXCEPTIONS = 10_000;
export const MAX_HASH_LENGTH = 64;
export const MAX_ID_LENGTH = 200;
export const MAX_FILE_NAME_LENGTH = 1000;
export const MAX_MESSAGE_LENGTH = 10_000;

/** The sources of such a policy. Work is counted in characters: see budget.ts. */
export const MAX_UNTRUSTED_SOURCE_BYTES = 1_000_000;
export const MAX_UNTRUSTED_FOLDER_ENTRIES = 5000;
export const MAX_UNTRUSTED_LOOKS = 2000;
export const MAX_UNTRUSTED_WORK = 2_000_000;
