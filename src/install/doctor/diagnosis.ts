/** `off`: calls are not judged by this policy. `weakened`: some can get past it. A `note` fails nothing. */
type Severity = 'off' | 'weakened' | 'note';

export interface Diagnosis {
  /** Names the check, for scripts that read `--json`. */
  readonly id: string;
  readonly severity: Severity;
  readonly problem: string;
  readonly fix: string;
}

const diagnosis =
  (severity: Severity) =>
  (id: string, problem: string, fix: string): Diagnosis => ({ id, severity, problem, fix });

export const off = diagnosis('off');
export const weakened = diagnosis('weakened');
export const note = diagnosis('note');
