import { isIpProtocol, type Protocol } from '../lab/fields.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Disk, Host, Path, StorageArray } from '../runtime/state.ts';
import { PS_PER_NS, PS_PER_US } from '../runtime/units.ts';
import type { World } from '../runtime/world.ts';

/** A command and its reply; and, for each segment of data, half an acknowledgement. */
const PACKETS_PER_IO = 2;
const PACKETS_PER_SEGMENT = 1.5;
const USUAL_SEGMENT_BYTES = 1460;

function costsPs(
  { values }: Host | StorageArray,
  protocol: Protocol,
  segmentBytes: number,
): [perIo: number, perKib: number] {
  const { scsiCpuUs: fcp, nvmeCpuUs, iscsiCpuUs: iscsi, nfsCpuUs: nfs, smbCpuUs: smb } = values;
  const ioPs = { fcp, 'nvme-fc': nvmeCpuUs, iscsi, nfs, smb }[protocol] * PS_PER_US;
  if (!isIpProtocol(protocol)) return [ioPs, values.cpuNsPerKib * PS_PER_NS];
  const tcpNsPerKib =
    values.copyCpuNsPerKib + (values.packetCpuNs * PACKETS_PER_SEGMENT * 1024) / segmentBytes;
  return [
    ioPs + PACKETS_PER_IO * values.packetCpuNs * PS_PER_NS,
    (values.cpuNsPerKib + tcpNsPerKib) * PS_PER_NS,
  ];
}

/** What an I/O to the disk costs each end. Over TCP that depends on the segment size of the path in use. */
export function syncCpuCosts({ core }: World, disk: Disk, path: Path | undefined): void {
  const segmentBytes = path ? core.at(wasm.Flow, path.session.toTarget).payloadBytes : USUAL_SEGMENT_BYTES;
  const [hostIoPs, hostPerKibPs] = costsPs(disk.host, disk.volume.protocol, segmentBytes);
  const [arrayIoPs, arrayPerKibPs] = costsPs(disk.volume.array, disk.volume.protocol, segmentBytes);
  const { values } = disk.volume.array;
  const nvme = disk.volume.protocol === 'nvme-fc';
  core.set(wasm.Disk, disk.ref, {
    hostIoPs,
    hostPerKibPs,
    arrayIoPs,
    arrayPerKibPs,
    arrayMissPs: (nvme ? values.nvmeMissCpuUs : values.scsiMissCpuUs) * PS_PER_US,
    arrayWritePs: (nvme ? values.nvmeWriteCpuUs : values.scsiWriteCpuUs) * PS_PER_US,
    arrayResumePs: nvme ? 0 : values.scsiResumeUs * PS_PER_US,
  });
}
