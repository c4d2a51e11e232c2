// What a dragged cable would do. An end is a port, or a device for its first free port that suits.
import { commonSpeeds, type PortSpec } from '../../../engine/catalog/catalog.ts';
import { cable, freePorts, specOf } from '../../../engine/editor/cable.ts';
import { checkedEdit, deviceOf, type Edit, modelOf } from '../../../engine/editor/edit.ts';
import { editBetween, editedLab } from '../../../engine/lab/edit.ts';
import type { Lab } from '../../../engine/lab/schema.ts';

const isSwitch = (lab: Lab, end: string): boolean => modelOf(lab, deviceOf(end)).kind === 'switch';

const peerOf = (lab: Lab, port: string): string | undefined =>
  lab.links.find(({ ends }) => ends.includes(port))?.ends.find((end) => end !== port);

/** The end that stays when a cabled port is dragged: a host's cable that is taken to a switch leaves its old switch. */
export function fixedEnd(lab: Lab, from: string, to: string): string {
  const peer = peerOf(lab, from);
  return peer && isSwitch(lab, from) === isSwitch(lab, to) ? peer : from;
}

/** A new cable, or from a cabled port that cable moved. Throws the reason if there can be none. */
export function planCable(lab: Lab, from: string, to: string): Edit {
  const old = lab.links.find(({ ends }) => ends.includes(from));
  if (!old) return cable(lab, from, to);
  const unplugged = { ...lab, links: lab.links.filter((link) => link !== old) };
  const edit = cable(unplugged, fixedEnd(lab, from, to), to);
  const next = editedLab(unplugged, edit);
  const links = next.links.map((link, index) =>
    index === unplugged.links.length && old.meters !== undefined ? { ...link, meters: old.meters } : link,
  );
  return checkedEdit(lab, `Recable ${links.at(-1)?.ends.join(' to ')}`, editBetween(lab, { ...next, links }));
}

function offers(lab: Lab, end: string): PortSpec[] {
  const specs = (end.includes(':') ? [end] : freePorts(lab, end)).map((port) => specOf(lab, port));
  return [...new Map(specs.map((spec) => [JSON.stringify(spec), spec])).values()];
}

/** Those of `ends` that a cable could reach. Quicker than planning each, which checks the whole lab. */
export function suitableEnds(lab: Lab, from: string, ends: string[]): string[] {
  const ours = new Map([from, peerOf(lab, from) ?? from].map((end) => [end, offers(lab, end)]));
  return ends.filter((to) => {
    const fixed = fixedEnd(lab, from, to);
    if (deviceOf(fixed) === deviceOf(to) || !(isSwitch(lab, fixed) || isSwitch(lab, to)) || peerOf(lab, to))
      return false;
    return offers(lab, to).some((theirs) =>
      ours.get(fixed)?.some((spec) => commonSpeeds(spec, theirs).length > 0),
    );
  });
}
