import type { LabView } from '../../engine/runtime/view.ts';

/** The physical port of a path's end, which is an N_Port or an IP interface. */
export function portOfEnd({ nPorts, interfaces }: LabView, end: string): string {
  return (nPorts[end] ?? interfaces[end])?.port ?? end;
}

/** An IP interface on a port channel uses all of its ports. */
export function portsOfEnd(view: LabView, end: string): string[] {
  return view.interfaces[end]?.members ?? [portOfEnd(view, end)];
}

export function describeEnd({ interfaces }: LabView, end: string): string {
  const ip = interfaces[end];
  return ip ? `${end}: ${ip.address} in VLAN ${ip.vlan}` : end;
}
