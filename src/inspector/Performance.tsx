import type { ReactElement } from 'react';
import { type Figures, LATENCY_PARTS, type WorkloadFigures } from '../../engine/runtime/figures.ts';
import { useLabView } from '../state/document.ts';
import {
  formatIops,
  formatLatency,
  formatMbPerSec,
  formatNumber,
  formatPercent,
  latencyQuantity,
  type Quantity,
} from '../state/format.ts';
import { GLOSSARY, type TermId } from '../state/glossary.ts';
import { useLive } from '../state/live.ts';
import { LATENCY_PART_COLORS } from '../theme/palette.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { StateBadge } from '../ui/StateBadge.tsx';
import { Term } from '../ui/Term.tsx';
import { Live, Ref, Row, Section } from './parts.tsx';

interface PerformanceProps {
  of: (sample: Figures) => WorkloadFigures | undefined;
}

const NONE: Quantity = { value: '–', unit: '' };
const MOST_LISTED = 50;

function Tile({ term, quantity = NONE }: { term: TermId; quantity: Quantity | undefined }): ReactElement {
  return (
    <div className="inspect-tile">
      <Term id={term} />
      <p className="numeric">
        <strong>{quantity.value}</strong> {quantity.unit}
      </p>
    </div>
  );
}

export function Tiles({ of }: PerformanceProps): ReactElement {
  const figures = useLive(({ readout }) => (readout ? of(readout) : undefined));
  return (
    <div className="inspect-tiles">
      <Tile term="iops" quantity={figures && { value: formatIops(figures.iops), unit: '' }} />
      <Tile term="mbPerSec" quantity={figures && { value: formatNumber(figures.mbPerSec), unit: 'MB/s' }} />
      <Tile term="latency" quantity={figures?.completed ? latencyQuantity(figures.latencyUs.mean) : NONE} />
    </div>
  );
}

export function Breakdown({ of }: PerformanceProps): ReactElement | null {
  const figures = useLive(({ readout }) => (readout ? of(readout) : undefined));
  // It keeps its place while nothing completes, so that the controls below stay still.
  const totalUs = figures?.completed ? figures.latencyUs.mean : 0;
  const parts = LATENCY_PARTS.map((part) => {
    const us = figures?.breakdownUs[part] ?? 0;
    return {
      part,
      us,
      percent: totalUs > 0 ? (100 * us) / totalUs : 0,
      background: LATENCY_PART_COLORS[part],
    };
  });
  return (
    <Section title="Where the time goes">
      <div className="breakdown-bar" aria-hidden>
        {parts.map(
          ({ part, percent, background }) =>
            percent >= 0.2 && (
              <span
                key={part}
                title={`${GLOSSARY[part].label}: ${formatPercent(percent)}`}
                style={{ flexGrow: percent, background }}
              />
            ),
        )}
      </div>
      <ul className="breakdown-parts">
        {parts.map(({ part, us, background }) => (
          <li key={part}>
            <i style={{ background }} />
            <Term id={part} />
            <span className="numeric">{totalUs > 0 ? formatLatency(us) : '–'}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function WorkloadList({ names }: { names: string[] }): ReactElement | null {
  const { workloads } = useLabView();
  if (names.length === 0) return null;
  return (
    <Section title="Workloads">
      {names.slice(0, MOST_LISTED).map((name) => {
        const { status = 'stopped', protocol = 'fcp' } = workloads[name] ?? {};
        return (
          <Row
            key={name}
            label={
              <>
                <ProtocolMark protocol={protocol} />
                <Ref kind="workload" id={name} />
              </>
            }
          >
            {status === 'running' ? (
              <Live read={(sample) => formatMbPerSec(sample.workloads[name]?.mbPerSec ?? 0)} />
            ) : (
              <StateBadge state={status} />
            )}
          </Row>
        );
      })}
      {names.length > MOST_LISTED && (
        <p className="faint">{names.length - MOST_LISTED} more are in the outline.</p>
      )}
    </Section>
  );
}
