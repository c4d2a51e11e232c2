import type { ReactElement } from 'react';
import type { Figures, PortFigures } from '../../engine/runtime/figures.ts';
import type { PortView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { formatCount, formatIops, formatLatency, formatMbPerSec, formatPercent } from '../state/format.ts';
import type { TermId } from '../state/glossary.ts';
import { modelOf } from '../state/lookups.ts';
import { FpinList } from './Hba.tsx';
import { Counter, Row, Section } from './parts.tsx';

type Numeric = {
  [Key in keyof PortFigures]: PortFigures[Key] extends number ? Key : never;
}[keyof PortFigures];

const ETHERNET_COUNTS: (Numeric & TermId)[] = [
  'pauseFrames',
  'pauseFramesReceived',
  'bufferDrops',
  'fcoeDrops',
  'oversizeDrops',
];
const ENDPOINT_COUNTS: (Numeric & TermId)[] = ['retransmissions', 'congestionNotices'];

export function PortCounters({ id, port }: { id: string; port: PortView }): ReactElement {
  const { ethernet, device } = port;
  const kind = modelOf(useLabView().lab, device)?.kind;
  const figure =
    (key: Numeric, format: (value: number) => string) =>
    ({ ports }: Figures): string | undefined =>
      ports[id] && format(ports[id][key]);
  return (
    <Section title="Counters">
      <Counter term="tx" read={figure('txMbPerSec', formatMbPerSec)} />
      <Counter term="rx" read={figure('rxMbPerSec', formatMbPerSec)} />
      <Counter term="utilization" read={figure('utilizationPercent', formatPercent)} />
      {ethernet ? (
        <Counter term="paused" read={figure('pausedPercent', formatPercent)} />
      ) : (
        <Counter term="zeroCredit" read={figure('zeroCreditPercent', formatPercent)} />
      )}
      {kind === 'switch' && <Counter term="queueUs" read={figure('queueUs', formatLatency)} />}
      <Counter term="frames" read={figure('txFramesPerSec', (rate) => `${formatIops(rate)}/s`)} />
      <Counter term="discards" read={figure('discards', formatCount)} />
      <Counter term="crcErrors" read={figure('crcErrors', formatCount)} />
      {ethernet ? (
        ETHERNET_COUNTS.concat(kind === 'switch' ? [] : ENDPOINT_COUNTS).map((key) => (
          <Counter key={key} term={key} read={figure(key, formatCount)} />
        ))
      ) : (
        <>
          <Row term="credits">{port.txCredits}</Row>
          <Row label="Lost credits" help="Credits that will not come back until the link is reset.">
            {port.lostCredits}
          </Row>
        </>
      )}
      {kind === 'array' && <FpinList port={id} />}
    </Section>
  );
}
