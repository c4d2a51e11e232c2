// Opening and closing a large lab's groups.
import { ChevronsDownUp, ChevronsUpDown } from 'lucide-react';
import { type Group, groupsIn, idOf } from '../../engine/drawing/groups.ts';
import type { Scene } from '../../engine/drawing/scene.ts';
import type { Command } from '../commands/command.ts';
import { useCanvas } from '../editor/canvas/state.ts';
import { useDocument } from '../state/document.ts';
import { fitTopology } from '../state/view.ts';
import { sceneOf, useArrangement } from './arrangement.ts';

function shownScene(): Scene | undefined {
  const lab = useDocument.getState().view?.lab;
  return lab && sceneOf(lab);
}

const allGroups = (): Group[] => groupsIn(shownScene()?.parts ?? []);
const openIds = (): string[] => shownScene()?.groups.flatMap(({ name, seats }) => (seats ? name : [])) ?? [];
const setOpen = (ids: string[]): void => useArrangement.setState({ open: new Set(ids) });

/** Opens the groups that hide any of the devices. */
export function uncover(devices: string[]): void {
  const holders = shownScene()?.holders;
  const hidden = new Set(devices.filter((name) => holders?.get(name)?.group));
  if (hidden.size === 0) return;
  const hiding = allGroups().filter(({ members }) => members.some((name) => hidden.has(name)));
  setOpen([...openIds(), ...hiding.map(idOf)]);
}

/** The view goes to a group that opens, and back out when it closes. */
export function toggleGroup(group: Group): void {
  const open = openIds();
  const closing = open.includes(group.id);
  setOpen(closing ? open.filter((id) => id !== group.id) : [...open, group.id]);
  const frames = shownScene()?.groups.filter(({ seats }) => seats) ?? [];
  const box = frames.findLast((frame) => frame.group?.members.includes(group.members[0] ?? ''));
  if (box) useCanvas.setState({ sought: { box, closely: true } });
  else fitTopology();
}

function openOnly(groups: Group[]): void {
  setOpen(groups.map(idOf));
  fitTopology();
}

export const GROUP_COMMANDS = {
  'expand-groups': {
    label: 'Expand all groups',
    icon: ChevronsUpDown,
    keys: 'X',
    enabled: () => useCanvas.getState().svg !== null && openIds().length < allGroups().length,
    run: () => openOnly(allGroups()),
  },
  'collapse-groups': {
    label: 'Collapse all groups',
    icon: ChevronsDownUp,
    keys: 'Shift+X',
    enabled: () => useCanvas.getState().svg !== null && openIds().length > 0,
    run: () => openOnly([]),
  },
} satisfies Record<string, Command>;
