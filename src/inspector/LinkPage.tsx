import { RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { portSpec } from '../../engine/catalog/catalog.ts';
import type { ActionOf } from '../../engine/lab/actions.ts';
import { credits, isIpProtocol, meters } from '../../engine/lab/fields.ts';
import type { LinkView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { formatCount, formatMbPerSec, formatMeters, formatPercent } from '../state/format.ts';
import { deviceOf, linkAt, modelOf, portNameOf, trafficIn } from '../state/lookups.ts';
import { Button } from '../ui/Button.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Select } from '../ui/Select.tsx';
import { Bundle } from './Bundle.tsx';
import { FcoeState } from './EthernetPort.tsx';
import { Isl } from './Isl.tsx';
import { Page } from './Page.tsx';
import { Counter, Live, Note, Reason, Ref, Row, Section } from './parts.tsx';
import { AllowedList } from './TextSetting.tsx';

function Credits({ link }: { link: LinkView }): ReactElement {
  const { lab, ports } = useLabView();
  const [port, peer] = link.ends;
  const settings = lab.links[ports[port]?.link ?? -1];
  const granted = [...new Set([port, peer].map((end) => ports[end]?.txCredits))].join(' / ');
  const fewest = Math.min(
    ...link.ends.map((end) => (ports[end]?.txCredits ?? 0) - (ports[end]?.lostCredits ?? 0)),
  );
  const set = (value: number | null): Promise<boolean> =>
    sendAction({ do: 'set-link', port, credits: value });
  return (
    <>
      <Row term="credits">
        <NumberField
          label="Buffer credits"
          whole
          min={1}
          max={credits.maxValue ?? undefined}
          placeholder={`Auto (${granted})`}
          value={settings?.credits}
          onCommit={set}
          onClear={() => set(null)}
        />
      </Row>
      <Row term="creditsNeeded">{formatCount(link.creditsNeeded)}</Row>
      {fewest < link.creditsNeeded && (
        <Note>
          <span className="inspect-short">
            With {formatCount(fewest)} of the {formatCount(link.creditsNeeded)} that it needs, it can be about{' '}
            {formatPercent((100 * fewest) / link.creditsNeeded)} full at most.
          </span>
        </Note>
      )}
    </>
  );
}

function Settings({ link }: { link: LinkView }): ReactElement {
  const { lab, ports } = useLabView();
  const [port] = link.ends;
  const settings = lab.links[ports[port]?.link ?? -1];
  const [ours = [], theirs = []] = link.ends.map((end) => {
    const model = modelOf(lab, deviceOf(end));
    return model && portSpec(model, portNameOf(end)).speedsGbps[link.medium];
  });
  const speeds = ours.filter((gbps) => theirs.includes(gbps) || gbps === settings?.gbps);
  const ethernet = ports[port]?.ethernet;
  const change = (changes: Omit<ActionOf<'set-link'>, 'do' | 'port'>): Promise<boolean> =>
    sendAction({ do: 'set-link', port, ...changes });
  const options = [
    { value: 'auto', label: settings?.gbps === undefined && link.gbps ? `Auto (${link.gbps}G)` : 'Auto' },
    ...speeds.map((gbps) => ({ value: String(gbps), label: `${gbps}G` })),
  ];
  return (
    <Section title="Settings">
      <Row term="linkSpeed">
        <Select
          label="Link speed"
          value={String(settings?.gbps ?? 'auto')}
          options={options}
          onChange={(value) => change({ gbps: speeds.find((gbps) => String(gbps) === value) ?? null })}
        />
      </Row>
      <Row term="linkLength">
        <NumberField
          label="Length"
          unit="m"
          max={meters.maxValue ?? undefined}
          value={link.meters}
          onCommit={(value) => change({ meters: value })}
          onClear={() => change({ meters: null })}
        />
      </Row>
      {link.medium === 'fc' ? (
        <Credits link={link} />
      ) : (
        <Row
          label="Allowed VLANs"
          help="The VLANs that the link carries, such as 10, 1001. FCoE needs its own among them."
        >
          <AllowedList
            label="Allowed VLANs"
            value={settings?.vlans}
            onCommit={(vlans) => change({ vlans })}
          />
        </Row>
      )}
      {ethernet && <FcoeState ethernet={ethernet} up={link.state !== 'down'} />}
      {link.blocked && (
        <Row
          label="Spanning tree"
          help="It keeps IP traffic off this link, so that there is no loop. FCoE is not affected."
        >
          Blocked
        </Row>
      )}
    </Section>
  );
}

function Direction({ from, to }: { from: string; to: string }): ReactElement {
  const { lab, ports: views } = useLabView();
  const ethernet = views[from]?.ethernet;
  const carried = trafficIn(lab).filter(
    (kind) => ethernet && (ethernet.fcoe || kind === 'lan' || isIpProtocol(kind)),
  );
  return (
    <Section>
      <h3 className="inspect-pair">
        <Ref kind="port" id={from} /> → <Ref kind="port" id={to} />
      </h3>
      <Counter term="mbPerSec" read={({ ports }) => formatMbPerSec(ports[from]?.txMbPerSec ?? 0)} />
      {carried.map((kind) => (
        <Row key={kind} label={<ProtocolMark protocol={kind} labelled />}>
          <Live read={({ ports }) => formatMbPerSec(ports[from]?.txMbPerSecByProtocol[kind] ?? 0)} />
        </Row>
      ))}
      <Counter term="utilization" read={({ ports }) => formatPercent(ports[from]?.utilizationPercent ?? 0)} />
      {!ethernet && (
        <Counter term="zeroCredit" read={({ ports }) => formatPercent(ports[from]?.zeroCreditPercent ?? 0)} />
      )}
      {ethernet?.fcoe && (
        <Counter term="paused" read={({ ports }) => formatPercent(ports[from]?.pausedPercent ?? 0)} />
      )}
    </Section>
  );
}

/** Why a link or its port is not working, with the way out of segmentation. */
export function LinkReason({
  link,
  state,
  text,
}: {
  link: LinkView;
  state: string;
  text?: string;
}): ReactElement {
  // A link that is up has a reason when only some of its VSANs are segmented.
  const partly = link.state === 'up';
  const problem = useLabView().ports[link.ends[0]]?.ethernet?.fcoe?.problem;
  if (problem && link.state !== 'down') return <Reason title="Why FCoE is down" text={problem} />;
  return (
    <Reason title={partly ? 'Why a VSAN is segmented' : `Why it is ${state}`} text={text}>
      {link.state !== 'down' && (
        <Button
          size="sm"
          icon={RefreshCw}
          onClick={() => sendAction({ do: 'reset-link', port: link.ends[0] })}
        >
          Reset link
        </Button>
      )}
    </Reason>
  );
}

export function LinkPage({ id }: { id: string }): ReactElement | null {
  const view = useLabView();
  const link = linkAt(view, id);
  if (!link) return null;
  const [a, b] = link.ends;
  const ethernet = view.ports[a]?.ethernet;
  const betweenSwitches = link.ends.every((end) => modelOf(view.lab, deviceOf(end))?.kind === 'switch');
  const facts = [
    ethernet ? 'Ethernet' : link.isl ? 'Inter-switch link' : 'Link',
    link.gbps && `${link.gbps}G`,
    formatMeters(link.meters),
    link.bundle && `${link.bundle.kind === 'vpc' ? 'vPC' : link.bundle.kind} ${link.bundle.name}`,
  ];
  return (
    <Page
      type="link"
      title={`${a} – ${b}`}
      subtitle={facts.filter(Boolean).join(' · ')}
      state={link.state}
      reason={<LinkReason link={link} state={link.state} text={link.reason} />}
    >
      <Settings link={link} />
      {betweenSwitches && (!ethernet || link.isl) && <Isl link={link} />}
      {(betweenSwitches || ethernet) && <Bundle link={link} />}
      <Direction from={a} to={b} />
      <Direction from={b} to={a} />
    </Page>
  );
}
