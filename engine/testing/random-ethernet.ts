// Random converged and mixed fabrics, for the same properties as native ones.
import { CATALOG } from '../catalog/catalog.ts';
import { names, QUICK_TIMERS, randomFault } from './random-fabric.ts';

const PROTOCOLS = ['fcp', 'nvme-fc', 'iscsi', 'nfs', 'smb'];

export function randomConverged({ int, pick, chance }) {
  const lab = { devices: {}, links: [], ports: {}, zones: {}, volumes: {}, vms: {}, workloads: {}, lan: {} };
  const used = new Set();
  const freePort = (name, prefix) => {
    const ids = CATALOG[lab.devices[name].model].ports
      .filter((port) => port.startsWith(prefix))
      .map((port) => `${name}:${port}`);
    const id = ids.find((each) => !used.has(each));
    used.add(id);
    return id;
  };
  const cable = (a, aPrefix, b, bPrefix, settings) => {
    lab.links.push({ ends: [freePort(a, aPrefix), freePort(b, bPrefix)], ...settings });
    return lab.links.at(-1).ends[0];
  };
  const mtu = pick([1500, 9000]);
  const switches = names('s', int(1, 3));
  for (const [index, name] of switches.entries()) {
    const fcoe = pick([10, 50, 90]);
    lab.devices[name] = {
      model: pick(['ideal-converged-switch', 'cisco-nexus-5010']),
      mtu,
      qcn: chance(0.3),
      ets: { fcoe, other: 100 - fcoe },
    };
    for (const other of switches.slice(0, index)) {
      const settings = chance(0.5) ? { bundle: `${name}-${other}` } : {};
      for (let member = int(1, 2); member > 0; member--) cable(name, 'e', other, 'e', settings);
    }
  }
  lab.devices.mds = { model: 'cisco-mds-9132t' };
  cable('mds', 'fc', pick(switches), 'fc', { gbps: 8 });
  lab.devices.fi = { model: 'cisco-ucs-6454', mtu };
  lab.devices.fex = { model: 'cisco-ucs-2208' };
  cable('fi', 'e', pick(switches), 'e', { gbps: 10, vlans: [1] });
  cable('fi', 'fc', 'mds', 'fc', {});
  for (const _ of [1, 2]) cable('fex', 'u', 'fi', 'e', { bundle: 'chassis' });

  const attach = (name, choices) => {
    const [at, bundled] = [pick(choices), chance(0.4)];
    const one = (to) =>
      cable(name, 'p', to, to === 'fex' ? 'h' : 'e', { gbps: 10, ...(bundled && { bundle: name }) });
    return [one(at), ...(bundled || chance(0.4) ? [one(bundled ? at : pick(choices))] : [])];
  };
  lab.devices.a = { model: 'ideal-array', mtu };
  const targets = [
    ...attach('a', switches),
    ...(chance(0.6) ? [cable('a', 'p', 'mds', 'fc', { gbps: pick([8, 32]) })] : []),
  ];
  const hosts = names('h', int(2, 4));
  for (const protocol of PROTOCOLS) lab.volumes[protocol] = { array: 'a', protocol, gib: 10, hosts };
  lab.volumes.fcp.hosts = [...hosts, 'outsider'];
  for (const host of [...hosts, 'outsider']) {
    lab.devices[host] = { model: 'ideal-host', mtu, tcpDeadMs: 1000, ...QUICK_TIMERS };
    for (const port of attach(host, [...switches, 'fi', 'fex']))
      if (host !== 'outsider') lab.zones[port.replace(':', '_')] = [port, ...targets];
    const volume = host === 'outsider' ? 'fcp' : pick(host === 'h0' ? PROTOCOLS.slice(0, 2) : PROTOCOLS);
    if (volume !== 'smb' && chance(0.5)) lab.vms[`vm-${host}`] = { host, datastore: volume, diskGib: 0.04 };
    const where = lab.vms[`vm-${host}`] ? { vm: `vm-${host}` } : { host, volume };
    const shape = {
      blockBytes: pick([512, 4096, 70_001, 400_000]),
      readPercent: pick([0, 50, 100]),
      outstanding: int(1, 16),
    };
    lab.workloads[host] = { ...where, ...shape, rateIops: pick([50, 200]) };
  }
  lab.lan.noise = { from: 'h1:p0', to: 'h0:p0', mbPerSec: 1 };
  return lab;
}

export function randomConvergedFault(lab, random) {
  const { pick, chance } = random;
  if (chance(0.55)) return randomFault(lab, random);
  const link = pick(lab.links.filter(({ ends }) => !ends.some((end) => end.includes(':fc'))));
  const adapter = pick(lab.links.filter(({ ends }) => /^h\d/.test(ends[0]))).ends[0];
  const device = pick(Object.keys(lab.devices).filter((name) => lab.devices[name].mtu));
  const toggle = (action, where, key, value, back = null) => [
    { do: action, ...where, [key]: value },
    { do: action, ...where, [key]: back },
  ];
  return pick([
    toggle('set-port', { port: pick(link.ends) }, 'pfc', false),
    toggle('set-port', { port: pick(link.ends) }, 'dcbx', false),
    toggle('set-port', { port: adapter }, 'pauseStorm', true),
    toggle('set-port', { port: adapter }, 'vlan', 9),
    toggle('set-link', { port: link.ends[0] }, 'vlans', pick([[1], [1001]]), link.vlans ?? null),
    toggle('set-device', { device }, 'mtu', pick([576, 1500, 9000]), lab.devices[device].mtu),
    toggle('set-device', { device: 's0' }, 'strictPriority', pick(['fcoe', 'lan', 'iscsi'])),
  ]);
}
