import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import {
  type Finding,
  type FindingGroup,
  SEVERITIES,
  type Thing,
} from '../../engine/explain/health/findings.ts';
import { useLabView } from '../state/document.ts';
import { formatCount, plural } from '../state/format.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { goTo } from './go-to.ts';
import { useHealth, useHealthUpdates } from './state.ts';
import './health.css';

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };
const MOST_THINGS = 8;

const keyOf = ({ rule, severity }: FindingGroup): string => `${severity} ${rule}`;

function ThingButton({ thing }: { thing: Thing }): ReactElement {
  const { fabrics, ports } = useLabView();
  const { kind, id } = thing;
  const fabric = kind === 'fabric' && fabrics.find((each) => each.id === id);
  const label = fabric ? `fabric ${fabric.name}` : kind === 'link' ? `${id} – ${ports[id]?.peer}` : id;
  return (
    <button
      type="button"
      className="health-thing mono"
      title={`Show this ${kind}`}
      onClick={() => goTo(thing)}
    >
      {label}
    </button>
  );
}

function FindingRow({ finding: { things, text, fix } }: { finding: Finding }): ReactElement {
  const distinct = [...new Map(things.map((thing) => [`${thing.kind} ${thing.id}`, thing]))];
  return (
    <li>
      <button type="button" className="health-text" onClick={() => things[0] && goTo(things[0])}>
        {text} <span className="muted">{fix}</span>
      </button>
      <div className="health-things">
        {distinct.slice(0, MOST_THINGS).map(([key, thing]) => (
          <ThingButton key={key} thing={thing} />
        ))}
        {distinct.length > MOST_THINGS && (
          <span className="faint">and {formatCount(distinct.length - MOST_THINGS)} more</span>
        )}
      </div>
    </li>
  );
}

/** The rules that found something, beside the findings of the chosen one. */
export function HealthPanel(): ReactElement {
  useHealthUpdates('panel');
  const { health, failure } = useHealth();
  const [chosen, setChosen] = useState<string>();
  if (failure) return <EmptyState title="The lab could not be checked">{failure}</EmptyState>;
  if (!health) return <EmptyState title="Checking the lab…" />;
  const { groups, counts } = health;
  const shown = groups.find((group) => keyOf(group) === chosen) ?? groups[0];
  if (!shown)
    return (
      <EmptyState icon={CircleCheck} title="Nothing to report">
        No single point of failure, and nothing amiss in zoning, speeds, ISLs, credits or MTUs.
      </EmptyState>
    );
  return (
    <div className="health">
      <nav aria-label="Health rules">
        <p className="muted" role="status">
          {SEVERITIES.map((severity) => plural(counts[severity], severity)).join(' · ')}
        </p>
        {groups.map((group) => {
          const Icon = ICONS[group.severity];
          return (
            <button
              key={keyOf(group)}
              type="button"
              aria-current={group === shown}
              onClick={() => setChosen(keyOf(group))}
            >
              <Icon size={14} data-severity={group.severity} aria-label={group.severity} />
              <span className="truncate">
                {group.title}
                {groups.some(({ rule }, at) => rule === group.rule && at < groups.indexOf(group)) &&
                  ', lesser'}
              </span>
              <span className="numeric muted">{formatCount(group.count)}</span>
            </button>
          );
        })}
      </nav>
      <ul key={keyOf(shown)} className="health-findings" aria-label={shown.title}>
        {shown.findings.map((finding) => (
          <FindingRow key={`${finding.things[0]?.id} ${finding.text}`} finding={finding} />
        ))}
        {shown.count > shown.findings.length && (
          <li className="faint">
            And {formatCount(shown.count - shown.findings.length)} more.{' '}
            <span className="mono">fabriclab check --json</span> lists all.
          </li>
        )}
      </ul>
    </div>
  );
}

/** Errors and warnings, for the panel's tab. */
export function HealthCount(): ReactElement | null {
  useHealthUpdates('tab');
  const errors = useHealth(({ health }) => health?.counts.error ?? 0);
  const count = errors + useHealth(({ health }) => health?.counts.warning ?? 0);
  if (count === 0) return null;
  return (
    <span className="health-count numeric" data-severity={errors > 0 ? 'error' : 'warning'}>
      {count > 99 ? '99+' : count}
    </span>
  );
}
