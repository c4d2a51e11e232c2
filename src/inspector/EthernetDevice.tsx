import type { ReactElement } from 'react';
import { ethernetSettings } from '../../engine/lab/fields.ts';
import { EtsShares } from '../ethernet/EtsShares.tsx';
import { HostCpu } from '../ethernet/HostCpu.tsx';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { deviceOf, devicesOfKind, modelOf, portsOf, roleOf, vpcPeerOf } from '../state/lookups.ts';
import { NumberField } from '../ui/NumberField.tsx';
import { Select } from '../ui/Select.tsx';
import { Term } from '../ui/Term.tsx';
import { Row, Section } from './parts.tsx';

/** No device can have this name. */
const NO_PEER = ':';

export function Mtu({ device, label = 'MTU' }: { device: string; label?: string }): ReactElement {
  const view = useLabView();
  const present = portsOf(view, device)
    .map((id) => view.ports[id]?.ethernet?.mtu)
    .find(Boolean);
  const set = (mtu: number | null): Promise<boolean> => sendAction({ do: 'set-device', device, mtu });
  return (
    <Row term="mtu" label={label}>
      <NumberField
        label={label}
        whole
        unit="bytes"
        min={ethernetSettings.mtu.minValue ?? undefined}
        max={ethernetSettings.mtu.maxValue ?? undefined}
        placeholder={String(present)}
        value={view.lab.devices[device]?.mtu}
        onCommit={set}
        onClear={() => set(null)}
      />
    </Row>
  );
}

function VpcPeer({ device }: { device: string }): ReactElement | null {
  const { lab, links } = useLabView();
  const inUse = links.some(
    ({ bundle, ends }) => bundle?.kind === 'vpc' && ends.map(deviceOf).includes(device),
  );
  const peer = vpcPeerOf(lab, device);
  const canPair = (name: string): boolean =>
    modelOf(lab, name)?.ethernet !== undefined && (roleOf(lab, name) ?? 'bridge') === 'bridge';
  const others = devicesOfKind(lab, 'switch').filter(
    (name) => name === peer || (name !== device && canPair(name)),
  );
  if (!peer && (others.length === 0 || !canPair(device))) return null;
  const choose = async (name: string): Promise<void> => {
    const done = await sendAction({ do: 'set-device', device, vpcPeer: name === NO_PEER ? null : name });
    // The pair lasts while either names the other.
    if (done && peer && lab.devices[peer]?.vpcPeer === device)
      await sendAction({ do: 'set-device', device: peer, vpcPeer: null });
  };
  return (
    <Row
      label="vPC peer"
      help="The two switches act as one, so that a port channel can have a leg on each. The pair can’t change while one does."
    >
      <Select
        label="vPC peer"
        value={peer ?? NO_PEER}
        options={[{ value: NO_PEER, label: 'None' }, ...others.map((value) => ({ value, label: value }))]}
        disabled={peer !== undefined && inUse}
        onChange={choose}
      />
    </Row>
  );
}

/** Nothing for a device with no Ethernet cable. */
export function EthernetDevice({ device }: { device: string }): ReactElement | null {
  const view = useLabView();
  if (!portsOf(view, device).some((id) => view.ports[id]?.ethernet)) return null;
  const kind = modelOf(view.lab, device)?.kind;
  return (
    <>
      <Section title="Ethernet">
        <Mtu device={device} />
        {kind === 'switch' && <VpcPeer device={device} />}
      </Section>
      {kind === 'switch' && (
        <Section title={<Term id="ets" />}>
          <EtsShares device={device} />
        </Section>
      )}
      {view.paths.some(({ host }) => host === device) && (
        <Section title="CPU by protocol">
          <HostCpu host={device} />
        </Section>
      )}
    </>
  );
}
