import { ChevronRight } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import {
  type Claim,
  type ClaimResult,
  type Experiment,
  type ExperimentResult,
  RULE_TEXTS,
} from '../../engine/analysis/reproduce/claim.ts';
import { capitalized } from '../state/format.ts';
import { CurveChart } from '../studies/CurveChart.tsx';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { Badge } from '../ui/Badge.tsx';
import { Explained } from '../ui/Term.tsx';
import { Tooltip } from '../ui/Tooltip.tsx';
import type { Wait } from './runs.ts';
import { BASES, figureText, STATUSES } from './wording.ts';

interface ClaimProps {
  claim: Claim;
  experiment: Experiment;
  result: ExperimentResult | undefined;
  wait: Wait;
}

export const COLUMN_COUNT = 6;

function Published({ claim: { rule, published, unit } }: { claim: Claim }): ReactElement {
  if (rule !== 'test') return <>{figureText(published, unit)}</>;
  return (
    <span className="evidence-words">
      <Explained help="The report says this in words, with no figure. The test and its threshold are ours.">
        In words
      </Explained>
    </span>
  );
}

function ruleText({ rule, published, unit }: Claim): string {
  return rule === 'test' ? `Our test: ≥ ${figureText(published, unit)}` : capitalized(RULE_TEXTS[rule]);
}

/** Without the experiment's title, which heads its rows. */
function statementOf({ claim, experiment }: ClaimProps): string {
  return capitalized(claim.statement.replace(`${experiment.title}: `, ''));
}

/** A test's figure, or a contradiction, means nothing without its method. */
const leadsWithMethod = ({ rule }: Claim): boolean => rule === 'test' || rule === 'inconsistent';

function Curves({ claim, experiment, result }: ClaimProps): ReactElement {
  if (!result) return <p className="faint">The curves appear when this experiment has run.</p>;
  const curves = result.curves.map((curve) => ({
    ...curve,
    id: curve.protocol,
    label: PROTOCOL_STYLES[curve.protocol].label,
  }));
  return (
    <>
      <div className="evidence-chart">
        <CurveChart curves={curves} readAt={experiment.readAt} />
      </div>
      <p className="faint">
        Both curves are simulated, and the line starts where the report reads its own. Absolute IOPS are
        estimates where the report gives only ratios.
        {claim.rule === 'at-least' && ' Choose “At a rate” to compare latencies.'}
      </p>
    </>
  );
}

function Details({ judged, ...props }: ClaimProps & { judged: ClaimResult | undefined }): ReactElement {
  const { claim, experiment } = props;
  const facts = [
    ['Method', leadsWithMethod(claim) ? undefined : claim.method],
    ['Note', judged?.verdict === 'missed' ? undefined : judged?.note],
    [BASES[claim.basis].label, BASES[claim.basis].help],
  ].filter(([, text]) => text);
  return (
    <tr className="evidence-details">
      <td colSpan={COLUMN_COUNT}>
        <dl>
          {facts.map(([name, text]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
        {experiment.readAt && <Curves {...props} />}
      </td>
    </tr>
  );
}

export function ClaimRow(props: ClaimProps): ReactElement {
  const { claim, result, wait } = props;
  const [open, setOpen] = useState(false);
  const judged = result?.claims.find(({ id }) => id === claim.id);
  const simulated = judged?.simulated ?? null;
  const status = judged?.verdict ?? wait;
  const { label, tone, icon } = STATUSES[status];
  return (
    <>
      <tr className="evidence-claim" data-claim={claim.id} data-status={status}>
        <th scope="row">
          <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
            <ChevronRight size={14} aria-hidden />
            <span className="numeric faint">{claim.id}</span> <span>{statementOf(props)}</span>
          </button>
          {leadsWithMethod(claim) && <p className="evidence-method">{claim.method}</p>}
          {status === 'missed' && <p className="evidence-reason">{judged?.note}</p>}
        </th>
        <td data-figure="published">
          <Published claim={claim} />
        </td>
        <td data-figure="simulated">
          {simulated === null ? <span className="evidence-words">–</span> : figureText(simulated, claim.unit)}
        </td>
        <td className="evidence-rule">{ruleText(claim)}</td>
        <td className="evidence-tag">
          <Badge tone={tone} icon={icon}>
            {label}
          </Badge>
        </td>
        <td className="evidence-tag">
          <Tooltip content={BASES[claim.basis].help}>
            <button type="button" className="evidence-basis" data-basis={claim.basis}>
              {BASES[claim.basis].label}
            </button>
          </Tooltip>
        </td>
      </tr>
      {open && <Details {...props} judged={judged} />}
    </>
  );
}
