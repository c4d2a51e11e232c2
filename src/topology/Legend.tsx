import type { ReactElement } from 'react';
import { useLabView } from '../state/document.ts';
import { capitalized } from '../state/format.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Explained } from '../ui/Term.tsx';
import { Ring } from './Cables.tsx';
import { CABLE_WIDTHS } from './encodings.ts';
import { ENVELOPE } from './fpin-flights.ts';
import { CHEVRON } from './PressureTree.tsx';

const BROKEN = [
  { state: 'down', help: 'A dashed link carries no light.' },
  { state: 'segmented', help: 'A dotted ISL is lit, but its switches refuse to form one fabric.' },
];

export function Legend({ pressure }: { pressure: boolean }): ReactElement {
  const { lab, links, fpins } = useLabView();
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
      {pressure && (
        <Explained help="The way that the lack of credits spreads: against the flow of data, from the culprit to each sender that is held up.">
          <svg width={14} height={12} viewBox="-4 -6 14 12" color="var(--error)" aria-hidden="true">
            <path className="topo-pressure-arrow" d={CHEVRON} />
            <path className="topo-pressure-arrow" d={CHEVRON} transform="translate(6)" />
          </svg>
          Back-pressure
        </Explained>
      )}
      {fpins.length > 0 && (
        <Explained help="A notification from a switch to a device, of congestion or a bad link. It is slowed here, and one envelope may stand for several.">
          <svg width={16} height={12} viewBox="-8 -6 16 12" aria-hidden="true">
            <path d={ENVELOPE.body} fill="var(--accent)" />
            <path d={ENVELOPE.flap} fill="none" stroke="var(--bg)" strokeWidth={1.4} />
          </svg>
          FPIN
        </Explained>
      )}
      {speeds.map((gbps) => (
        <Explained key={gbps} help="A link’s width shows its speed.">
          <svg width={16} height={12} aria-hidden="true">
            <path className="topo-cable-line" d="M0,6H16" strokeWidth={CABLE_WIDTHS[gbps]} />
          </svg>
          {gbps}G
        </Explained>
      ))}
      {BROKEN.map(
        ({ state, help }) =>
          links.some((link) => link.state === state) && (
            <Explained key={state} help={`${help} Select it to see why.`}>
              <svg width={18} height={12} data-state={state} aria-hidden="true">
                <path className="topo-cable-line" d="M2,6H18" strokeWidth={2} />
              </svg>
              {capitalized(state)}
            </Explained>
          ),
      )}
      <Explained help="A port’s ring fills as its frames wait: with the share of time that it has no credit, or with queueing from 20 µs to 1 ms.">
        <svg width={16} height={16} viewBox="-8 -8 16 16" aria-hidden="true">
          <Ring level={0.4} radius={5} />
        </svg>
        Congestion
      </Explained>
    </div>
  );
}
