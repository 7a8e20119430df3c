import { isWithin } from './path.ts';

/** Tools fill these with other people's files, whose names would trip rules meant for the project's own. */
export const holdsDependencies = (name: string): boolean =>
  /^(?:node_modules|\.venv|venv|site-packages|__pycache__|\.tox)$/.test(name);

/** How many names one call may look through. */
export const MAX_NAMES = 2_500_000;

/** Opening a folder costs about as much as looking at this many names. */
export const COST_OF_FOLDER = 10;

/** A project may be very large. What a command does to the whole machine is asked about sooner. */
export const costOfListing = (folder: string, names: number, project: string): number =>
  (COST_OF_FOLDER + names) * (isWithin(project, folder) ? 1 : 10);
