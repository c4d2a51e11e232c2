// Which of a lab's workloads make each protocol's series.
import { isIpProtocol, type Protocol, protocol as protocolField } from '../../lab/fields.ts';
import type { Lab, Volume } from '../../lab/schema.ts';
import { protocolOf, type Trial, trialOf, volumeOf } from '../variants.ts';

export const PROTOCOLS = protocolField.options;

export const areAlike = (a: Protocol, b: Protocol): boolean => isIpProtocol(a) === isIpProtocol(b);

/** The protocols that the lab's workloads use, stopped ones too. */
export function ownProtocols(lab: Lab): Protocol[] {
  const used = Object.values(lab.workloads).map((workload) => protocolOf(lab, workload));
  return PROTOCOLS.filter((protocol) => used.includes(protocol));
}

/** A preferred port is a Fibre Channel or an Ethernet one, so it means nothing on the other. */
function converted(volume: Volume, protocol: Protocol): Volume {
  const { preferredPort: _, ...portless } = volume;
  return { ...(areAlike(volume.protocol, protocol) ? volume : portless), protocol };
}

/** The lab's own workloads of that protocol. If it has none, another protocol's, on converted volumes. */
export function seriesTrial(lab: Lab, protocol: Protocol): { trial: Trial; convertedFrom?: Protocol } {
  const own = ownProtocols(lab);
  const source = own.includes(protocol) ? protocol : (own.find((each) => areAlike(each, protocol)) ?? own[0]);
  const trial = trialOf(lab, (workload) => protocolOf(lab, workload) === source);
  if (source === protocol) return { trial };
  const used = new Set(Object.values(trial.lab.workloads).map((workload) => volumeOf(lab, workload)));
  const volumes = Object.entries(lab.volumes).map(([name, volume]) => [
    name,
    used.has(name) ? converted(volume, protocol) : volume,
  ]);
  return {
    trial: { ...trial, lab: { ...trial.lab, volumes: Object.fromEntries(volumes) } },
    convertedFrom: source,
  };
}
