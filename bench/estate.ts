// A generated data centre of any size. Each of its two fabrics is a backbone, cores under it, and an edge switch for
// each rack. Every host reaches an array on its own core, so its I/O crosses the same three links at any size.

export interface EstateOptions {
  /** Each host's I/Os a second; or `closed-loop`, as fast as its `outstanding` allow; or `none`, for no workloads. */
  traffic?: number | 'closed-loop' | 'none';
  blockBytes?: number;
  outstanding?: number;
}

const FABRICS = ['a', 'b'] as const;
type Side = (typeof FABRICS)[number];

const SWITCH = 'ibm-san64b-7';
const HOSTS_PER_ARRAY = 20;
const HOSTS_PER_RACK = 40;
const RACKS_PER_CORE = 6;
const EDGE_TRUNK_LINKS = 4;
const CORE_TRUNK_LINKS = 2;
/** A link in each fabric, with two ends each. */
const PORTS_PER_PAIR = 4;

/** The lines of each section. */
class Draft {
  readonly devices: string[] = [];
  readonly links: string[] = [];
  readonly zones: string[] = [];
  readonly volumes: string[] = [];
  readonly workloads: string[] = [];
  private readonly usedPorts = new Map<string, number>();

  get ports(): number {
    return this.links.length * 2;
  }

  addSwitches(name: string): void {
    const domain = this.usedPorts.size / FABRICS.length + 1;
    for (const side of FABRICS) {
      this.devices.push(`${name}-${side}: { model: ${SWITCH}, domain: ${domain} }`);
      this.usedPorts.set(`${name}-${side}`, 0);
    }
  }

  private freePort(name: string, side: Side): string {
    const used = this.usedPorts.get(`${name}-${side}`) ?? 0;
    this.usedPorts.set(`${name}-${side}`, used + 1);
    return `${name}-${side}:${used}`;
  }

  cable(port: (side: Side) => string, to: string): void {
    for (const side of FABRICS) this.links.push(`- { ends: [${port(side)}, ${this.freePort(to, side)}] }`);
  }

  trunk(from: string, to: string, links: number): void {
    for (const side of FABRICS) {
      for (let link = 0; link < links; link++) {
        const ends = `${this.freePort(from, side)}, ${this.freePort(to, side)}`;
        this.links.push(`- { ends: [${ends}], meters: 50, bundle: ${from}-${side} }`);
      }
    }
  }

  text(name: string): string {
    const { devices, links, zones, volumes, workloads } = this;
    const sections = Object.entries({ devices, links, zones, volumes, workloads }).flatMap(([key, lines]) =>
      lines.length > 0 ? [`${key}:`, ...lines.map((line) => `  ${line}`)] : [],
    );
    return ['fabriclab: 1', `name: ${name}`, ...sections, ''].join('\n');
  }
}

const arrayPort = (array: string, node: number, side: Side): string =>
  `${array}:n${node}p${FABRICS.indexOf(side) + 1}`;

/** What must be built before the host with this index can be, in pairs of links. */
function needsOf(index: number): {
  backbone: boolean;
  core: boolean;
  rack: boolean;
  array: boolean;
  pairs: number;
} {
  const hostsPerCore = HOSTS_PER_RACK * RACKS_PER_CORE;
  const backbone = index === hostsPerCore;
  const core = index % hostsPerCore === 0;
  const rack = index % HOSTS_PER_RACK === 0;
  const array = index % HOSTS_PER_ARRAY === 0;
  const coreTrunks = Number(backbone) + Number(core && index > 0);
  const pairs = 1 + (array ? 2 : 0) + (rack ? EDGE_TRUNK_LINKS : 0) + coreTrunks * CORE_TRUNK_LINKS;
  return { backbone, core, rack, array, pairs };
}

function addHost(draft: Draft, index: number, options: EstateOptions): void {
  const { traffic = 100, blockBytes = 4096, outstanding = 4 } = options;
  const group = (size: number): number => Math.floor(index / size) + 1;
  const [host, array, edge] = [
    `host${index + 1}`,
    `array${group(HOSTS_PER_ARRAY)}`,
    `edge${group(HOSTS_PER_RACK)}`,
  ];
  const core = `core${group(HOSTS_PER_RACK * RACKS_PER_CORE)}`;
  const needs = needsOf(index);
  if (needs.backbone) {
    draft.addSwitches('backbone');
    draft.trunk('core1', 'backbone', CORE_TRUNK_LINKS);
  }
  if (needs.core) draft.addSwitches(core);
  if (needs.core && index > 0) draft.trunk(core, 'backbone', CORE_TRUNK_LINKS);
  if (needs.rack) {
    draft.addSwitches(edge);
    draft.trunk(edge, core, EDGE_TRUNK_LINKS);
  }
  if (needs.array) {
    draft.devices.push(`${array}: { model: ibm-flashsystem-9200 }`);
    for (const node of [1, 2]) draft.cable((side) => arrayPort(array, node, side), core);
  }
  const hostPort = (side: Side): string => `${host}:p${FABRICS.indexOf(side)}`;
  draft.devices.push(`${host}: { model: linux-host }`);
  draft.cable(hostPort, edge);
  for (const side of FABRICS) {
    const members = [hostPort(side), arrayPort(array, 1, side), arrayPort(array, 2, side)];
    draft.zones.push(`${host}_${side}: [${members.join(', ')}]`);
  }
  draft.volumes.push(`${host}-data: { array: ${array}, protocol: fcp, gib: 500, hosts: [${host}] }`);
  if (traffic === 'none') return;
  const rate = traffic === 'closed-loop' ? '' : `, rateIops: ${traffic}`;
  const shape = `blockBytes: ${blockBytes}, outstanding: ${outstanding}${rate}`;
  draft.workloads.push(`${host}-reads: { host: ${host}, volume: ${host}-data, ${shape} }`);
}

/** The text of a zoned lab with as many hosts as fit in `ports` cabled ports, counting both ends of each link. */
export function estate(ports: number, options: EstateOptions = {}): string {
  const draft = new Draft();
  for (let index = 0; draft.ports + needsOf(index).pairs * PORTS_PER_PAIR <= ports; index++)
    addHost(draft, index, options);
  return draft.text(`An estate of ${draft.ports} ports`);
}
