import type { ReactElement } from 'react';
import { useLabView } from '../state/document.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Explained } from '../ui/Term.tsx';
import { Ring } from './Cables.tsx';
import { CABLE_WIDTHS } from './encodings.ts';

export function Legend(): ReactElement {
  const { lab, links } = useLabView();
  const protocols = [...new Set(Object.values(lab.volumes).map(({ protocol }) => protocol))].sort();
  const speeds = [...new Set(links.flatMap(({ gbps }) => gbps ?? []))].sort((a, b) => a - b);
  return (
    <div className="topo-legend">
      {protocols.map((protocol) => (
        <Explained
          key={protocol}
          help={`${PROTOCOL_STYLES[protocol].label} data, moving the way that it flows. More dots mean more MB/s.`}
        >
          <ProtocolMark protocol={protocol} labelled />
        </Explained>
      ))}
      {speeds.map((gbps) => (
        <Explained key={gbps} help="A link’s width shows its speed.">
          <svg width={16} height={12} aria-hidden="true">
            <path className="topo-cable-line" d="M0,6H16" strokeWidth={CABLE_WIDTHS[gbps]} />
          </svg>
          {gbps}G
        </Explained>
      ))}
      <Explained help="A dashed link is down or segmented. Select it to see why.">
        <svg width={16} height={12} data-state="down" aria-hidden="true">
          <path className="topo-cable-line" d="M0,6H16" strokeWidth={2} />
        </svg>
        Down
      </Explained>
      <Explained help="A port’s ring fills as its frames wait: with the share of time that it has no credit, or with queueing from 20 µs to 1 ms.">
        <svg width={16} height={16} viewBox="-8 -8 16 16" aria-hidden="true">
          <Ring level={0.4} radius={5} />
        </svg>
        Congestion
      </Explained>
    </div>
  );
}
