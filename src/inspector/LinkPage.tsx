import { RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ActionOf } from '../../engine/lab/actions.ts';
import { credits, meters } from '../../engine/lab/fields.ts';
import type { LinkView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { formatCount, formatMbPerSec, formatMeters, formatPercent } from '../state/format.ts';
import { deviceOf, linkAt, modelOf } from '../state/lookups.ts';
import { Button } from '../ui/Button.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { Select } from '../ui/Select.tsx';
import { Isl } from './Isl.tsx';
import { Page } from './Page.tsx';
import { Counter, Note, Reason, Ref, Row, Section } from './parts.tsx';

function Settings({ link }: { link: LinkView }): ReactElement {
  const { lab, ports } = useLabView();
  const [port, peer] = link.ends;
  const settings = lab.links[ports[port]?.link ?? -1];
  const [ours = [], theirs = []] = link.ends.map((end) => modelOf(lab, deviceOf(end))?.speedsGbps);
  const speeds = ours.filter((gbps) => theirs.includes(gbps) || gbps === settings?.gbps);
  const granted = [...new Set([port, peer].map((end) => ports[end]?.txCredits))].join(' / ');
  const fewest = Math.min(
    ...link.ends.map((end) => (ports[end]?.txCredits ?? 0) - (ports[end]?.lostCredits ?? 0)),
  );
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
      <Row term="credits">
        <NumberField
          label="Buffer credits"
          whole
          min={1}
          max={credits.maxValue ?? undefined}
          placeholder={`Auto (${granted})`}
          value={settings?.credits}
          onCommit={(value) => change({ credits: value })}
          onClear={() => change({ credits: null })}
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
    </Section>
  );
}

function Direction({ from, to }: { from: string; to: string }): ReactElement {
  return (
    <Section>
      <h3 className="inspect-pair">
        <Ref kind="port" id={from} /> → <Ref kind="port" id={to} />
      </h3>
      <Counter term="mbPerSec" read={({ ports }) => formatMbPerSec(ports[from]?.txMbPerSec ?? 0)} />
      <Counter term="utilization" read={({ ports }) => formatPercent(ports[from]?.utilizationPercent ?? 0)} />
      <Counter term="zeroCredit" read={({ ports }) => formatPercent(ports[from]?.zeroCreditPercent ?? 0)} />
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
  const facts = [
    link.isl ? 'Inter-switch link' : 'Link',
    link.gbps && `${link.gbps}G`,
    formatMeters(link.meters),
    link.bundle && `${link.bundle.kind} ${link.bundle.name}`,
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
      {link.ends.every((end) => modelOf(view.lab, deviceOf(end))?.kind === 'switch') && <Isl link={link} />}
      <Direction from={a} to={b} />
      <Direction from={b} to={a} />
    </Page>
  );
}
