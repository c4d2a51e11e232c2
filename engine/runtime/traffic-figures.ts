import type { Figures, FlowFigures, PortFigures, Traffic } from './figures.ts';
import * as wasm from './generated/bindings.ts';
import type { Since } from './meters.ts';
import type { LanStream, Path, Port } from './state.ts';
import { ratio } from './tally.ts';
import { PS_PER_SEC, PS_PER_US } from './units.ts';
import type { World } from './world.ts';

/** Idle ports share this. */
const NO_TRAFFIC: Record<Traffic, number> = { fcp: 0, 'nvme-fc': 0, iscsi: 0, nfs: 0, smb: 0, lan: 0 };

type ByTraffic = readonly [fcp: number, nvme: number, iscsi: number, nfs: number, smb: number, lan: number];

function byTraffic(amounts: ByTraffic, scaled: (amount: number) => number): Record<Traffic, number> {
  if (amounts.every((amount) => amount === 0)) return NO_TRAFFIC;
  return {
    fcp: scaled(amounts[0]),
    'nvme-fc': scaled(amounts[1]),
    iscsi: scaled(amounts[2]),
    nfs: scaled(amounts[3]),
    smb: scaled(amounts[4]),
    lan: scaled(amounts[5]),
  };
}

/** A port has several sets of counters, which go by its address and the next few. */
export function portFigures(
  { core }: World,
  { ref, state }: Port,
  since: Since,
  spanPs: number,
): PortFigures {
  const port = core.at(wasm.Port, ref);
  const [rxBytes, frames, busyPs, stalledPs, queueWaitPs, discards, timeoutDiscards, crcErrors] = since(ref, [
    port.rxDataBytes,
    port.txFrames,
    core.call.busyPs(ref),
    core.call.stalledPs(ref),
    port.queueWaitPs,
    port.discards,
    port.timeoutDiscards,
    port.crcErrors,
  ]);
  const bytes = since(ref + 1, [
    port.txFcpBytes,
    port.txNvmeBytes,
    port.txIscsiBytes,
    port.txNfsBytes,
    port.txSmbBytes,
    port.txLanBytes,
  ]);
  const sendingPs = since(ref + 2, [
    port.txFcpPs,
    port.txNvmePs,
    port.txIscsiPs,
    port.txNfsPs,
    port.txSmbPs,
    port.txLanPs,
  ]);
  const { ethernet } = port;
  const [
    pauseFrames,
    pauseFramesReceived,
    bufferDrops,
    fcoeDrops,
    oversizeDrops,
    retransmissions,
    congestionNotices,
  ] = ethernet
    ? since(ref + 3, [
        port.pausesSent,
        port.pausesReceived,
        port.bufferDrops,
        port.noDropDrops,
        port.oversizeDrops,
        port.retransmissions,
        port.congestionNotices,
      ])
    : ([0, 0, 0, 0, 0, 0, 0] as const);
  const mbPerSec = (bytes: number): number => ratio(bytes, spanPs / PS_PER_US);
  const percent = (ps: number): number => 100 * ratio(ps, spanPs);
  return {
    state,
    txMbPerSec: mbPerSec(bytes.reduce((sum, each) => sum + each, 0)),
    rxMbPerSec: mbPerSec(rxBytes),
    txMbPerSecByProtocol: byTraffic(bytes, mbPerSec),
    txFramesPerSec: ratio(frames, spanPs / PS_PER_SEC),
    utilizationPercent: percent(busyPs),
    utilizationPercentByProtocol: byTraffic(sendingPs, percent),
    zeroCreditPercent: ethernet ? 0 : percent(stalledPs),
    pausedPercent: ethernet ? percent(stalledPs) : 0,
    queueUs: ratio(queueWaitPs, frames) / PS_PER_US,
    discards,
    timeoutDiscards,
    crcErrors,
    pauseFrames,
    pauseFramesReceived,
    bufferDrops,
    fcoeDrops,
    oversizeDrops,
    retransmissions,
    congestionNotices,
  };
}

export function flowFigures({ core }: World, path: Path, since: Since, spanPs: number): FlowFigures {
  const fields = core.at(wasm.Path, path.ref);
  const [completed, bytes, completionPs, fabricWaitPs, outstandingPs] = since(path.ref, [
    fields.completed,
    fields.readBytes + fields.writeBytes,
    fields.completionPs,
    fields.fabricWaitPs,
    core.call.levelIntegralPs(fields.outstanding),
  ]);
  return {
    iops: ratio(completed, spanPs / PS_PER_SEC),
    mbPerSec: ratio(bytes, spanPs / PS_PER_US),
    completionUs: ratio(completionPs, completed) / PS_PER_US,
    fabricWaitUs: ratio(fabricWaitPs, completed) / PS_PER_US,
    outstanding: ratio(outstandingPs, spanPs),
  };
}

export function lanFigures(
  { core }: World,
  { source }: LanStream,
  since: Since,
  spanPs: number,
): Figures['lan'][string] {
  const stream = core.at(wasm.Stream, core.at(wasm.LanSource, source).stream);
  const [bytes, retransmissions] = since(source, [stream.deliveredDataBytes, stream.retransmissions]);
  return { mbPerSec: ratio(bytes, spanPs / PS_PER_US), retransmissions };
}
