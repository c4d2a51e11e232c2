// What `fabriclab import` says of a file when it is asked for nothing else.
import { FORMATS, type Imported, type ImportedFabric } from '../../../../engine/formats/import.ts';
import type { ImportedWorkload } from '../../../../engine/formats/workloads/model.ts';
import { counted, grouped } from '../../../../engine/runtime/phrases.ts';

function fabricLine({ name, aliases, zones, configs, effective, logins }: ImportedFabric): string {
  const size = (table: object): number => Object.keys(table).length;
  const parts = [
    counted(size(aliases), 'alias', 'aliases'),
    counted(size(zones), 'zone'),
    counted(size(configs), 'configuration'),
    ...(logins.length > 0 ? [counted(logins.length, 'login')] : []),
  ];
  const active = effective
    ? `${effective.config} is active, with ${counted(size(effective.zones), 'zone')}`
    : effective === null
      ? 'nothing is active'
      : 'the file does not say what is active';
  return `  ${name}: ${parts.join(', ')}; ${active}`;
}

function workloadLine({
  name,
  blockBytes,
  readPercent,
  randomPercent,
  outstanding,
  rateIops,
}: ImportedWorkload): string {
  const size =
    typeof blockBytes === 'number'
      ? `${grouped(blockBytes)} bytes`
      : counted(blockBytes.length, 'block size');
  const share = (percent: number): string => `${Number(percent.toFixed(1))}%`;
  const rate = rateIops === null ? 'uncapped' : `${grouped(rateIops)} IOPS`;
  return `  ${name}: ${size}, ${share(readPercent)} reads, ${share(randomPercent)} random, ${outstanding} outstanding, ${rate}`;
}

export function summaryLines(imported: Imported): string[] {
  const { title } = FORMATS[imported.format];
  if (imported.kind === 'zoning')
    return [
      title,
      ...imported.fabrics.map(fabricLine),
      'Add --to lab for a runnable lab, or --to fos or --to nxos for a script.',
    ];
  const heading = `${title}, in ${counted(imported.phases.length, 'phase')}`;
  return [heading, ...imported.workloads.map(workloadLine), 'Add --to lab for a runnable lab.'];
}
