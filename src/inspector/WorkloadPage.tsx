import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ActionOf } from '../../engine/lab/actions.ts';
import { LIMITS } from '../../engine/lab/fields.ts';
import { WORKLOAD_DEFAULTS } from '../../engine/lab/schema.ts';
import type { Figures, WorkloadFigures } from '../../engine/runtime/figures.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { formatBytes, formatCount, formatLatency, formatNumber } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { IconButton } from '../ui/Button.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Slider } from '../ui/Slider.tsx';
import { type BlockShare, blockBytesOf, mixOf, withoutShare, withShare } from './block-mix.ts';
import { DatabaseSection } from './DatabaseSection.tsx';
import { Page } from './Page.tsx';
import { Breakdown, Tiles } from './Performance.tsx';
import { Counter, Reason, Ref, Row, Section } from './parts.tsx';

const KIB = 1024;
const ADDED_SIZES = [64, 8, 256, 32, 1024, 16, 128, 4].map((kib) => kib * KIB);

function BlockSizes({
  mix,
  onChange,
}: {
  mix: BlockShare[];
  onChange: (mix: BlockShare[]) => void;
}): ReactElement {
  const spare = ADDED_SIZES.find((size) => mix.every(({ bytes }) => bytes !== size));
  const size = (share: BlockShare, index: number): ReactElement => (
    <NumberField
      label={mix.length > 1 ? `Block size ${index + 1}` : 'Block size'}
      unit="KiB"
      value={Number((share.bytes / KIB).toFixed(3))}
      min={0.001}
      max={LIMITS.blockBytes / KIB}
      onCommit={(kib) => onChange(mix.with(index, { ...share, bytes: Math.round(kib * KIB) }))}
    />
  );
  return (
    <>
      <Row term="blockSize">
        {mix.length === 1 && mix[0] && size(mix[0], 0)}
        {spare && (
          <IconButton
            size="sm"
            icon={Plus}
            label="Mix in another size"
            onClick={() =>
              onChange(
                withShare(mix, mix.length, { bytes: spare, percent: Math.round(100 / (mix.length + 1)) }),
              )
            }
          />
        )}
      </Row>
      {mix.length > 1 &&
        mix.map((share, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row has nothing but its place, and keeps focus as its size changes
          <div key={index} className="inspect-mix">
            {size(share, index)}
            <NumberField
              label={`Share of size ${index + 1}`}
              unit="%"
              value={share.percent}
              max={100}
              onCommit={(percent) => onChange(withShare(mix, index, { ...share, percent }))}
            />
            <IconButton
              size="sm"
              icon={X}
              label={`Remove ${formatBytes(share.bytes)}`}
              onClick={() => onChange(withoutShare(mix, index))}
            />
          </div>
        ))}
    </>
  );
}

function Settings({ name }: { name: string }): ReactElement {
  const settings = useLabView().lab.workloads[name] ?? {};
  const {
    readPercent = WORKLOAD_DEFAULTS.readPercent,
    randomPercent = WORKLOAD_DEFAULTS.randomPercent,
    outstanding = WORKLOAD_DEFAULTS.outstanding,
  } = settings;
  const change = (changes: Omit<ActionOf<'set-workload'>, 'do' | 'workload'>): Promise<boolean> =>
    sendAction({ do: 'set-workload', workload: name, ...changes });
  return (
    <Section title={settings.transaction ? 'Table I/O' : 'Settings'}>
      {!settings.transaction && (
        <Row term="outstandingLimit">
          <NumberField
            label="Outstanding"
            unit="I/Os"
            whole
            min={1}
            max={LIMITS.outstandingPerWorkload}
            value={outstanding}
            onCommit={(value) => change({ outstanding: value })}
          />
        </Row>
      )}
      <BlockSizes
        mix={mixOf(settings.blockBytes)}
        onChange={(mix) => change({ blockBytes: blockBytesOf(mix) })}
      />
      <Row term="readPercent">
        <Slider
          label="Reads"
          unit="%"
          value={readPercent}
          onCommit={(value) => change({ readPercent: value })}
        />
      </Row>
      <Row term="randomPercent">
        <Slider
          label="Random"
          unit="%"
          value={randomPercent}
          onCommit={(value) => change({ randomPercent: value })}
        />
      </Row>
      {!settings.transaction && (
        <Row term="rateCap">
          <NumberField
            label="Rate cap"
            unit="IOPS"
            placeholder="None"
            min={0.001}
            max={1e9}
            value={settings.rateIops}
            onCommit={(rateIops) => change({ rateIops })}
            onClear={() => change({ rateIops: null })}
          />
        </Row>
      )}
    </Section>
  );
}

export function WorkloadPage({ id }: { id: string }): ReactElement | null {
  const view = useLabView();
  const failed = useLive(({ failedIos }) => failedIos[id] ?? 0);
  const workload = view.workloads[id];
  if (!workload) return null;
  const vm = view.lab.workloads[id]?.vm;
  const figuresOf = (sample: Figures): WorkloadFigures | undefined => sample.workloads[id];
  return (
    <Page
      type="workload"
      title={id}
      subtitle={`Workload from ${vm ?? workload.host} to ${workload.volume}`}
      state={workload.status}
    >
      <Reason title="Why it is idle" text={workload.idleReason} />
      <Tiles of={figuresOf} />
      <DatabaseSection name={id} />
      {workload.status === 'running' && <Breakdown of={figuresOf} />}
      <Settings name={id} />
      <Section title="Details">
        <Counter
          term="p99"
          read={({ workloads }) =>
            workloads[id]?.completed ? formatLatency(workloads[id].latencyUs.p99) : undefined
          }
        />
        <Counter term="outstanding" read={({ workloads }) => formatNumber(workloads[id]?.outstanding ?? 0)} />
        <Row term="failed">{formatCount(failed)}</Row>
        <Row label="Protocol">
          <ProtocolMark protocol={workload.protocol} labelled />
        </Row>
        {vm && (
          <Row label="Virtual machine">
            <Ref kind="vm" id={vm} />
          </Row>
        )}
        <Row label="Host">
          <Ref kind="device" id={workload.host} />
        </Row>
        <Row label="Volume">
          <Ref kind="volume" id={workload.volume} />
        </Row>
      </Section>
    </Page>
  );
}
