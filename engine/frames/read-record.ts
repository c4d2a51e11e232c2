// Makes a `CapturedFrame` of the engine's record, while the state that explains it is still there.

import { portVsan } from '../fabric/cabling.ts';
import { fcoeVlan, type Protocol } from '../lab/fields.ts';
import { TRAFFIC } from '../runtime/figures.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import { hashBelow } from '../runtime/hash.ts';
import type { NPort, Path, Port } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { lunId } from '../storage/masking.ts';
import { BLOCK_BYTES } from './bytes/layout.ts';
import { Endpoints, fabricProvidedMac, precedesFcoe } from './endpoints.ts';
import { readControl } from './read-control.ts';
import type { CapturedFrame, Endpoint, IoPhase, IoStatus, IoStep, StreamPart, TcpHeader } from './types.ts';

/** In the order of the engine's `FrameKind` and `Status`. */
const PHASES: IoPhase[] = ['data', 'command', 'ready', 'response', 'abort', 'abort-accept'];
const STATUSES: IoStatus[] = [
  'good',
  'queue-full',
  'path-unavailable',
  'transport-error',
  'not-mapped',
  'no-space',
];

/** One direction of a tapped link. */
export interface Wire {
  tap: string;
  from: Port;
  to: Port;
}

type Meaning = Pick<CapturedFrame, 'source' | 'destination' | 'content'>;

interface DiskFacts {
  volume: string;
  lun: number;
  capacityBytes: number;
  salt: number;
}

function scatter(value: number): number {
  let mixed = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

/** Nothing in the model depends on where a random I/O falls, so its place is a hash and draws on no random stream. */
function lbaOf({ ioOffsetBytes, ioBytes }: wasm.TapRecord, { capacityBytes, salt }: DiskFacts): number {
  const places = Math.max(1, Math.floor(capacityBytes / ioBytes));
  const offsetBytes =
    ioOffsetBytes < 0
      ? Math.floor(scatter(salt - ioOffsetBytes) * places) * ioBytes
      : ioOffsetBytes % (places * ioBytes);
  return Math.floor(offsetBytes / BLOCK_BYTES);
}

export class RecordReader {
  private readonly ends: Endpoints;
  private readonly disks = new Map<Path | undefined, DiskFacts>();
  private parts: StreamPart[] = [];

  constructor(private readonly world: World) {
    this.ends = new Endpoints(world);
  }

  /** Call before each batch of records. */
  refresh(): void {
    this.ends.refresh();
    this.disks.clear();
  }

  /** Undefined for a record that is only part of the next, or whose meaning has been withdrawn. */
  read(record: wasm.TapRecord, wire: Wire): CapturedFrame | undefined {
    if (record.record === wasm.RecordKind.Part) {
      this.parts.push({
        step: this.step(record),
        startBytes: record.startBytes,
        headerBytes: record.payloadBytes,
      });
      return undefined;
    }
    // A credit goes the other way from the frame that it pays for.
    const credit = record.record === wasm.RecordKind.Credit;
    const [from, to] = credit ? [wire.to, wire.from] : [wire.from, wire.to];
    const meaning = this.meaning(record, from, to);
    if (!meaning) return undefined;
    const { medium } = this.world.link(from);
    const frame: CapturedFrame = {
      number: 0,
      atPs: record.atPs,
      arrivesPs: record.arrivesPs,
      tap: wire.tap,
      from: from.id,
      to: to.id,
      medium,
      ...meaning,
      payloadBytes: record.payloadBytes,
      wireBytes: credit ? 4 : record.record === wasm.RecordKind.Pause ? 84 : record.wireBytes,
      lane: record.record === wasm.RecordKind.Pause ? wasm.FCOE_LANE : record.lane,
      corrupt: record.corrupt,
    };
    if (medium === 'fc') frame.credits = { left: record.credits, granted: record.granted };
    else frame.ethernet = this.ethernet(meaning, from, to);
    return frame;
  }

  private ethernet(
    { source, destination, content }: Meaning,
    from: Port,
    to: Port,
  ): CapturedFrame['ethernet'] {
    const ownAddress = content.type === 'pause' || precedesFcoe(content);
    const mac = (port: Port, end: Endpoint): string => {
      if (end.ip) return end.mac;
      return port.device.kind === 'switch' || ownAddress
        ? this.ends.ofPort(port).mac
        : fabricProvidedMac(end.fcid);
    };
    const vsan = portVsan(this.world, from.device.kind === 'switch' ? from : to);
    return { sourceMac: mac(from, source), destinationMac: mac(to, destination), fcoeVlan: fcoeVlan(vsan) };
  }

  private meaning(record: wasm.TapRecord, from: Port, to: Port): Meaning | undefined {
    const { ends, world } = this;
    if (record.record !== wasm.RecordKind.Frame) {
      const content: Meaning['content'] =
        record.record === wasm.RecordKind.Credit
          ? { type: 'credit' }
          : { type: 'pause', paused: record.stamp === 1 };
      return { source: ends.ofPort(from), destination: ends.ofPort(to), content };
    }
    const { flow, kind } = record;
    const [sender, receiver] = flow ? ends.ofFlow(flow) : [];
    if (kind === wasm.FrameKind.Control) {
      const message = world.state.messages.get(record.stamp);
      const reading = message && readControl(world, ends, message, [from, to], record.offsetBytes);
      if (!reading) return undefined;
      const { control, ...parties } = reading;
      const tcp = record.traffic >= wasm.Traffic.Iscsi ? this.tcp(record, sender) : undefined;
      return { ...parties, content: { type: 'control', control, tcp } };
    }
    const [source, destination] = [ends.ofNPort(sender), ends.ofNPort(receiver)];
    if (kind === wasm.FrameKind.CongestionNotice)
      return { source: ends.ofPort(from), destination, content: { type: 'qcn', feedback: record.stamp } };
    if (kind === wasm.FrameKind.Segment) {
      const { parts } = this;
      this.parts = [];
      return { source, destination, content: { type: 'segment', tcp: this.tcp(record, sender), parts } };
    }
    const data = kind === wasm.FrameKind.Data;
    const frameBytes = flow ? world.core.at(wasm.Flow, flow).payloadBytes : 1;
    const sequenceCount = data
      ? Math.max(0, Math.floor((record.offsetBytes - record.burstStartBytes) / frameBytes))
      : 0;
    const endsSequence = !data || record.endsSequence;
    return {
      source,
      destination,
      content: {
        type: 'io',
        step: this.step(record),
        burstStartBytes: record.burstStartBytes,
        sequenceCount,
        endsSequence,
      },
    };
  }

  private tcp(record: wasm.TapRecord, sender: NPort | undefined): TcpHeader {
    const protocol = need(TRAFFIC[record.traffic]);
    const { flow, exchange, epoch, sequence, acknowledged } = record;
    const fromClient =
      protocol === 'lan'
        ? [...this.world.state.lan.values()].some((stream) => stream.flow === flow)
        : sender?.role === 'initiator';
    // Each opening of a connection takes the next of the dynamic ports.
    const clientPort = 49_152 + ((exchange + epoch) % 16_384);
    return { protocol, clientPort, fromClient, sequence, acknowledged, push: record.endsSequence };
  }

  private disk(path: Path | undefined): DiskFacts {
    let facts = this.disks.get(path);
    if (facts) return facts;
    const settings = path && this.world.state.lab.volumes[path.disk.volume.name];
    facts = { volume: '', lun: 0, capacityBytes: 0, salt: 0 };
    if (path && settings) {
      const { volume, host, id } = path.disk;
      const lun = lunId(this.world, volume, host.name);
      facts = {
        volume: volume.name,
        lun,
        capacityBytes: settings.gib * 2 ** 30,
        salt: hashBelow(id, 2 ** 30),
      };
    }
    this.disks.set(path, facts);
    return facts;
  }

  private step(record: wasm.TapRecord): IoStep {
    const disk = this.disk(this.ends.path(record.path));
    const phase = need(PHASES[record.kind]);
    return {
      phase,
      protocol: TRAFFIC[record.traffic] as Protocol,
      exchange: record.exchange,
      write: record.write,
      bytes: record.ioBytes,
      lba: lbaOf(record, disk),
      lun: disk.lun,
      volume: disk.volume,
      status: phase === 'response' ? need(STATUSES[record.status]) : 'good',
      offsetBytes: record.offsetBytes,
      dataBytes: record.dataBytes,
    };
  }
}
