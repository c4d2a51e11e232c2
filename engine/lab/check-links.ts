import { linkMedium } from '../catalog/catalog.ts';
import { checkEthernetLink, checkPortChannel } from './check-ethernet.ts';
import type { Draft } from './check-shape.ts';

import type { Path } from './findings.ts';

import type { References } from './references.ts';
import type { Link } from './schema.ts';
import { listed, shown } from './wording.ts';

type LinkDraft = Draft<Link>;

function devicesOf(link: LinkDraft): string[] {
  return (link.ends ?? []).flatMap((end) => end?.split(':', 1) ?? []).sort();
}

/** `bundleMate` is another link with the same bundle name, if there is one. */
export function checkLinkSettings(
  refs: References,
  link: LinkDraft,
  bundleMate: LinkDraft | undefined,
  path: Path,
): void {
  const devices = devicesOf(link);
  const endDevice = devices.find((name) => (refs.modelOf(name)?.kind ?? 'switch') !== 'switch');
  const ethernet = checkEthernetLink(refs, link, path);
  if (ethernet && link.bundle !== undefined) {
    checkPortChannel(refs, link, bundleMate, path);
    return;
  }
  const otherVsan = link.vsans?.find((vsan) => vsan !== undefined && vsan !== 1);
  if (endDevice !== undefined) {
    const cause = `is for links between two switches, and ${shown(endDevice)} is not one`;
    if (link.bundle !== undefined) refs.findings.add([...path, 'bundle'], `bundle ${cause}; remove it`);
    if (otherVsan !== undefined)
      refs.findings.add([...path, 'vsans'], `vsans ${cause}; set vsan on the switch port, under ports`);
    return;
  }
  devices.every((name) => refs.vsan(otherVsan, name, [...path, 'vsans']));
  const theirs = bundleMate ? devicesOf(bundleMate) : devices;
  const allKnown =
    [...devices, ...theirs].filter((name) => refs.modelOf(name)?.kind === 'switch').length === 4;
  if (link.bundle !== undefined && allKnown && theirs.join(':') !== devices.join(':')) {
    const cause = `bundle ${shown(link.bundle)} joins ${listed(theirs, 'and')}, but this link joins ${listed(devices, 'and')}`;
    refs.findings.add([...path, 'bundle'], `${cause}; give it another bundle name`);
  }
}

function checkEnds(refs: References, link: LinkDraft, peers: Map<string, string>, path: Path): void {
  const [a, b] = [0, 1].map((side) => refs.port(link.ends?.[side], [...path, side]));
  if (a && a.id === b?.id) {
    refs.findings.add(path, `${shown(a.id)} is cabled to itself; change one end`);
    return;
  }
  if (a && b && a.model.kind !== 'switch' && b.model.kind !== 'switch') {
    const cause = `neither ${shown(a.id)} nor ${shown(b.id)} is on a switch, and direct attach is not simulated`;
    refs.findings.add(path, `${cause}; cable each to a switch`);
  }
  if (a && b && !linkMedium(a.spec, b.spec)) {
    const [fc, ethernet] = a.spec.speedsGbps.fc.length > 0 ? [a, b] : [b, a];
    refs.findings.add(
      path,
      `${shown(fc.id)} is a Fibre Channel port and ${shown(ethernet.id)} an Ethernet one; cable like to like`,
    );
  }
  for (const [side, port] of [a, b].entries()) {
    if (!port) continue;
    const peer = peers.get(port.id);
    if (peer === undefined) peers.set(port.id, link.ends?.[1 - side] ?? 'another port');
    else
      refs.findings.add(
        [...path, side],
        `${shown(port.id)} is already cabled to ${shown(peer)}; use a free port`,
      );
  }
}

export function checkLinks(refs: References): void {
  const links = refs.lab.links ?? [];
  const peers = new Map<string, string>();
  const bundles = new Map<string | undefined, LinkDraft>();
  for (const [index, link] of links.entries()) {
    if (!link) continue;
    checkEnds(refs, link, peers, ['links', index, 'ends']);
    checkLinkSettings(refs, link, bundles.get(link.bundle), ['links', index]);
    if (link.bundle !== undefined && !bundles.has(link.bundle)) bundles.set(link.bundle, link);
  }
}
