import { group, sum } from 'd3-array';
import { CATALOG } from '../catalog/catalog.ts';
import type { DeviceKind } from '../catalog/model.ts';
import type { Lab } from '../lab/schema.ts';
import type { Seat } from './group-cards.ts';
import type { Group } from './groups.ts';
import { modelOf } from './lookups.ts';

/** A line inside a card. A VM's box holds its workloads' rows. */
export interface Row {
  kind: 'vm' | 'workload' | 'volume';
  name: string;
  /** From the card's top. */
  top: number;
  height: number;
  nested: boolean;
}

/** A device's or a group's size and contents, before it has a place. */
export interface Card {
  name: string;
  kind: DeviceKind;
  width: number;
  height: number;
  headerHeight: number;
  /** The top of the stretch of its sides that ports may take. */
  portsTop: number;
  portPitch: number;
  /** Drawn tighter, as the lab is large. */
  dense: boolean;
  /** Tighter still: rates lose their unit, and ports their names. */
  compact: boolean;
  rowHeight: number;
  rows: Row[];
  /** The rows that there is no room for. They all have the place of the line that counts them. */
  unlisted: Row[];
  group?: Group;
  /** While its group is open. */
  seats?: Seat[];
}

/** The last two are compact: `flat` for a lab with tall columns, and `narrow` for one with many. */
export type CardStyle = 'roomy' | 'flat' | 'narrow';

const ROOMY = { header: 48, row: 26, pad: 6, endPitch: 28, switchPitch: 28 };
const DENSE = { header: 28, row: 20, pad: 3, endPitch: 13, switchPitch: 16 };
const COMPACT = { header: 24, row: 17, pad: 1.5, endPitch: 13, switchPitch: 13 };
const COMPACT_SWITCH_HEIGHT = 44;
const MOST_ROOMY_DEVICES = 4;
export const WIDTHS: Record<DeviceKind, number> = { host: 196, switch: 148, array: 196 };
export const FLAT_WIDTHS: Record<DeviceKind, number> = { host: 176, switch: 116, array: 176 };
const NARROW_WIDTHS: Record<DeviceKind, number> = { host: 146, switch: 88, array: 142 };

function contentsOf(lab: Lab): (device: string) => { kind: Row['kind']; name: string; inner: string[] }[] {
  const vms = group(Object.keys(lab.vms), (name) => lab.vms[name]?.host);
  const volumes = group(Object.keys(lab.volumes), (name) => lab.volumes[name]?.array);
  const guests = group(Object.keys(lab.workloads), (name) => lab.workloads[name]?.vm);
  const direct = group(guests.get(undefined) ?? [], (name) => lab.workloads[name]?.host);
  return (device) => [
    ...(vms.get(device) ?? []).map((name) => ({ kind: 'vm' as const, name, inner: guests.get(name) ?? [] })),
    ...(direct.get(device) ?? []).map((name) => ({ kind: 'workload' as const, name, inner: [] })),
    ...(volumes.get(device) ?? []).map((name) => ({ kind: 'volume' as const, name, inner: [] })),
  ];
}

type Contents = ReturnType<ReturnType<typeof contentsOf>>;

function rowsOf(
  contents: Contents,
  firstTop: number,
  sizes: typeof ROOMY,
  mostRows: number,
): Pick<Card, 'rows' | 'unlisted'> & { bottom: number } {
  const cut = sum(contents, ({ inner }) => 1 + inner.length) > mostRows;
  const rows: Row[] = [];
  const left: Pick<Row, 'kind' | 'name'>[] = [];
  let top = firstTop;
  for (const { kind, name, inner } of contents) {
    const workloads = inner.map((workload) => ({ kind: 'workload' as const, name: workload }));
    if (cut && (left.length > 0 || rows.length + 1 + inner.length >= mostRows)) {
      left.push({ kind, name }, ...workloads);
      continue;
    }
    const height = sizes.row * (1 + inner.length);
    rows.push({ kind, name, top, height, nested: false });
    for (const [index, workload] of workloads.entries())
      rows.push({ ...workload, top: top + sizes.row * (index + 1), height: sizes.row, nested: true });
    top += height + sizes.pad;
  }
  const unlisted = left.map((row) => ({ ...row, top, height: sizes.row, nested: false }));
  return { rows, unlisted, bottom: cut ? top + sizes.row + sizes.pad : top };
}

/** Gives the way to measure a device of the lab. Its card is tall enough for the ports on its busier side. */
export function cardMeasurer(
  lab: Lab,
  style: CardStyle,
): (name: string, ports: number, mostRows: number) => Card {
  const compact = style !== 'roomy';
  const byKind = group(Object.values(lab.devices), ({ model }) => CATALOG[model].kind);
  const dense =
    compact || [...byKind].some(([kind, all]) => kind !== 'switch' && all.length > MOST_ROOMY_DEVICES);
  const sizes = compact ? COMPACT : dense ? DENSE : ROOMY;
  const widths = { roomy: WIDTHS, flat: FLAT_WIDTHS, narrow: NARROW_WIDTHS }[style];
  const contents = contentsOf(lab);
  return (name, ports, mostRows) => {
    const kind = modelOf(lab, name)?.kind ?? 'host';
    const headerHeight = kind === 'switch' && !compact ? ROOMY.header : sizes.header;
    const { bottom, ...rows } = rowsOf(contents(name), headerHeight, sizes, mostRows);
    const portsTop = kind === 'switch' && !compact ? headerHeight : 0;
    const portPitch = kind === 'switch' ? sizes.switchPitch : sizes.endPitch;
    const height = Math.max(
      compact ? Math.max(bottom + 2, kind === 'switch' ? COMPACT_SWITCH_HEIGHT : 0) : bottom,
      portsTop + Math.max(1, ports) * portPitch + 2 * sizes.pad,
    );
    const measures = { headerHeight, portsTop, portPitch, dense, compact, rowHeight: sizes.row };
    return { name, kind, width: widths[kind], height, ...measures, ...rows };
  };
}
