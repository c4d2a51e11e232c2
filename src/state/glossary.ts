const term = (label: string, help: string): { label: string; help: string } => ({ label, help });

/** What each counter and setting means. `<Term id>` shows the label, and the help on hover. */
export const GLOSSARY = {
  iops: term('IOPS', 'I/Os completed each second.'),
  mbPerSec: term(
    'Throughput',
    'Data payload moved each second, without frame headers. A MB is 1,000,000 bytes.',
  ),
  latency: term(
    'Latency',
    'Mean time from an I/O being issued to its completion, with any wait in the host’s queue.',
  ),
  p99: term('p99 latency', '99 of every 100 I/Os finished within this time.'),
  outstanding: term(
    'In flight',
    'The mean number of I/Os issued but not finished. By Little’s law it is IOPS × latency.',
  ),
  failed: term('Failed I/Os', 'I/Os that ended in an error the application would see, since power-on.'),
  hostQueue: term(
    'Host queue',
    'Waiting in the host for a queue slot or a path. SCSI has one queue a LUN; NVMe has one a core.',
  ),
  hostCpu: term(
    'Host CPU',
    'Waiting for and running on a host core, to issue the command and to complete it.',
  ),
  fabricWait: term('Fabric wait', 'Frames waiting for a busy link or for a buffer credit.'),
  wire: term('Wire', 'Putting bits on the fibre, their flight along it, and forwarding by switches.'),
  arrayQueue: term('Array queue', 'Waiting inside the array for a core or a drive.'),
  arrayService: term('Array service', 'The array working on the I/O: CPU, cache and media.'),
  tx: term('Sent', 'Data payload that this port sends each second.'),
  rx: term('Received', 'Data payload that this port receives each second.'),
  frames: term(
    'Frames sent',
    'Frames of every kind that this port sends each second: commands, data and responses.',
  ),
  utilization: term('Utilization', 'The share of time that the port spends sending, with headers and gaps.'),
  zeroCredit: term(
    'Zero-credit time',
    'The share of time that a frame is ready but the neighbour has no free buffer for it. It is the sign of back-pressure.',
  ),
  queueUs: term(
    'Queueing',
    'How long a frame waits in the switch, on average, before it leaves by this port.',
  ),
  discards: term(
    'Discards',
    'Frames dropped at this port in the last 100 ms, such as those that outstayed the hold time.',
  ),
  discardRate: term(
    'Discards',
    'Frames that the port drops each second, such as those that outstay the hold time.',
  ),
  completion: term(
    'Completion time',
    'Mean time from a command to its response, as the fabric sees it: waits in the host don’t count.',
  ),
  flowWait: term(
    'Fabric wait',
    'The part of the completion time spent waiting in the fabric, for a credit or a turn.',
  ),
  flowOutstanding: term('Outstanding', 'The mean number of commands sent on this path and not yet answered.'),
  crcErrors: term('CRC errors', 'Corrupt frames received in the last 100 ms.'),
  credits: term('Buffer credits', 'Frames that a port may send before its neighbour frees a buffer.'),
  creditsNeeded: term(
    'Credits to fill it',
    'Credits that would keep this link full of the largest frames. It grows with speed and length.',
  ),
  linkSpeed: term('Speed', 'The nominal speed. Auto settles on the fastest that both ends can run.'),
  linkLength: term('Length', 'Light takes 5 ns a metre of fibre, and each credit must make the round trip.'),
  cpu: term('CPU', 'The share of all cores’ time spent on I/O.'),
  cacheHit: term('Cache hits', 'The share of reads served without touching the drives.'),
  wwpn: term('WWPN', 'The port’s permanent worldwide name. Zones and masking match on it.'),
  wwnn: term('WWNN', 'The worldwide name of the node that the port belongs to.'),
  fcid: term('FCID', 'The 24-bit address that the switch assigns at fabric login: domain, area, port.'),
  domain: term(
    'Domain ID',
    'The switch’s number in its fabric, and the first byte of each FCID that it assigns.',
  ),
  portType: term(
    'Type',
    'N is a device’s port, F the switch port that it joins, E a port between switches, NP an NPV uplink.',
  ),
  blockSize: term('Block size', 'The bytes in each I/O. In a mix, the shares are by count of I/Os.'),
  readPercent: term('Reads', 'The share of I/Os that read. The rest write.'),
  randomPercent: term(
    'Random',
    'The share of I/Os at random addresses. The rest are sequential, which an array prefetches.',
  ),
  outstandingLimit: term(
    'Outstanding',
    'I/Os that the workload keeps in flight: a new one starts as each finishes.',
  ),
  rateCap: term(
    'Rate cap',
    'The most I/Os that it issues each second, evenly spaced. Leave it empty for no cap.',
  ),
  masking: term(
    'Masking',
    'The array shows a volume only to these hosts. Zoning must let their ports talk as well.',
  ),
  paths: term(
    'Paths',
    'Each pair of a host port and an array port through which the host has found the volume.',
  ),
  copyRate: term(
    'Copy rate',
    'How fast the VM’s disk is being copied. It counts in ports’ figures, not in workloads’.',
  ),
  mirroredWrites: term(
    'Mirrored writes',
    'Guest writes sent to both datastores, so that one pass of copying is enough.',
  ),
  stun: term('Stun', 'Time that the VM was suspended, as the migration began and as it switched over.'),
};

export type TermId = keyof typeof GLOSSARY;
