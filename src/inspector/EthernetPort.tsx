import type { ReactElement } from 'react';
import { vlan } from '../../engine/lab/fields.ts';
import { DEFAULT_VLAN } from '../../engine/lab/schema.ts';
import type { EthernetView, InterfaceView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { deviceOf, modelOf } from '../state/lookups.ts';
import { NumberField } from '../ui/NumberField.tsx';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Switch } from '../ui/Switch.tsx';
import { Term } from '../ui/Term.tsx';
import { Note, Ref, Row, Section } from './parts.tsx';

/** The port's own setting. Its link has the feature only if both ends do. */
export function DcbSwitch({
  port,
  setting,
  label,
}: {
  port: string;
  setting: 'pfc' | 'dcbx';
  label?: string;
}): ReactElement {
  return (
    <Row term={setting} label={label}>
      <Switch
        label={`${setting.toUpperCase()} at ${port}`}
        checked={useLabView().lab.ports[port]?.[setting] !== false}
        onChange={(on) => sendAction({ do: 'set-port', port, [setting]: on ? null : false })}
      />
    </Row>
  );
}

export function FcoeState({
  ethernet: { fcoe, pfc },
  up,
}: {
  ethernet: EthernetView;
  up: boolean;
}): ReactElement {
  const working = up && !fcoe?.problem;
  return (
    <Row
      label="FCoE"
      help="Fibre Channel frames over Ethernet. They need DCBX and their own VLAN, and PFC to be lossless."
    >
      {fcoe ? (
        <span className={working && pfc ? undefined : 'inspect-short'}>
          {working ? `${pfc ? 'Lossless' : 'Lossy'}, VLAN ${fcoe.vlan}` : 'Down'}
        </span>
      ) : (
        'Not carried'
      )}
    </Row>
  );
}

export function EthernetPort({ id, ethernet }: { id: string; ethernet: EthernetView }): ReactElement {
  const { lab, ports, interfaces } = useLabView();
  const own = lab.ports[id] ?? {};
  const setVlan = (value: number | null): Promise<boolean> =>
    sendAction({ do: 'set-port', port: id, vlan: value });
  const hasInterface = Object.values(interfaces).some(({ port }) => port === id);
  return (
    <Section title="Ethernet">
      <FcoeState ethernet={ethernet} up={ports[id]?.state === 'online'} />
      <Row term="mtu">
        <Ref kind="device" id={deviceOf(id)}>
          {ethernet.mtu} bytes
        </Ref>
      </Row>
      <DcbSwitch port={id} setting="dcbx" />
      {own.dcbx !== false && !ethernet.dcbx && <Note>It is off at the other end, and so for the link.</Note>}
      <DcbSwitch port={id} setting="pfc" />
      {own.pfc !== false && !ethernet.pfc && (
        <Note>
          {ethernet.dcbx
            ? 'It is off at the other end, and so for the link.'
            : 'It does nothing without DCBX.'}
        </Note>
      )}
      {hasInterface && !own.vnics && (
        <Row term="vlan">
          <NumberField
            label="VLAN"
            whole
            min={1}
            max={vlan.maxValue ?? undefined}
            value={own.vlan ?? DEFAULT_VLAN}
            onCommit={setVlan}
            onClear={() => setVlan(null)}
          />
        </Row>
      )}
    </Section>
  );
}

export function IpInterface({ of }: { of: InterfaceView }): ReactElement {
  const isArray = modelOf(useLabView().lab, of.device)?.kind === 'array';
  return (
    <Section>
      <h3 className="inspect-pair">
        IP interface
        <Ref kind="port" id={of.port}>
          {of.id}
        </Ref>
        {!of.up && <span className="inspect-short">down</span>}
      </h3>
      <Row term="ipAddress">
        <span className="mono">{of.address}</span>
      </Row>
      <Row term="vlan">{of.vlan}</Row>
      <Row label="Protocols">
        {of.protocols.map((protocol) => (
          <ProtocolMark key={protocol} protocol={protocol} labelled />
        ))}
      </Row>
      {of.protocols.includes('iscsi') && (
        <Note>
          <Term id="iqn">{isArray ? 'Target' : 'Initiator'} IQN</Term> <span className="mono">{of.iqn}</span>
        </Note>
      )}
    </Section>
  );
}
