// A large lab's sample is mostly its ports' figures. The page reads them from one array of numbers in a third of the
// time that it takes to clone the objects.
import { type Figures, type PortFigures, type PortState, TRAFFIC } from '../../engine/runtime/figures.ts';
import type { WorkerMessage } from './protocol.ts';

interface PackedPorts {
  ids: string[];
  states: PortState[];
  numbers: Float64Array;
  /** Any one of the ports, which gives the others their shape. */
  pattern: PortFigures;
}

/** `ports` has the ports of each of a batch's samples. */
export type PackedMessage = WorkerMessage & { ports?: (PackedPorts | undefined)[] };

type Field = { [Key in keyof PortFigures]: PortFigures[Key] extends number ? Key : never }[keyof PortFigures];

const BY_PROTOCOL = ['txMbPerSecByProtocol', 'utilizationPercentByProtocol'] as const;

const fieldsOf = (port: PortFigures): Field[] =>
  (Object.keys(port) as Field[]).filter((field) => typeof port[field] === 'number');

function packPorts({ ports }: Figures): PackedPorts | undefined {
  const all = Object.values(ports);
  const [pattern] = all;
  if (!pattern) return undefined;
  const fields = fieldsOf(pattern);
  const numbers = new Float64Array(all.length * (fields.length + BY_PROTOCOL.length * TRAFFIC.length));
  let at = 0;
  for (const port of all) {
    for (const field of fields) numbers[at++] = port[field];
    for (const table of BY_PROTOCOL) for (const kind of TRAFFIC) numbers[at++] = port[table][kind];
  }
  return { ids: Object.keys(ports), states: all.map(({ state }) => state), numbers, pattern };
}

function unpackPorts({ ids, states, numbers, pattern }: PackedPorts): Figures['ports'] {
  const fields = fieldsOf(pattern);
  const ports: Figures['ports'] = {};
  let at = 0;
  for (const [index, id] of ids.entries()) {
    const port = { ...pattern, state: states[index] as PortState };
    for (const field of fields) port[field] = numbers[at++] as number;
    for (const table of BY_PROTOCOL) {
      port[table] = { ...pattern[table] };
      for (const kind of TRAFFIC) port[table][kind] = numbers[at++] as number;
    }
    ports[id] = port;
  }
  return ports;
}

export function packed(message: WorkerMessage): PackedMessage {
  if (message.kind !== 'batch') return message;
  const { samples } = message.batch;
  const batch = { ...message.batch, samples: samples.map((sample) => ({ ...sample, ports: {} })) };
  return { ...message, batch, ports: samples.map(packPorts) };
}

export function unpacked({ ports, ...message }: PackedMessage): WorkerMessage {
  if (message.kind !== 'batch') return message;
  const samples = message.batch.samples.map((sample, index) => ({
    ...sample,
    ports: ports?.[index] ? unpackPorts(ports[index]) : {},
  }));
  return { ...message, batch: { ...message.batch, samples } };
}
