import type { ReactElement } from 'react';
import type { Verdict } from '../../engine/analysis/reproduce/claim.ts';
import { EXPERIMENTS } from '../../engine/analysis/reproduce/experiments.ts';
import { TONE_COLORS } from '../theme/palette.ts';
import { resultOf, useEvidence } from './runs.ts';
import { STATUSES } from './wording.ts';

type Counted = Verdict | 'not-run';

export function Summary(): ReactElement {
  const state = useEvidence();
  const claims = EXPERIMENTS.flatMap(({ id, claims: stated }) =>
    stated.map((claim, index) => ({
      ...claim,
      status: resultOf(state, id)?.claims[index]?.verdict ?? ('not-run' as Counted),
    })),
  );
  const count = (status: Counted, basis?: string): number =>
    claims.filter((claim) => claim.status === status && (!basis || claim.basis === basis)).length;
  const captions: [Counted, string][] = [
    ['met', `${count('met', 'fitted')} fitted, ${count('met', 'emergent')} emergent`],
    ['missed', 'Each with its reason'],
    ['inconsistent', 'The report contradicts itself'],
    ['illustrative', 'The report gives no test bed'],
    ['not-run', `Of ${claims.length} claims`],
  ];
  return (
    <ul className="evidence-summary" aria-label="Verdicts">
      {captions.map(([status, caption]) => {
        const { label, tone, icon: Icon } = STATUSES[status];
        return (
          <li key={status} data-count={status}>
            <span className="muted">
              <Icon size={13} color={TONE_COLORS[tone]} aria-hidden />
              {label}
            </span>
            <strong className={count(status) > 0 ? 'numeric' : 'numeric faint'}>{count(status)}</strong>
            <small className="faint">{caption}</small>
          </li>
        );
      })}
    </ul>
  );
}
