/** What a device's parameter means and the values that a lab may give it. */
export interface ParameterSpec {
  label: string;
  unit: string;
  min: number;
  max: number;
  whole: boolean;
  help: string;
}

const count = (label: string, unit: string, min: number, max: number, help: string): ParameterSpec => ({
  label,
  unit,
  min,
  max,
  whole: true,
  help,
});
const amount = (label: string, unit: string, min: number, max: number, help: string): ParameterSpec => ({
  ...count(label, unit, min, max, help),
  whole: false,
});

const DAY_MS = 86_400_000;

const PORT_PARAMETERS = {
  credits: count(
    'Buffer credits',
    'credits',
    1,
    16_384,
    'Frames that a port lets its neighbour send unacknowledged.',
  ),
};

const END_DEVICE_PARAMETERS = {
  ...PORT_PARAMETERS,
  payloadBytes: count(
    'Frame payload',
    'bytes',
    256,
    2112,
    'The largest data field; a login agrees on the smaller end’s.',
  ),
  cores: count('CPU cores', 'cores', 1, 1024, 'Cores that serve I/O; on an array, those of each node.'),
  scsiCpuUs: amount('CPU per SCSI command', 'µs', 0, 1e6, 'Core time that one FCP command costs.'),
  nvmeCpuUs: amount('CPU per NVMe command', 'µs', 0, 1e6, 'Core time that one NVMe command costs.'),
  cpuNsPerKib: amount('CPU per KiB', 'ns', 0, 1e6, 'Core time for each KiB moved, on top of the command’s.'),
  variationPercent: amount(
    'Service variation',
    '%',
    0,
    100,
    'The share of each service time that is exponentially distributed; the rest is fixed.',
  ),
};

const IP_PARAMETERS = {
  iscsiCpuUs: amount(
    'CPU per iSCSI command',
    'µs',
    0,
    1e6,
    'Core time that one iSCSI command costs, apart from its packets.',
  ),
  nfsCpuUs: amount(
    'CPU per NFS call',
    'µs',
    0,
    1e6,
    'Core time that one NFS read or write costs, apart from its packets.',
  ),
  smbCpuUs: amount(
    'CPU per SMB request',
    'µs',
    0,
    1e6,
    'Core time that one SMB read or write costs, apart from its packets.',
  ),
  packetCpuNs: amount(
    'CPU per packet',
    'ns',
    0,
    1e6,
    'Core time for each TCP segment or acknowledgement. FCoE is offloaded, and pays none.',
  ),
  copyCpuNsPerKib: amount(
    'TCP copy per KiB',
    'ns',
    0,
    1e6,
    'Core time to copy each KiB to or from a socket.',
  ),
  tcpWindowKib: count(
    'TCP window',
    'KiB',
    16,
    65_536,
    'The most unacknowledged data that it lets a sender have.',
  ),
};

const IP_HOST_PARAMETERS = {
  ...IP_PARAMETERS,
  ipQueueDepth: count(
    'IP queue depth',
    'commands',
    0,
    65_536,
    'I/Os in flight to one iSCSI LUN, export or share; 0 is no limit.',
  ),
  tcpDeadMs: amount(
    'Connection timeout',
    'ms',
    100,
    DAY_MS,
    'How long a TCP connection may be silent before it is dropped.',
  ),
};

const BUFFER_PARAMETERS = {
  bufferKib: count(
    'Lossy buffer',
    'KiB',
    10,
    1e6,
    'What an ingress port holds for each lossy class before it drops.',
  ),
  pauseKib: count(
    'Pause threshold',
    'KiB',
    3,
    1e6,
    'FCoE frames held at an ingress port before it pauses the sender.',
  ),
  resumeKib: count('Resume threshold', 'KiB', 0, 1e6, 'The level at which it lets the sender go on.'),
  headroomKib: count(
    'PFC headroom',
    'KiB',
    0,
    1e6,
    'Room above the pause threshold, for what is already on its way.',
  ),
};

export const ETHERNET_PARAMETERS = { ...IP_HOST_PARAMETERS, ...BUFFER_PARAMETERS };
export type EthernetParameter = keyof typeof ETHERNET_PARAMETERS;

const HOST_PARAMETERS = {
  ...END_DEVICE_PARAMETERS,
  scsiQueueDepth: count(
    'SCSI queue depth',
    'commands',
    0,
    65_536,
    'Commands in flight to one LUN; 0 is no limit.',
  ),
  nvmeQueueDepth: count(
    'NVMe queue depth',
    'commands',
    0,
    65_536,
    'Commands in flight from each core’s queue to one namespace; 0 is no limit.',
  ),
  adapterMbPerSec: amount(
    'Adapter read ceiling',
    'MB/s',
    0,
    1e6,
    'The most FC or FCoE read data that one port’s engine can move; 0 is its line rate.',
  ),
  pathIoCount: count(
    'I/Os per path',
    'I/Os',
    1,
    1e6,
    'I/Os that round-robin sends down a SCSI path before it moves on. NVMe moves on after each.',
  ),
  commandTimeoutMs: amount(
    'Command timeout',
    'ms',
    1,
    DAY_MS,
    'How long a command may go unanswered before it is aborted and retried.',
  ),
  retries: count('Retries', 'retries', 0, 1000, 'Timeouts and transport errors that an I/O survives.'),
  scsiFailoverMs: amount(
    'SCSI failover delay',
    'ms',
    0,
    DAY_MS,
    'How long commands on a dead SCSI path wait before they move to another.',
  ),
  nvmeFailoverMs: amount(
    'NVMe failover delay',
    'ms',
    0,
    DAY_MS,
    'How long commands on a dead NVMe path wait before they move to another.',
  ),
  noPathTimeoutMs: amount(
    'All-paths-down timeout',
    'ms',
    1,
    DAY_MS,
    'How long I/O waits with no path before it fails. A VM’s I/O waits for ever.',
  ),
  stunMs: amount(
    'Migration stun',
    'ms',
    0,
    60_000,
    'How long a VM is suspended as a migration starts, and again as it switches over.',
  ),
  ...IP_HOST_PARAMETERS,
};

const ARRAY_PARAMETERS = {
  ...END_DEVICE_PARAMETERS,
  serviceUs: amount('Cache service time', 'µs', 0, 1e8, 'Time to serve an I/O from cache, apart from CPU.'),
  scsiMissCpuUs: amount(
    'CPU per miss, SCSI',
    'µs',
    0,
    1e6,
    'Further core time for a read that the cache lacks. IP protocols pay it too.',
  ),
  nvmeMissCpuUs: amount('CPU per miss, NVMe', 'µs', 0, 1e6, 'The same for an NVMe read.'),
  scsiWriteCpuUs: amount(
    'CPU per write, SCSI',
    'µs',
    0,
    1e6,
    'Further core time to ask for a write’s data and log it. IP protocols pay it too.',
  ),
  nvmeWriteCpuUs: amount('CPU per write, NVMe', 'µs', 0, 1e6, 'The same for an NVMe write.'),
  scsiResumeUs: amount(
    'Resume after a miss, SCSI',
    'µs',
    0,
    1e6,
    'The wait before a read that missed is taken up again. IP protocols have it too; an NVMe target polls, and has none.',
  ),
  coresPerVolume: count(
    'Cores per volume',
    'cores',
    0,
    1024,
    'Cores that can work on one volume at once; 0 is all of them.',
  ),
  mirrorUs: amount(
    'Write mirroring',
    'µs',
    0,
    1e6,
    'Time to copy a write to the partner’s cache before it is acknowledged.',
  ),
  cacheGib: amount(
    'Read cache',
    'GiB',
    0,
    1e6,
    'Random reads hit in the ratio of this to the array’s volumes. Sequential reads are prefetched.',
  ),
  writeCacheMib: amount(
    'Write cache',
    'MiB',
    0,
    1e9,
    'Writes are acknowledged at once until this much waits for the drives.',
  ),
  drives: count(
    'Drive channels',
    'channels',
    0,
    65_536,
    'Media operations that can run at once; 0 means that nothing touches media.',
  ),
  driveAccessUs: amount('Drive access', 'µs', 0, 1e6, 'Time for a channel to reach random data.'),
  driveMbPerSec: amount('Drive transfer', 'MB/s', 1, 1e6, 'The transfer rate of one channel.'),
  portCommands: count(
    'Port command limit',
    'commands',
    0,
    1e6,
    'SCSI commands that a port holds before it answers queue-full; 0 is no limit.',
  ),
  burstKib: count(
    'Write burst',
    'KiB',
    0,
    16_384,
    'The most data that one XFER_RDY asks for; 0 is all of it.',
  ),
  partnerUs: amount(
    'Partner hop',
    'µs',
    0,
    1e6,
    'Extra time for an I/O that arrives at the node that does not own its volume.',
  ),
  partnerCpuUs: amount(
    'Partner CPU',
    'µs',
    0,
    1e6,
    'Core time that the receiving node spends to pass such an I/O on.',
  ),
  takeoverMs: amount(
    'Takeover pause',
    'ms',
    0,
    DAY_MS,
    'How long volumes are unavailable while they change node.',
  ),
  ...IP_PARAMETERS,
};

const SWITCH_PARAMETERS = {
  ...PORT_PARAMETERS,
  latencyNs: amount(
    'Forwarding latency',
    'ns',
    0,
    1e9,
    'Port-to-port delay: from the first bit on a cut-through switch, else from the last.',
  ),
  islCredits: count('ISL credits', 'credits', 1, 16_384, 'Data credits that a port offers another switch.'),
  holdMs: amount('Hold time', 'ms', 1, DAY_MS, 'A frame that waits this long for an ISL is discarded.'),
  edgeHoldMs: amount(
    'Edge hold time',
    'ms',
    1,
    DAY_MS,
    'A frame that waits this long for a device’s port is discarded.',
  ),
  creditResetMs: amount(
    'Credit-loss reset',
    'ms',
    100,
    DAY_MS,
    'A link that has had no credit for this long is reset.',
  ),
  ...BUFFER_PARAMETERS,
};

export const PARAMETERS = { host: HOST_PARAMETERS, array: ARRAY_PARAMETERS, switch: SWITCH_PARAMETERS };
export const ALL_PARAMETERS = { ...HOST_PARAMETERS, ...ARRAY_PARAMETERS, ...SWITCH_PARAMETERS };

export type HostParameter = keyof typeof HOST_PARAMETERS;
export type ArrayParameter = keyof typeof ARRAY_PARAMETERS;
export type SwitchParameter = keyof typeof SWITCH_PARAMETERS;
export type ParameterName = keyof typeof ALL_PARAMETERS;
