import { groups } from 'd3';
import type { Medium, SwitchModel } from '../../engine/catalog/model.ts';
import type { PortState } from '../../engine/runtime/figures.ts';
import type { LabView } from '../../engine/runtime/view.ts';

export type CageState = PortState | 'uncabled';

/** A block of cages: its top row, then its bottom row. */
export type Bank = [top: string[], bottom: string[]];

const BANK_COLUMNS = 4;

/** Brocade numbers a block of eight along its top row and then its bottom; Cisco numbers down each column. */
export function banksOf({ ports, family }: Pick<SwitchModel, 'ports' | 'family'>): Bank[] {
  const size = 2 * BANK_COLUMNS;
  const onTop = (at: number): boolean => (family === 'nxos' ? at % 2 === 0 : at < BANK_COLUMNS);
  return Array.from({ length: Math.ceil(ports.length / size) }, (_, index) => {
    const names = ports.slice(index * size, (index + 1) * size);
    return [names.filter((_name, at) => onTop(at)), names.filter((_name, at) => !onTop(at))];
  });
}

export interface PanelSection {
  medium: Medium;
  banks: Bank[];
}

/** A mixed switch has its Ethernet and its Fibre Channel ports in banks of their own, each numbered apart. */
export function sectionsOf({ ports, family, ethernet = [] }: SwitchModel): PanelSection[] {
  const ethernetPorts = new Set(ethernet.flatMap((kind) => (kind.alsoFc ? [] : kind.ports)));
  return groups(ports, (name): Medium => (ethernetPorts.has(name) ? 'ethernet' : 'fc')).map(
    ([medium, names]) => ({ medium, banks: banksOf({ ports: names, family }) }),
  );
}

/** The rows of cages as the eye sees them, once the panel is folded to fit. */
export function foldedRows(banks: Bank[], banksAcross: number): string[][] {
  const rows: string[][] = [];
  for (let first = 0; first < banks.length; first += banksAcross) {
    const line = banks.slice(first, first + banksAcross);
    rows.push(
      line.flatMap(([top]) => top),
      line.flatMap(([, bottom]) => bottom),
    );
  }
  return rows;
}

/** A port can be disabled or unlicensed with no cable in it. */
export function cageState({ ports, lab }: LabView, id: string): CageState {
  const settings = lab.ports[id];
  return (
    ports[id]?.state ?? (settings?.disabled ? 'disabled' : settings?.unlicensed ? 'unlicensed' : 'uncabled')
  );
}
