import { range } from 'd3';
import { Fragment, type ReactElement } from 'react';
import type { DeviceModel } from '../../engine/catalog/model.ts';
import { useLabView } from '../state/document.ts';
import { formatBytes, formatMbPerSec, formatPercent } from '../state/format.ts';
import { modelOf, namesWhere, trafficOf } from '../state/lookups.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { StateBadge } from '../ui/StateBadge.tsx';
import { Page } from './Page.tsx';
import { Parameters } from './Parameters.tsx';
import { WorkloadList } from './Performance.tsx';
import { Counter, Live, Ref, Row, Section } from './parts.tsx';

function Counters({ id, model }: { id: string; model: DeviceModel }): ReactElement {
  const view = useLabView();
  const nodes = model.kind === 'array' && model.nodes > 1 ? range(model.nodes) : [];
  return (
    <Section title="State">
      <Counter
        term="mbPerSec"
        read={(sample) => formatMbPerSec(trafficOf(view, sample).deviceMbPerSec.get(id) ?? 0)}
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
          read={({ arrays }) => formatPercent(arrays[id]?.nodeCpuPercent[node] ?? 0)}
        />
      ))}
      {model.kind === 'array' && (
        <Counter term="cacheHit" read={({ arrays }) => formatPercent(arrays[id]?.cacheHitPercent ?? 0)} />
      )}
      {view.fabrics.map(({ id: key, name, domains, zoning }) => {
        const domain = domains.find((entry) => entry.switch === id)?.domain;
        return (
          domain !== undefined && (
            <Fragment key={key}>
              <Row label="Fabric">{name}</Row>
              <Row term="domain">{domain}</Row>
              <Row label="Active zoning">
                <span className="truncate">{zoning.effective?.config ?? 'None'}</span>
              </Row>
            </Fragment>
          )
        );
      })}
    </Section>
  );
}

function Ports({ id, model }: { id: string; model: DeviceModel }): ReactElement {
  const { ports, nPorts } = useLabView();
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
            {nPorts[port] && (
              <p className="inspect-address mono faint">
                <span>{nPorts[port].wwpn}</span>
                {nPorts[port].fcid}
              </p>
            )}
          </Fragment>
        );
      })}
    </Section>
  );
}

export function DevicePage({ id }: { id: string }): ReactElement | null {
  const { lab, workloads } = useLabView();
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
      <Counters id={id} model={model} />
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
      <Parameters device={id} model={model} />
    </Page>
  );
}
