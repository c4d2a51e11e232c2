import { CATALOG, commonSpeeds, type PortSpec, portSpec } from '../../catalog/catalog.ts';
import { FC_SPEEDS_GBPS, type Gbps } from '../../catalog/model.ts';
import { refuse } from '../../lab/problems.ts';
import type { Lab, Link } from '../../lab/schema.ts';
import { counted } from '../../runtime/phrases.ts';

const isFc = (gbps: number): boolean => FC_SPEEDS_GBPS.some((speed) => speed === gbps);

function speedsOf(lab: Lab, { ends }: Link): Gbps[] {
  const [a, b] = ends.map((end): PortSpec | undefined => {
    const [device = '', port = ''] = end.split(':');
    const model = lab.devices[device]?.model;
    return model && portSpec(CATALOG[model], port);
  });
  return a && b ? commonSpeeds(a, b) : [];
}

/** Undefined for a link of the other medium. */
function nearestSpeed(lab: Lab, link: Link, gbps: number): Gbps | undefined {
  const speeds = speedsOf(lab, link).filter((speed) => isFc(speed) === isFc(gbps));
  return speeds.findLast((speed) => speed <= gbps) ?? speeds[0];
}

/** The speeds that the hosts' links can run, in the medium of the first. */
export function usualSpeeds(lab: Lab): number[] {
  const isHost = (end: string): boolean => {
    const model = lab.devices[end.split(':')[0] ?? '']?.model;
    return model !== undefined && CATALOG[model].kind === 'host';
  };
  const speeds = lab.links.filter(({ ends }) => ends.some(isHost)).flatMap((link) => speedsOf(lab, link));
  return [...new Set(speeds)].filter((gbps) => isFc(gbps) === isFc(speeds[0] ?? 0)).sort((a, b) => a - b);
}

/** Sets every link of that speed's medium to it, or as near as its optics go. */
export function atLinkSpeed(lab: Lab, gbps: number): Lab {
  const speeds = lab.links.map((link) => nearestSpeed(lab, link, gbps));
  if (!speeds.some((speed) => speed === gbps)) refuse(`no link of this lab can run at ${gbps}G`);
  return { ...lab, links: lab.links.map((link, at) => (speeds[at] ? { ...link, gbps: speeds[at] } : link)) };
}

export function speedNote(lab: Lab, gbps: number): string | undefined {
  const unable = lab.links.filter((link) => (nearestSpeed(lab, link, gbps) ?? gbps) !== gbps).length;
  if (unable === 0) return undefined;
  return `${counted(unable, 'link')} cannot run at ${gbps}G, and took the nearest speed instead.`;
}
