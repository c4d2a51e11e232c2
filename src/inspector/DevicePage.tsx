import { group, range } from 'd3';
import { Fragment, type ReactElement } from 'react';
import type { DeviceModel } from '../../engine/catalog/model.ts';
import { Faceplate } from '../congestion/Faceplate.tsx';
import { useLabView } from '../state/document.ts';
import { formatBytes, formatMbPerSec, formatPercent } from '../state/format.ts';
import { deviceStatesOf, modelOf, namesWhere, portsOf } from '../state/lookups.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { StateBadge } from '../ui/StateBadge.tsx';
import { EthernetDevice } from './EthernetDevice.tsx';
import { Hba } from './Hba.tsx';
import { HostNames } from './HostNames.tsx';
import { LanStreams } from './LanStreams.tsx';
import { Page } from './Page.tsx';
import { Parameters } from './Parameters.tsx';
import { WorkloadList } from './Performance.tsx';
import { Counter, Live, Ref, Row, Section } from './parts.tsx';
import { SwitchFabric } from './SwitchFabric.tsx';

function Counters({ id, model }: { id: string; model: DeviceModel }): ReactElement {
  const view = useLabView();
  const nodes = model.kind === 'array' && model.nodes > 1 ? range(model.nodes) : [];
  return (
    <Section title="State">
      <Counter
        term="mbPerSec"
        read={(sample) => formatMbPerSec(deviceStatesOf(view, sample).get(id)?.mbPerSec ?? 0)}
      />
      {model.kind !== 'switch' && nodes.length === 0 && (
        <Counter
          term="cpu"
          read={({ hosts, arrays }) => formatPercent((hosts[id] ?? arrays[id])?.cpuPercent ?? 0)}
        />
      )}
      {nodes.map((node) => (
        <Counter
          key={node}
          term="cpu"
          label={`Node ${node + 1} CPU`}
          read={({ arrays }) =>
            view.lab.devices[id]?.failedNode === node + 1
              ? 'Taken over'
              : formatPercent(arrays[id]?.nodeCpuPercent[node] ?? 0)
          }
        />
      ))}
      {model.kind === 'array' && (
        <Counter term="cacheHit" read={({ arrays }) => formatPercent(arrays[id]?.cacheHitPercent ?? 0)} />
      )}
    </Section>
  );
}

function Ports({ id, model }: { id: string; model: DeviceModel }): ReactElement {
  const { ports, nPorts, interfaces } = useLabView();
  const loginsByPort = group(Object.entries(nPorts), ([, { port }]) => port);
  const interfacesByPort = group(Object.values(interfaces), ({ port }) => port);
  const cabled = model.ports.flatMap((name) => ports[`${id}:${name}`] ?? []);
  return (
    <Section title={`Ports: ${cabled.length} of ${model.ports.length} cabled`}>
      {cabled.map(({ name, peer, state }) => {
        const port = `${id}:${name}`;
        return (
          <Fragment key={name}>
            <Row
              label={
                <>
                  <Ref kind="port" id={port}>
                    {name}
                  </Ref>
                  <span className="faint truncate">to {peer}</span>
                </>
              }
            >
              {state === 'online' ? (
                <Live
                  read={(sample) =>
                    formatMbPerSec(
                      (sample.ports[port]?.txMbPerSec ?? 0) + (sample.ports[port]?.rxMbPerSec ?? 0),
                    )
                  }
                />
              ) : (
                <StateBadge state={state} />
              )}
            </Row>
            {loginsByPort.get(port)?.map(([login, { wwpn, fcid }]) => (
              <p key={login} className="inspect-address mono faint">
                <span>{wwpn}</span>
                <span className="truncate spacer">{login.slice(port.length + 1)}</span>
                {fcid}
              </p>
            ))}
            {interfacesByPort.get(port)?.map((each) => (
              <p key={each.id} className="inspect-address mono faint">
                <span>{each.address}</span>
                <span className="truncate spacer">{each.id.slice(port.length + 1)}</span>
                VLAN {each.vlan}
              </p>
            ))}
          </Fragment>
        );
      })}
    </Section>
  );
}

export function DevicePage({ id }: { id: string }): ReactElement | null {
  const view = useLabView();
  const { lab, workloads } = view;
  const model = modelOf(lab, id);
  if (!model) return null;
  const vms = Object.entries(lab.vms).filter(([, { host }]) => host === id);
  const volumes = Object.entries(lab.volumes).filter(([, { array }]) => array === id);
  return (
    <Page
      type={model.kind}
      title={id}
      subtitle={model.title}
      state={lab.devices[id]?.failed ? 'failed' : undefined}
    >
      {model.kind === 'switch' && (
        <>
          <Section>
            <Faceplate device={id} />
          </Section>
          <EthernetDevice device={id} />
          {model.role !== 'bridge' && model.role !== 'extender' && <SwitchFabric id={id} model={model} />}
        </>
      )}
      {model.kind !== 'switch' && <EthernetDevice device={id} />}
      <LanStreams device={id} />
      <Counters id={id} model={model} />
      {model.kind === 'host' &&
        portsOf(view, id).map((port) => !view.ports[port]?.ethernet && <Hba key={port} port={port} />)}
      {vms.length > 0 && (
        <Section title="Virtual machines">
          {vms.map(([name, { datastore }]) => (
            <Row key={name} label={<Ref kind="vm" id={name} />}>
              on {datastore}
            </Row>
          ))}
        </Section>
      )}
      <WorkloadList names={namesWhere(workloads, ({ host }) => host === id)} />
      {volumes.length > 0 && (
        <Section title="Volumes">
          {volumes.map(([name, { protocol, gib }]) => (
            <Row
              key={name}
              label={
                <>
                  <ProtocolMark protocol={protocol} />
                  <Ref kind="volume" id={name} />
                </>
              }
            >
              {formatBytes(gib * 2 ** 30)}
            </Row>
          ))}
        </Section>
      )}
      <Ports id={id} model={model} />
      {model.kind === 'host' && <HostNames host={id} />}
      <Parameters device={id} model={model} />
    </Page>
  );
}
