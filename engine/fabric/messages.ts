// Logins, queries and notifications. Each travels as frames of its real size, under the same credits and
// queues as data, and can be delayed or lost like them. Its meaning waits here until it arrives.

import type { Protocol } from '../lab/fields.ts';
import type { Flow } from '../runtime/generated/bindings.ts';
import type { Ref } from '../runtime/heap.ts';
import type { NPort, Port, Session } from '../runtime/state.ts';
import { PS_PER_SEC } from '../runtime/units.ts';
import type { FpinRecord } from '../runtime/view.ts';
import type { World } from '../runtime/world.ts';
import type { OfferedVolume } from '../storage/access.ts';
import { loginMember } from './login.ts';
import { workingMember } from './npv.ts';

/** The receive size that logins agree on. */
const PIECE_BYTES = 2048;

/** E_D_TOV: how long a request waits for its reply before it is sent again. */
export const REPLY_TIMEOUT_PS = 2 * PS_PER_SEC;

/**
 * Payload bytes of each request and of its reply, before any list that the reply carries. DCBX and FIP are counted as
 * FCoE is: 0 makes the smallest Ethernet frame, of 64 bytes.
 */
const STEP_BYTES = {
  DCBX: [20, 20],
  'FIP VLAN': [0, 0],
  'FIP solicitation': [0, 2112],
  FLOGI: [116, 116],
  FDISC: [116, 116],
  PLOGI: [116, 116],
  RNN_ID: [28, 16],
  RSNN_NN: [68, 16],
  RSPN_ID: [48, 16],
  RFT_ID: [52, 16],
  RFF_ID: [24, 16],
  SCR: [8, 4],
  EDC: [32, 44],
  RDF: [36, 48],
  GID_FT: [20, 16],
  PRLI: [20, 20],
  'Create Association': [1024, 56],
  'Create Connection': [80, 40],
  'REPORT LUNS': [32, 8],
  Identify: [96, 4096],
  SYN: [0, 0],
  'iSCSI Login': [480, 360],
  MOUNT: [140, 80],
  NEGOTIATE: [200, 240],
  SESSION_SETUP: [420, 80],
  TREE_CONNECT: [120, 84],
} as const;

export interface Step {
  name: keyof typeof STEP_BYTES;
  protocol?: Protocol;
}

/** Requests to make one after another. `timer` runs while the first awaits its reply, and identifies it. */
export interface Dialogue {
  steps: Step[];
  timer?: number;
}

export interface Answer {
  targets?: { id: string; epoch: number }[];
  volumes?: OfferedVolume[];
}

export type Content =
  | { type: 'request'; step: Step; token: number; session?: string }
  | { type: 'reply'; step: Step; token: number; session?: string; answer: Answer }
  | { type: 'rscn'; changed: string[] }
  | { type: 'volumes-changed'; session: string; protocol: Protocol }
  | { type: 'fpin'; record: FpinRecord };

export interface Message {
  content: Content;
  /** The N_Port whose login it belongs to, and that login's epoch. */
  nPort: string;
  epoch: number;
  bytes: number;
  sentUs: number;
  /** The NPV switches' ports that have yet to pass it on. */
  relays: string[];
}

/** Fits the smallest MTU, so that a connection can open even where large frames are dropped. */
const IP_PIECE_BYTES = 536;

/** A query that is a command is answered with data, and then with a status frame of this size. */
function statusBytes({ content }: Message): number {
  if (content.type !== 'reply') return 0;
  if (content.step.name === 'Identify') return 12;
  return content.step.name === 'REPORT LUNS' && content.step.protocol === 'fcp' ? 24 : 0;
}

function pieceBytes(world: World, { content, nPort, bytes }: Message): number {
  if (bytes <= IP_PIECE_BYTES || ('step' in content && content.step.name === 'FIP solicitation'))
    return bytes;
  return world.state.nPorts.get(nPort)?.ip ? IP_PIECE_BYTES : PIECE_BYTES;
}

export function transmit(world: World, from: Port, flow: Ref<Flow> | 0, message: Message): void {
  const { call } = world.core;
  const id = world.newId();
  world.state.messages.set(id, message);
  const { bytes } = message;
  const mostBytes = pieceBytes(world, message);
  const status = statusBytes(message);
  let offsetBytes = 0;
  for (; bytes - offsetBytes > mostBytes; offsetBytes += mostBytes)
    call.sendControl(from.ref, flow, id, offsetBytes, mostBytes, false);
  call.sendControl(from.ref, flow, id, offsetBytes, bytes - offsetBytes, status === 0);
  if (status > 0) call.sendControl(from.ref, flow, id, bytes, status, true);
}

function stepBytes({ name, protocol }: Step): readonly [request: number, reply: number] {
  if (name === 'PRLI' && protocol === 'nvme-fc') return [24, 24];
  // Each has a PDU header of 48 bytes, and the reply's carries the status.
  if (name === 'REPORT LUNS' && protocol === 'iscsi') return [48, 56];
  return STEP_BYTES[name];
}

function messageFor(
  world: World,
  nPort: NPort,
  bytes: number,
  content: Content,
  relays: Port[] = [],
): Message {
  return {
    content,
    nPort: nPort.id,
    epoch: nPort.epoch,
    bytes,
    sentUs: world.nowUs,
    relays: relays.map(({ id }) => id),
  };
}

/** The ports that send a frame on its way from an N_Port to its fabric. */
export function wayUp(world: World, nPort: NPort, content: Content): Port[] {
  const ports = [loginMember(world, nPort) ?? nPort.port];
  if (nPort.uplinks.length === 0) return ports;
  for (const uplink of nPort.uplinks) ports.push(workingMember(world, nPort, uplink) ?? uplink);
  // DCBX is between neighbours, and FIP's discovery goes no further than Ethernet does.
  const name = 'step' in content ? content.step.name : '';
  if (name === 'DCBX') return ports.slice(0, 1);
  const native = name.startsWith('FIP') ? ports.findIndex((port) => world.link(port).medium === 'fc') : -1;
  return native > 0 ? ports.slice(0, native) : ports;
}

function sendAlong(world: World, ports: Port[], nPort: NPort, bytes: number, content: Content): void {
  transmit(world, ports[0] ?? nPort.port, 0, messageFor(world, nPort, bytes, content, ports.slice(1)));
}

export function sendFromFabric(world: World, nPort: NPort, bytes: number, content: Content): void {
  const wayDown = wayUp(world, nPort, content).map((port) => world.peer(port));
  sendAlong(world, wayDown.reverse(), nPort, bytes, content);
}

export function sendFromTarget(world: World, session: Session, bytes: number, content: Content): void {
  transmit(
    world,
    session.target.port,
    session.toInitiator,
    messageFor(world, session.initiator, bytes, content),
  );
}

/** Sends the first step, to the session's target or else to the fabric. */
export function ask(world: World, nPort: NPort, session?: Session): void {
  const { dialogue } = session ?? nPort;
  const step = dialogue.steps[0];
  world.cancelTimer(dialogue.timer);
  dialogue.timer =
    step && world.setTimer(REPLY_TIMEOUT_PS, { kind: 'no-reply', nPort: nPort.id, session: session?.id });
  if (!step || dialogue.timer === undefined) return;
  const content: Content = { type: 'request', step, token: dialogue.timer, session: session?.id };
  const bytes = stepBytes(step)[0];
  if (session) transmit(world, nPort.port, session.toTarget, messageFor(world, nPort, bytes, content));
  else sendAlong(world, wayUp(world, nPort, content), nPort, bytes, content);
}

/** Adds steps that are not already waiting. The one in flight does not count: its answer may be stale. */
export function enqueueSteps(world: World, steps: Step[], nPort: NPort, session?: Session): void {
  const { dialogue } = session ?? nPort;
  const waiting = dialogue.steps.slice(1);
  dialogue.steps.push(
    ...steps.filter(
      (step) => !waiting.some((each) => each.name === step.name && each.protocol === step.protocol),
    ),
  );
  if (dialogue.timer === undefined) ask(world, nPort, session);
}

export function hangUp(world: World, dialogue: Dialogue): void {
  world.cancelTimer(dialogue.timer);
  dialogue.timer = undefined;
  dialogue.steps = [];
}

export function reply(
  world: World,
  step: Step,
  token: number,
  answer: Answer,
  nPort: NPort,
  session?: Session,
): void {
  const lunBytes = step.name === 'REPORT LUNS' ? 8 * (answer.volumes?.length ?? 0) : 0;
  const bytes = stepBytes(step)[1] + 4 * (answer.targets?.length ?? 0) + lunBytes;
  const content: Content = { type: 'reply', step, token, session: session?.id, answer };
  if (session) sendFromTarget(world, session, bytes, content);
  else sendFromFabric(world, nPort, bytes, content);
}

/** Forgets messages whose frames must have been lost. */
export function forgetLostMessages(world: World): void {
  const cutoffUs = world.nowUs - 60e6;
  for (const [id, { sentUs }] of world.state.messages) {
    if (sentUs > cutoffUs) break;
    world.state.messages.delete(id);
  }
}
