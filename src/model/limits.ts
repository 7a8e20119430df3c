/** Input past a stated limit. It ends the judging of the call, and the answer is a deny that quotes the message. */
export class LimitExceeded extends Error {
  readonly limit = true;

  /** Each script of the compiled hook has its own copy of this class. */
  static [Symbol.hasInstance](thrown: unknown): boolean {
    return (thrown as LimitExceeded | undefined)?.limit === true;
  }
}

/** Bounds work rather than time, so that a busy machine gives the same verdict. */
export interface Budget {
  /** Throws `LimitExceeded` once more than the allowance has been spent. */
  spend(units: number): void;
}

/** `excess` completes the sentence "The call ...", as in "runs more than 20,000 commands". */
export function createBudget(allowance: number, excess: string): Budget {
  let left = allowance;
  return {
    spend(units) {
      left -= units;
      if (left < 0) throw new LimitExceeded(excess);
    },
  };
}
