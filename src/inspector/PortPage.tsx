import type { ReactElement } from 'react';
import type { Figures, PortFigures } from '../../engine/runtime/figures.ts';
import type { NPortView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import {
  formatCount,
  formatIops,
  formatLatency,
  formatMbPerSec,
  formatMeters,
  formatPercent,
} from '../state/format.ts';
import { linkAt, modelOf } from '../state/lookups.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Page } from './Page.tsx';
import { Counter, Reason, Ref, Row, Section } from './parts.tsx';

function Login({ id, nPort }: { id: string; nPort: NPortView }): ReactElement {
  return (
    <Section>
      <h3 className="inspect-pair">
        Login of{' '}
        <Ref kind="port" id={nPort.port}>
          {id}
        </Ref>
      </h3>
      <Row term="wwpn">
        <span className="mono">{nPort.wwpn}</span>
      </Row>
      <Row term="wwnn">
        <span className="mono">{nPort.wwnn}</span>
      </Row>
      <Row term="fcid">{nPort.fcid ? <span className="mono">{nPort.fcid}</span> : 'Not logged in'}</Row>
      {nPort.protocols.length > 0 && (
        <Row label="Protocols">
          {nPort.protocols.map((protocol) => (
            <ProtocolMark key={protocol} protocol={protocol} labelled />
          ))}
        </Row>
      )}
    </Section>
  );
}

export function PortPage({ id }: { id: string }): ReactElement | null {
  const view = useLabView();
  const port = view.ports[id];
  const link = linkAt(view, id);
  if (!port || !link) return null;
  const kind = modelOf(view.lab, port.device)?.kind;
  const figure =
    (key: Exclude<keyof PortFigures, 'state' | 'txMbPerSecByProtocol'>, format: (value: number) => string) =>
    ({ ports }: Figures): string | undefined =>
      ports[id] && format(ports[id][key]);
  const logins = Object.entries(view.nPorts).filter(
    ([, nPort]) => nPort.port === id || nPort.port === port.peer,
  );
  return (
    <Page type="port" title={id} subtitle={`Port of ${kind} ${port.device}`} state={port.state}>
      <Reason title={`Why it is ${port.state}`} text={port.reason} />
      <Section title="Counters">
        <Counter term="tx" read={figure('txMbPerSec', formatMbPerSec)} />
        <Counter term="rx" read={figure('rxMbPerSec', formatMbPerSec)} />
        <Counter term="utilization" read={figure('utilizationPercent', formatPercent)} />
        <Counter term="zeroCredit" read={figure('zeroCreditPercent', formatPercent)} />
        {kind === 'switch' && <Counter term="queueUs" read={figure('queueUs', formatLatency)} />}
        <Counter term="frames" read={figure('txFramesPerSec', (rate) => `${formatIops(rate)}/s`)} />
        <Counter term="discards" read={figure('discards', formatCount)} />
        <Counter term="crcErrors" read={figure('crcErrors', formatCount)} />
      </Section>
      <Section title="Connection">
        <Row term="portType">{port.type}_Port</Row>
        <Row label="Device">
          <Ref kind="device" id={port.device} />
        </Row>
        <Row label="Cabled to">
          <Ref kind="port" id={port.peer} />
        </Row>
        <Row label="Link">
          <Ref kind="link" id={link.ends[0]}>
            {link.gbps && `${link.gbps}G, `}
            {formatMeters(link.meters)}
          </Ref>
        </Row>
        <Row term="credits">
          {port.txCredits}
          {port.lostCredits > 0 && ` (${port.lostCredits} lost)`}
        </Row>
      </Section>
      {logins.map(([name, nPort]) => (
        <Login key={name} id={name} nPort={nPort} />
      ))}
    </Page>
  );
}
