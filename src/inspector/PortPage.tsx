import type { ReactElement } from 'react';
import { vsan } from '../../engine/lab/fields.ts';
import { DEFAULT_VSAN } from '../../engine/lab/schema.ts';
import type { NPortView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { formatMeters } from '../state/format.ts';
import { hasVsans, linkAt, modelOf } from '../state/lookups.ts';
import { NumberField } from '../ui/NumberField.tsx';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { EthernetPort, IpInterface } from './EthernetPort.tsx';
import { Hba } from './Hba.tsx';
import { LinkReason } from './LinkPage.tsx';
import { Page } from './Page.tsx';
import { PortCounters } from './PortCounters.tsx';
import { IngressLimit, Quarantine } from './PortLimits.tsx';
import { Ref, Row, Section } from './parts.tsx';

function Login({ id, nPort }: { id: string; nPort: NPortView }): ReactElement {
  return (
    <Section>
      <h3 className="inspect-pair">
        {id === nPort.port ? 'Login of' : 'Virtual port'}{' '}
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

/** The settings of a switch port that is no end of an ISL. */
function EdgeSettings({ id }: { id: string }): ReactElement {
  const { lab, ports, nPorts } = useLabView();
  const { device = '', peer = '', ethernet } = ports[id] ?? {};
  const setVsan = (value: number | null): Promise<boolean> =>
    sendAction({ do: 'set-port', port: id, vsan: value });
  return (
    <Section title="Settings">
      {hasVsans(lab, device) && (
        <Row
          label="VSAN"
          help="The virtual fabric that the port belongs to. Each has its own name server and zoning."
        >
          <NumberField
            label="VSAN"
            whole
            min={1}
            max={vsan.maxValue ?? undefined}
            value={lab.ports[id]?.vsan ?? DEFAULT_VSAN}
            onCommit={setVsan}
            onClear={() => setVsan(null)}
          />
        </Row>
      )}
      {!ethernet && <IngressLimit port={id} />}
      {!ethernet && nPorts[peer] && <Quarantine port={id} />}
    </Section>
  );
}

export function PortPage({ id }: { id: string }): ReactElement | null {
  const view = useLabView();
  const port = view.ports[id];
  const link = linkAt(view, id);
  if (!port || !link) return null;
  const kind = modelOf(view.lab, port.device)?.kind;
  const interfaces = Object.values(view.interfaces).filter(
    ({ members }) => members.includes(id) || members.includes(port.peer),
  );
  const logins = Object.entries(view.nPorts).filter(
    ([, nPort]) => nPort.port === id || nPort.port === port.peer,
  );
  return (
    <Page
      type="port"
      title={id}
      subtitle={`Port of ${kind} ${port.device}`}
      state={port.state}
      reason={<LinkReason link={link} state={port.state} text={port.reason} />}
    >
      {port.ethernet && <EthernetPort id={id} ethernet={port.ethernet} />}
      {!port.ethernet && <Hba port={id} />}
      <PortCounters id={id} port={port} />
      {kind === 'switch' && port.type !== 'E' && port.type !== 'Eth' && <EdgeSettings id={id} />}
      {port.ethernet && <Hba port={id} />}
      <Section title="Connection">
        <Row term="portType">
          {port.type === 'Eth' ? 'Ethernet' : `${port.ethernet ? 'V' : ''}${port.type}_Port`}
        </Row>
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
      </Section>
      {logins.map(([name, nPort]) => (
        <Login key={name} id={name} nPort={nPort} />
      ))}
      {interfaces.map((each) => (
        <IpInterface key={each.id} of={each} />
      ))}
    </Page>
  );
}
