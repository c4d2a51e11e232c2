// Zoning as a script for either vendor, from a running lab or straight from an import.
import { refuse } from '../../lab/problems.ts';
import { DEFAULT_VSAN } from '../../lab/schema.ts';
import { listed } from '../../lab/wording.ts';
import type { FabricView, LabView } from '../../runtime/view.ts';
import type { ImportedFabric, ZoningDialect, ZoningImport } from '../result.ts';
import { enforcedAsDefined, fitted, type Note, notebook, withEnforcedDefined } from './fit.ts';
import { fosScript } from './fos/write.ts';
import { capturedFabric, familyOf } from './lab-zones.ts';
import { deviceAliasLines, vsanLines } from './nxos/write.ts';

export interface ZoningScript {
  text: string;
  /** What could not be carried over as it was. */
  warnings: string[];
}

export interface ExportOptions {
  /** Which of the file's fabrics, by its place in `fabrics`. */
  source?: number;
  /** For NX-OS: the VSAN to write, in place of the zoning's own. */
  vsan?: number;
}

function prepared(
  source: ImportedFabric,
  from: ZoningDialect,
  dialect: ZoningDialect,
  note: Note,
): ImportedFabric {
  const fabric = withEnforcedDefined(source);
  if (!enforcedAsDefined(fabric))
    note(
      `what is enforced differs from ${fabric.effective?.config} as it is defined; the script activates the defined one`,
    );
  for (const { edit, name } of fabric.outsideEdits) {
    if (edit !== 'add')
      note(
        `the script does not ${edit === 'delete' ? 'delete' : 'remove members from'} ${name}, which the file does not define`,
      );
    else if (from === 'fos') note(`${name} gets only the members that the file adds to it`);
  }
  // Fabric OS heeds an open default zone only while nothing is enabled; NX-OS would heed it always.
  const shut = from === 'fos' && dialect === 'nxos' && fabric.effective && fabric.defaultZone === 'allow';
  if (shut)
    note('the default zone is set to deny, as it is in effect on Fabric OS while a configuration is enabled');
  return fitted(shut ? { ...fabric, defaultZone: 'deny' } : fabric, from, { dialect }, note);
}

function script(
  sources: ImportedFabric[],
  from: ZoningDialect,
  dialect: ZoningDialect,
  vsan: number | undefined,
  note: Note,
): string {
  const fabrics = sources.map((fabric) => prepared(fabric, from, dialect, note));
  const lines =
    dialect === 'fos'
      ? [
          '# Zoning for Fabric OS. Each y answers the question before it.',
          ...fabrics.flatMap((each) => fosScript(each, note)),
        ]
      : [
          '! Zoning for NX-OS.',
          'configure terminal',
          ...deviceAliasLines(fabrics),
          ...fabrics.flatMap((each) => vsanLines(each, vsan ?? each.vsan ?? DEFAULT_VSAN)),
          'end',
        ];
  return `${lines.join('\n')}\n`;
}

/** The defined database of a running fabric. Lab ports become WWPNs. */
export function exportZoning(
  view: LabView,
  fabric: FabricView,
  dialect: ZoningDialect,
  { vsan }: ExportOptions = {},
): ZoningScript {
  const { note, notes } = notebook();
  if (fabric.zoning.transaction) note('the script includes the edits of the open transaction');
  const text = script([capturedFabric(view, fabric, note)], familyOf(view, fabric), dialect, vsan, note);
  return { text, warnings: notes() };
}

export function sourceFabric({ fabrics }: ZoningImport, source = 0): ImportedFabric {
  return fabrics[source] ?? refuse(`the file has no fabric ${source + 1}; it has ${fabrics.length}`);
}

/** One script holds one fabric, or on NX-OS all the VSANs of one switch. */
export function exportImported(
  imported: ZoningImport,
  dialect: ZoningDialect,
  { source, vsan }: ExportOptions = {},
): ZoningScript {
  const { note, notes } = notebook();
  const first = sourceFabric(imported, source);
  const wholeSwitch =
    source === undefined && vsan === undefined && dialect === 'nxos' && imported.format === 'nxos';
  const chosen = imported.fabrics.filter(
    (each) => each === first || (wholeSwitch && each.switches[0]?.name === first.switches[0]?.name),
  );
  const others = imported.fabrics.filter((each) => !chosen.includes(each)).map(({ name }) => name);
  if (source === undefined && others.length > 0)
    note(`the script is for ${first.name} only; export ${listed(others, 'and')} separately`);
  return { text: script(chosen, imported.format, dialect, vsan, note), warnings: notes() };
}
