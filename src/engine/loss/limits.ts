/** Names listed to tell which files a copy or a wildcard reaches. Past that, its folder is only nearby. */
export const MAX_NAMES_LISTED = 50_000;
export const MAX_NEARBY_FILES = 500;
export const MAX_EARLIER_GIT_STEPS = 200;
export const MAX_NAMES_IN_SUMMARY = 5;
export const MAX_PATHS_REMEMBERED = 50_000;
