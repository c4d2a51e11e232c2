// What a control frame means, from the message that waits for its arrival.

import { subsystemsFor } from '../console/disk-identity.ts';
import { ethernetView } from '../ethernet/dcb.ts';
import { hostNqn, subsystemNqn } from '../fabric/identity.ts';
import { type Message, wayUp } from '../fabric/messages.ts';
import { SAMPLE_PS } from '../runtime/poll.ts';
import type { NPort, Port, Session } from '../runtime/state.ts';
import type { FpinRecord } from '../runtime/view.ts';
import type { World } from '../runtime/world.ts';
import { lunId } from '../storage/masking.ts';
import { PRIORITIES } from './bytes/layout.ts';
import { type Endpoints, fcidOf, SERVICES } from './endpoints.ts';
import type { Control, Endpoint } from './types.ts';

const SERVICE_OF: Partial<Record<Control['name'], keyof typeof SERVICES>> = {
  FLOGI: 'login',
  FDISC: 'login',
  EDC: 'login',
  SCR: 'controller',
  RDF: 'controller',
  RSCN: 'controller',
  FPIN: 'controller',
};
const LINK_LOCAL: Control['name'][] = ['DCBX', 'FIP VLAN', 'FIP solicitation'];

function fpinFacts(world: World, ends: Endpoints, { id, kind, cause, about }: FpinRecord): Control['fpin'] {
  const port = world.state.ports.get(about);
  const wwpn = (each?: Port): string => (each ? ends.ofPort(each) : ends.ofNPort(undefined)).wwpn;
  const detectingWwpn = wwpn(port && world.state.ports.get(port.peer));
  return {
    id,
    kind,
    cause,
    about,
    detectingWwpn,
    attachedWwpn: wwpn(port),
    periodMs: Number(SAMPLE_PS) / 1e9,
  };
}

function dcbFacts(world: World, port: Port): Control['dcb'] {
  const { classes, pfc } = ethernetView(world, port);
  const percents = Array<number>(8).fill(0);
  for (const { name, percent } of classes) percents[PRIORITIES[name]] = percent;
  return { percents, pfc };
}

function nqnsOf(world: World, { initiator, target }: Session): Control['nqns'] {
  const [host, array] = [initiator.port.device, target.port.device];
  const known = array.kind === 'array' ? subsystemsFor(world, array, host.name)[0]?.nqn : undefined;
  return [hostNqn(world, host), known ?? subsystemNqn(world, array, host.name)];
}

function listedIn(world: World, { content }: Message, nPort: NPort): number[] {
  const { nPorts, volumes } = world.state;
  if (content.type === 'rscn') return content.changed.map((id) => fcidOf(nPorts.get(id)));
  if (content.type === 'request' && content.step.name === 'RFT_ID')
    return nPort.protocols.map((protocol) => (protocol === 'fcp' ? 0x08 : 0x28));
  if (content.type !== 'reply') return [];
  const { targets, volumes: offered = [] } = content.answer;
  if (targets) return targets.map(({ id }) => fcidOf(nPorts.get(id)));
  return offered.map(({ name }) => {
    const volume = volumes.get(name);
    return volume ? lunId(world, volume, nPort.port.device.name) : 0;
  });
}

function nameOf({ content }: Message, from: Port, to: Port): Control['name'] {
  if (content.type === 'rscn') return 'RSCN';
  if (content.type === 'fpin') return 'FPIN';
  if (content.type === 'volumes-changed') return 'Volumes changed';
  // An NPV switch passes a device's FLOGI up as an FDISC.
  const relayed = from.device.kind === 'switch' && to.device.kind === 'switch';
  return content.step.name === 'FLOGI' && relayed ? 'FDISC' : content.step.name;
}

export interface ControlReading {
  control: Control;
  source: Endpoint;
  destination: Endpoint;
}

export function readControl(
  world: World,
  ends: Endpoints,
  message: Message,
  [from, to]: [Port, Port],
  offsetBytes: number,
): ControlReading | undefined {
  const { content, bytes } = message;
  const nPort = world.state.nPorts.get(message.nPort);
  if (!nPort) return undefined;
  const session = 'session' in content ? world.state.sessions.get(content.session ?? '') : undefined;
  const name = nameOf(message, from, to);
  const control: Control = {
    name,
    reply: content.type === 'reply',
    protocol:
      'step' in content ? content.step.protocol : 'protocol' in content ? content.protocol : undefined,
    exchange: 'token' in content ? content.token : Math.floor(message.sentUs),
    bytes,
    offsetBytes,
    closing: bytes > 0 && offsetBytes >= bytes,
    dialogue: session?.id ?? nPort.id,
    listed: listedIn(world, message, nPort),
    credits: to.txCredits,
  };
  if (content.type === 'fpin') control.fpin = fpinFacts(world, ends, content.record);
  if (name === 'DCBX') control.dcb = dcbFacts(world, from);
  if (name === 'Create Association' && session) control.nqns = nqnsOf(world, session);

  const fabric = ends.ofPort(world.state.ports.get(wayUp(world, nPort, content).at(-1)?.peer ?? '') ?? to);
  const service = LINK_LOCAL.includes(name)
    ? fabric
    : { ...fabric, ...SERVICES[SERVICE_OF[name] ?? 'names'] };
  const far = session ? ends.ofNPort(session.target) : service;
  const near = ends.ofNPort(nPort);
  if (content.type !== 'request') return { control, source: far, destination: near };
  const unaddressed = name === 'FLOGI' || name === 'FDISC';
  return { control, source: unaddressed ? { ...near, fcid: 0 } : near, destination: far };
}
