/** What bounds the work of finding what a command does. Lengths are in characters. */

// Past these, the call is denied.
export const MAX_COMMAND_LENGTH = 1_000_000;
export const MAX_WORK = 200_000;
export const MAX_STEPS = 20_000;
export const MAX_COMMAND_NESTING = 50;
export const MAX_FIND_NESTING = 100;
export const MAX_INPUT_VALUES = 200_000;

// Files that decide what a command does. Past these, the call is unreadable.
export const MAX_CONFIG_MEGABYTES = 16;
export const MAX_PATCH_MEGABYTES = 4;
export const MAX_SQL_MEGABYTES = 64;
export const MAX_SKIMMED_SQL_LENGTH = 1_000_000;
export const MAX_SCRIPT_MEGABYTES = 8;
export const MAX_SKIMMING_WORK = 50_000;

// Past these, a file is skimmed.
export const MAX_WHOLE_SQL_LENGTH = 262_144;
export const MAX_FOLLOWED_SCRIPT_LENGTH = 65_536;
export const MAX_FOLLOWING_WORK = 3_000;

// Commands that run commands.
export const MAX_LAZY_STEPS = 200;
export const MAX_ITEM_RUNS = 32;
export const MAX_SUSPECT_RUNS = 128;
export const MAX_COMBINATIONS = 256;

// Inline code.
export const MAX_INLINE_WORK = 500_000;
export const MAX_INLINE_NESTING = 400;
export const MAX_MERGED_VALUES = 32;
export const MAX_COMBINED_VALUES = 1_000_000;
/** `s += s` in a row would otherwise fill the memory. */
export const MAX_INLINE_STRING_LENGTH = 1_000_000;

// Listings.
export const MAX_FULLY_LISTED = 10_000;
export const MAX_MATCHES = 1_000;
/** Of a list that is cut anyway, as few as a loop follows one by one. */
export const MAX_UNWATCHED_MATCHES = 100;
/** No reader cuts a list that is this short. */
export const MAX_SHORT_LIST = 32;
/** A folder that is too large by itself keeps this many other files, for the rules that are about any file. */
export const MAX_SAMPLED_FILES = 100;

// Searches and edits. Past these, a command is taken to reach more, never less.
export const MAX_SELECTORS = 100;
export const MAX_PATTERN_LENGTH = 2_000;
export const MAX_PATTERN_NESTING = 20;
export const MAX_FILTER_LENGTH = 500;
export const MAX_FILTER_CHOICES = 16;
export const MAX_SEARCHED_BYTES = 1_000_000;
export const MAX_EDITED_BYTES = 4_000_000;
export const MAX_GITIGNORE_BYTES = 4_000_000;
export const MAX_GITIGNORE_COMPARISONS = 30_000_000;

// Paths, and the files that a call writes.
/** No file system takes a longer path. */
export const MAX_PATH_LENGTH = 32_768;
/** No system takes a longer path, and looking up each folder above one takes time with the square of its length. */
export const MAX_FOLLOWED_PATH_LENGTH = 4_096;
export const MAX_GUESSED_PATH_LENGTH = 1_024;
export const MAX_DIFF_HEADER_LENGTH = 8_192;
export const MAX_EARLIER_WRITERS = 20;
export const MAX_TEXTS_PER_FILE = 4;
export const MAX_JOINED_TEXTS_LENGTH = 65_536;

// Telling repeated steps apart.
export const MAX_COMPARED_LENGTH = 10_000;
