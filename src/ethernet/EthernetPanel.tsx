import { ArrowLeftRight, EthernetPort } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { create } from 'zustand';
import { useSize } from '../charts/use-size.ts';
import { useReadout } from '../charts/use-workload-charts.ts';
import { WindowChoice } from '../charts/WindowChoice.tsx';
import { orDash } from '../charts/WorkloadLegend.tsx';
import { useDocument, useLabView } from '../state/document.ts';
import { formatPercent } from '../state/format.ts';
import { deviceOf, devicesOfKind, linkAt } from '../state/lookups.ts';
import { useView } from '../state/view.ts';
import { IconButton } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Select } from '../ui/Select.tsx';
import { Segmented } from '../ui/Tabs.tsx';
import { Term } from '../ui/Term.tsx';
import { EtsControls } from './EtsShares.tsx';
import { HostCpu } from './HostCpu.tsx';
import { LinkChart } from './LinkChart.tsx';
import { deviceFor, directionLabel, endOn, senders, sendersFor } from './links.ts';
import { useBusiest } from './use-busiest.ts';
import './ethernet.css';

const ROOMY_PX = 1080;
const SIDES = [
  { value: 'shares', label: 'ETS shares' },
  { value: 'cpu', label: 'Host CPU' },
] as const;

/** What the user has picked, until the selection changes. Outside the panel, to outlast a change of tab. */
const usePicked = create<{ sender?: string; host?: string }>(() => ({}));
useView.subscribe(
  (state, previous) => state.selection !== previous.selection && usePicked.setState({}, true),
);
useDocument.subscribe((state, previous) => state.labId !== previous.labId && usePicked.setState({}, true));

function LinkHeader({ sender }: { sender: string }): ReactElement {
  const view = useLabView();
  const { sample } = useReadout();
  const link = linkAt(view, sender);
  const options = useMemo(
    () => senders(view).map((value) => ({ value, label: directionLabel(view, value) })),
    [view],
  );
  const pick = (next: string | undefined): void => usePicked.setState({ sender: next });
  return (
    <header>
      <Select size="sm" label="Link and direction" value={sender} options={options} onChange={pick} />
      <IconButton
        size="sm"
        icon={ArrowLeftRight}
        label="Show the other direction"
        onClick={() => pick(view.ports[sender]?.peer)}
      />
      <span className="ets-load">
        <strong className="chart-headline numeric">
          {orDash(sample?.ports[sender]?.utilizationPercent, formatPercent)}
        </strong>{' '}
        <span className="faint">{link?.state === 'up' ? `of ${link.gbps}G` : 'link down'}</span>
      </span>
      <span className="spacer" />
      <WindowChoice />
    </header>
  );
}

function CpuSide({ sender, title }: { sender: string; title: ReactElement }): ReactElement {
  const view = useLabView();
  const picked = usePicked(({ host }) => host);
  const selected = deviceFor(
    view,
    useView(({ selection }) => selection),
  );
  const hosts = useMemo(() => devicesOfKind(view.lab, 'host'), [view.lab]);
  const options = useMemo(() => hosts.map((value) => ({ value, label: value })), [hosts]);
  const onLink = endOn(view, sender, 'host');
  const host = [picked, selected, onLink && deviceOf(onLink), hosts[0]].find(
    (name) => name && hosts.includes(name),
  );
  return (
    <section className="chart-legend ethernet-side" aria-label="Host CPU">
      <header>
        {title}
        {hosts.length > 1 ? (
          <Select
            size="sm"
            label="Host"
            value={host}
            options={options}
            onChange={(next) => usePicked.setState({ host: next })}
          />
        ) : (
          <span className="faint truncate">{host}</span>
        )}
      </header>
      <article>{host && <HostCpu host={host} />}</article>
    </section>
  );
}

/** A link's traffic against its ETS shares, the controls for those, and what each protocol costs a host. */
export function EthernetPanel(): ReactElement {
  const [ref, { width }] = useSize();
  const view = useLabView();
  const selection = useView((state) => state.selection);
  const [side, setSide] = useState<(typeof SIDES)[number]['value']>('shares');
  const followed = useBusiest(useMemo(() => sendersFor(view, selection), [view, selection]));
  const sender = usePicked((picked) => picked.sender) ?? followed;
  if (sender === undefined) return <EmptyState icon={EthernetPort} title="This lab has no Ethernet links" />;
  const device = deviceOf(endOn(view, sender, 'switch') ?? sender);
  const roomy = width >= ROOMY_PX;
  const choice = <Segmented label="Beside the chart" value={side} options={SIDES} onChange={setSide} />;
  return (
    <div className="chart-panel ethernet" ref={ref}>
      <section className="chart" aria-label="Link traffic">
        <LinkHeader sender={sender} />
        <LinkChart sender={sender} />
      </section>
      {(roomy || side === 'shares') && (
        <section className="chart-legend ethernet-side" aria-label="ETS shares">
          <header>
            {roomy ? <Term id="ets" /> : choice}
            <span className="faint truncate">{view.ports[sender]?.ethernet?.etsFrom}</span>
          </header>
          <article>
            <EtsControls device={device} sender={sender} />
          </article>
        </section>
      )}
      {(roomy || side === 'cpu') && (
        <CpuSide sender={sender} title={roomy ? <Term id="cpuByProtocol" /> : choice} />
      )}
    </div>
  );
}
