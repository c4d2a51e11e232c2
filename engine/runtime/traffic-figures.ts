import { type Figures, type FlowFigures, type PortFigures, TRAFFIC, type Traffic } from './figures.ts';
import * as wasm from './generated/bindings.ts';
import type { Since } from './meters.ts';
import type { LanStream, Path, Port } from './state.ts';
import { ratio } from './tally.ts';
import { PS_PER_SEC, PS_PER_US } from './units.ts';
import type { World } from './world.ts';

function byTraffic([fcp = 0, nvme = 0, iscsi = 0, nfs = 0, smb = 0, lan = 0]: number[]): Record<
  Traffic,
  number
> {
  return { fcp, 'nvme-fc': nvme, iscsi, nfs, smb, lan };
}

export function portFigures({ core }: World, port: Port, since: Since, spanPs: number): PortFigures {
  const fields = core.at(wasm.Port, port.ref);
  const risen = since(port.ref, {
    rxBytes: fields.rxDataBytes,
    frames: fields.txFrames,
    busyPs: core.call.busyPs(port.ref),
    stalledPs: core.call.stalledPs(port.ref),
    queueWaitPs: fields.queueWaitPs,
    discards: fields.discards,
    timeoutDiscards: fields.timeoutDiscards,
    crcErrors: fields.crcErrors,
    pauseFrames: fields.pausesSent,
    pauseFramesReceived: fields.pausesReceived,
    bufferDrops: fields.bufferDrops,
    fcoeDrops: fields.noDropDrops,
    oversizeDrops: fields.oversizeDrops,
    retransmissions: fields.retransmissions,
    congestionNotices: fields.congestionNotices,
  });
  const { rxBytes, frames, busyPs, stalledPs, queueWaitPs, ...counts } = risen;
  const bytes = since(
    port.ref + 1,
    byTraffic([
      fields.txFcpBytes,
      fields.txNvmeBytes,
      fields.txIscsiBytes,
      fields.txNfsBytes,
      fields.txSmbBytes,
      fields.txLanBytes,
    ]),
  );
  const sendingPs = since(
    port.ref + 2,
    byTraffic([
      fields.txFcpPs,
      fields.txNvmePs,
      fields.txIscsiPs,
      fields.txNfsPs,
      fields.txSmbPs,
      fields.txLanPs,
    ]),
  );
  const stalledPercent = 100 * ratio(stalledPs, spanPs);
  const mbPerSec = (bytes: number): number => ratio(bytes, spanPs / PS_PER_US);
  return {
    state: port.state,
    txMbPerSec: mbPerSec(TRAFFIC.reduce((sum, kind) => sum + bytes[kind], 0)),
    rxMbPerSec: mbPerSec(rxBytes),
    txMbPerSecByProtocol: byTraffic(TRAFFIC.map((kind) => mbPerSec(bytes[kind]))),
    txFramesPerSec: ratio(frames, spanPs / PS_PER_SEC),
    utilizationPercent: 100 * ratio(busyPs, spanPs),
    utilizationPercentByProtocol: byTraffic(TRAFFIC.map((kind) => 100 * ratio(sendingPs[kind], spanPs))),
    zeroCreditPercent: fields.ethernet ? 0 : stalledPercent,
    pausedPercent: fields.ethernet ? stalledPercent : 0,
    queueUs: ratio(queueWaitPs, frames) / PS_PER_US,
    ...counts,
  };
}

export function flowFigures({ core }: World, path: Path, since: Since, spanPs: number): FlowFigures {
  const fields = core.at(wasm.Path, path.ref);
  const risen = since(path.ref, {
    completed: fields.completed,
    bytes: fields.readBytes + fields.writeBytes,
    completionPs: fields.completionPs,
    fabricWaitPs: fields.fabricWaitPs,
    outstandingPs: core.call.levelIntegralPs(fields.outstanding),
  });
  return {
    iops: ratio(risen.completed, spanPs / PS_PER_SEC),
    mbPerSec: ratio(risen.bytes, spanPs / PS_PER_US),
    completionUs: ratio(risen.completionPs, risen.completed) / PS_PER_US,
    fabricWaitUs: ratio(risen.fabricWaitPs, risen.completed) / PS_PER_US,
    outstanding: ratio(risen.outstandingPs, spanPs),
  };
}

export function lanFigures(
  { core }: World,
  { source }: LanStream,
  since: Since,
  spanPs: number,
): Figures['lan'][string] {
  const stream = core.at(wasm.Stream, core.at(wasm.LanSource, source).stream);
  const { bytes, retransmissions } = since(source, {
    bytes: stream.deliveredDataBytes,
    retransmissions: stream.retransmissions,
  });
  return { mbPerSec: ratio(bytes, spanPs / PS_PER_US), retransmissions };
}
