// Fabric performance impact notifications: from the switch to the port concerned, and to its zoned peers.
import { sendFromFabric } from '../fabric/messages.ts';
import { zonedPeers } from '../fabric/name-server.ts';
import type { NPort, Port } from '../runtime/state.ts';
import type { FpinRecord } from '../runtime/view.ts';
import { need, type World } from '../runtime/world.ts';
import { tighten } from './limits.ts';

/** The header, and one descriptor that lists one port. */
const FPIN_BYTES = { congestion: 8 + 20, 'peer-congestion': 8 + 44, 'link-integrity': 8 + 48 };
const KEPT_FPINS = 200;
/** Notifications repeat while their cause lasts; the log repeats them only this often. */
const LOG_REPEAT_US = 10e6;

const CAUSE_NAMES: Record<FpinRecord['cause'], string> = {
  oversubscription: 'oversubscription',
  'credit-stall': 'credit stall',
  'lost-credit': 'lost credit',
  'link-integrity': 'CRC errors',
  clear: 'cleared',
};

function nPortsOf(world: World, port: Port): NPort[] {
  return port.nPorts.map((id) => need(world.state.nPorts.get(id)));
}

/** One for each physical port that has registered. */
function send(
  world: World,
  to: NPort[],
  about: Port,
  kind: FpinRecord['kind'],
  cause: FpinRecord['cause'],
): void {
  const { fpins } = world.state;
  const byPort = new Map(to.filter(({ login }) => login?.wantsFpins).map((nPort) => [nPort.port, nPort]));
  for (const [port, nPort] of byPort) {
    const record = {
      id: world.newId(),
      kind,
      cause,
      from: port.peer,
      to: port.id,
      about: about.id,
      sentUs: world.nowUs,
    };
    if (fpins.push(record) > KEPT_FPINS) fpins.shift();
    sendFromFabric(world, nPort, FPIN_BYTES[kind], { type: 'fpin', record });
    world.touchReadings();
  }
}

export function notifyPort(world: World, port: Port, cause: FpinRecord['cause']): void {
  send(world, nPortsOf(world, port), port, cause === 'link-integrity' ? cause : 'congestion', cause);
}

export function notifyPeers(world: World, port: Port, cause: FpinRecord['cause']): void {
  const peers = nPortsOf(world, port).flatMap((nPort) => zonedPeers(world, nPort));
  const others = peers.filter((peer) => peer.port !== port);
  send(world, others, port, cause === 'link-integrity' ? cause : 'peer-congestion', cause);
}

/** A fault on an ISL concerns the initiators whose traffic crosses it. */
export function notifyUsers(world: World, users: Port[], about: Port): void {
  send(
    world,
    users.flatMap((port) => nPortsOf(world, port)),
    about,
    'link-integrity',
    'link-integrity',
  );
}

export function onFpin(world: World, port: Port, record: FpinRecord): void {
  const { kind, cause, about } = record;
  record.receivedUs = world.nowUs;
  port.fpinsReceived++;
  world.touchReadings();
  const key = `${kind} ${cause} ${about}`;
  if (world.nowUs - (port.fpinLoggedUs.get(key) ?? -LOG_REPEAT_US) >= LOG_REPEAT_US) {
    port.fpinLoggedUs.set(key, world.nowUs);
    const detail = `${kind} FPIN${about === port.id ? '' : ` about ${about}`}: ${CAUSE_NAMES[cause]}.`;
    world.log('fpin', port.id, `${port.id} got a ${detail}`, cause === 'clear' ? 'info' : 'warning', {
      topic: 'fpin-received',
      detail,
    });
  }
  if (kind === 'congestion') tighten(world, port, cause);
}
