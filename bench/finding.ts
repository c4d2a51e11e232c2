/** One measure beside its goal. */
export interface Finding {
  measure: string;
  /** With its unit. */
  result: string;
  goal: string;
  met: boolean;
}

/** What one benchmark found. `details` is Markdown that reads in a terminal too. */
export interface Outcome {
  details: string;
  findings: Finding[];
}

/** Each file in `suites/` exports one as `measure`. It runs in a process of its own. */
export type Suite = () => Promise<Outcome>;
