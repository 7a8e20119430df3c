/** Starts the reason of every deny that comes from a fault and not from a rule. */
export const FAILURE = 'hookrail could not check this call, so it is denied.';
