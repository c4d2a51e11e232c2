import type { Protocol } from '../../lab/fields.ts';
import type { Lab } from '../../lab/schema.ts';
import type { Point } from '../point.ts';

export type ReportId = 'A' | 'B' | 'C' | 'D';
export type Verdict = 'met' | 'missed' | 'inconsistent' | 'illustrative';

/**
 * How a claim is judged. `gain`: within 5 points. `at-least`: reached, to within 2 points. `cpu`: within 3 points.
 * `absolute`: within 10%. `test`: a qualitative claim, whose numeric test must reach `published`.
 */
export type Rule = 'gain' | 'at-least' | 'cpu' | 'absolute' | 'test' | 'inconsistent' | 'illustrative';

export interface Claim {
  id: string;
  report: ReportId;
  /** What the report says, in our words. */
  statement: string;
  /** The report's figure; for a qualitative claim, the threshold of our test. */
  published: number;
  unit: string;
  rule: Rule;
  /** `fitted`: parameters were tuned to reach it, so it is no prediction. `emergent`: none was. */
  basis: 'fitted' | 'emergent';
  /** What is measured, for a qualitative claim; and any assumption that the reader should know. */
  method?: string;
}

export interface ClaimResult extends Claim {
  /** Null when the curves do not reach the place where the claim is read. */
  simulated: number | null;
  verdict: Verdict;
  /** Further figures; for a miss, the reason. */
  note?: string;
}

/** What an experiment reads off its runs, by claim id. `holds` is false when a side condition of the claim fails. */
export type Readings = Record<string, { value: number | undefined; note?: string; holds?: boolean }>;

export interface EvidenceCurve {
  protocol: Protocol;
  points: Point[];
}

/** One unit of work for a worker: some runs of one bundled lab, and the claims that they answer. */
export interface Experiment {
  id: string;
  title: string;
  /** The bundled lab's short name. */
  lab: string;
  claims: Claim[];
  /** Where the report reads its curves: at a latency, and perhaps at a rate. */
  readAt?: { latencyUs: number; iops?: number };
  run(lab: Lab, seed: number): { readings: Readings; curves?: EvidenceCurve[] };
}

export interface ExperimentResult {
  id: string;
  claims: ClaimResult[];
  curves: EvidenceCurve[];
}

export const REPORTS: Record<ReportId, { publisher: string; title: string }> = {
  A: { publisher: 'Demartek, 2018', title: 'Performance Benefits of NVMe over Fibre Channel' },
  B: { publisher: 'Cisco', title: 'Introducing End-to-End NVMe for FlexPod' },
  C: {
    publisher: 'ESG',
    title:
      'Maximize Database Efficiency and Performance in a VMware Environment using 32G NVMe over Fibre Channel',
  },
  D: { publisher: 'Demartek, 2010', title: 'NetApp Ethernet Storage Evaluation' },
};

export const RULE_TEXTS: Record<Rule, string> = {
  gain: 'within 5 points',
  'at-least': 'reached, to within 2 points',
  cpu: 'within 3 points',
  absolute: 'within 10%',
  test: 'the stated test passes',
  inconsistent: 'the report contradicts itself',
  illustrative: 'the report gives no test bed',
};

function passes({ rule, published }: Claim, value: number): boolean {
  if (rule === 'at-least') return value >= published - 2;
  if (rule === 'test') return value >= published;
  const tolerance = rule === 'gain' ? 5 : rule === 'cpu' ? 3 : 0.1 * published;
  return Math.abs(value - published) <= tolerance;
}

export function judge(claim: Claim, reading: Readings[string] | undefined): ClaimResult {
  const { value, holds = true } = reading ?? {};
  const simulated = value === undefined ? null : Math.round(value * 100) / 100;
  const unjudged = claim.rule === 'inconsistent' || claim.rule === 'illustrative' ? claim.rule : undefined;
  const verdict = unjudged ?? (value !== undefined && holds && passes(claim, value) ? 'met' : 'missed');
  const gap = Math.abs((value ?? 0) - claim.published).toFixed(1);
  const side = (value ?? 0) > claim.published ? 'above' : 'below';
  const why =
    value === undefined
      ? 'The simulated curves do not both reach that point.'
      : `It is not ${RULE_TEXTS[claim.rule]}: the simulation is ${gap} ${side} the report.`;
  const reason = claim.rule === 'test' || !holds ? 'The test fails.' : why;
  const note = [verdict === 'missed' ? reason : undefined, reading?.note].filter(Boolean).join(' ');
  return { ...claim, simulated, verdict, ...(note && { note }) };
}
