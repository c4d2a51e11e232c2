// What ONTAP calls the parts of an array.
import type { Device, NPort, StorageArray } from '../../runtime/state.ts';
import { plainName } from '../arrays/host-groups.ts';
import type { Shell } from '../dialect.ts';
import { failed } from './command.ts';

export const OS_TYPES = ['aix', 'hyper_v', 'linux', 'solaris', 'vmware', 'windows', 'xen'] as const;

export function nodesOf({ model }: StorageArray): number[] {
  return model.nodes === 2 ? [1, 2] : [1];
}

export function nodeName(array: Device, node: number): string {
  return `${plainName(array.name)}-0${node}`;
}

export function nodeNamed(shell: Shell, array: StorageArray, name: string): number {
  const node = name === 'local' ? 1 : nodesOf(array).find((each) => nodeName(array, each) === name);
  const known = nodesOf(array).map((each) => nodeName(array, each));
  return node ?? failed(shell, `Node "${name}" does not exist. The nodes are ${known.join(' and ')}.`);
}

export function aggregateName(node: number): string {
  return `aggr${node}`;
}

/** The lab's n2-3a is port 3a of node 2. */
export function splitPort(name: string): { node: number; slot: string } {
  const [, node = '1', slot = name] = /^n(\d)-(.+)$/.exec(name) ?? [];
  return { node: Number(node), slot };
}

/** Such as fc_n1_2a, nvme_n1_2a or ip_n1_e3a. */
export function lifName({ id, port }: NPort): string {
  const suffix = id.slice(port.id.length + 1);
  return plainName(`${suffix === '' || suffix === 'fcp' ? 'fc' : suffix}_${port.name.replace('-', '_')}`);
}
