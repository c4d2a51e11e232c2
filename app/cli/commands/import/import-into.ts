// Puts an import into an existing lab file.
import { type Imported, type ZoningImport, zoningActions } from '../../../../engine/formats/import.ts';
import {
  freeNames,
  isCurvePoint,
  plannedPhases,
  planWorkloads,
} from '../../../../engine/formats/workloads/actions.ts';
import type { ImportedWorkloads } from '../../../../engine/formats/workloads/model.ts';
import { refuse } from '../../../../engine/lab/problems.ts';
import { parseLab } from '../../../../engine/lab/read.ts';
import type { Lab } from '../../../../engine/lab/schema.ts';
import { listed } from '../../../../engine/lab/wording.ts';
import { writeLab } from '../../../../engine/lab/write.ts';
import { Simulation } from '../../../../engine/runtime/simulation.ts';
import { PS_PER_MS } from '../../../../engine/runtime/units.ts';
import type { FabricView, LabView } from '../../../../engine/runtime/view.ts';
import { loadLab } from '../../../files/lab-files.ts';

export interface IntoOptions {
  switch?: string;
  vsan?: number;
  source?: number;
  replace?: boolean;
  activate?: boolean;
  host?: string;
  volume?: string;
}

/** By then the switches have formed their fabrics and merged their zoning. */
const SETTLED_PS = BigInt(50 * PS_PER_MS);

export function curveNotes({ phases }: ImportedWorkloads): string[] {
  return phases.some(isCurvePoint)
    ? ["the points of a curve are left out, as they depend on a run's peak"]
    : [];
}

function chosenFabric({ fabrics }: LabView, options: IntoOptions): FabricView {
  const matching = fabrics.filter(
    ({ domains, vsan }) =>
      (options.switch === undefined || domains.some((domain) => domain.switch === options.switch)) &&
      (options.vsan ?? vsan) === vsan,
  );
  const inUse = matching.filter(({ nPorts }) => nPorts.length > 0);
  const [only, ...others] = inUse.length > 0 ? inUse : matching;
  if (only && others.length === 0) return only;
  if (fabrics.length === 0) refuse('the lab has no Fibre Channel fabric to zone');
  const choices = fabrics.map(
    (each) => `--switch ${each.switch}${each.vsan === 1 ? '' : ` --vsan ${each.vsan}`}`,
  );
  return refuse(
    `${only ? 'the lab has several fabrics' : 'the lab has no such fabric'}; choose ${listed(choices, 'or')}`,
  );
}

function withZoning(lab: Lab, imported: ZoningImport, options: IntoOptions): { lab: Lab; notes: string[] } {
  const simulation = new Simulation({ ...lab, timeline: [], workloads: {}, alarms: {} });
  simulation.advanceTo(SETTLED_PS);
  const view = simulation.view();
  const { replace, activate, source } = options;
  const how = { mode: replace ? 'replace' : 'merge', activate, source } as const;
  const { actions, notes } = zoningActions(view, imported, chosenFabric(view, options), how);
  for (const action of actions) simulation.apply(action);
  const { zones, zoning } = simulation.labToSave();
  return { lab: parseLab({ ...lab, zones, zoning }), notes };
}

function withWorkloads(
  lab: Lab,
  imported: ImportedWorkloads,
  options: IntoOptions,
): { lab: Lab; notes: string[] } {
  const [first] = Object.entries(lab.volumes).filter(
    ([, { hosts = [] }]) => options.host === undefined || hosts.includes(options.host),
  );
  const volume =
    options.volume ?? first?.[0] ?? refuse('no volume to run the workloads on; name one with --volume');
  const host =
    options.host ??
    lab.volumes[volume]?.hosts?.[0] ??
    refuse(`name the host that uses ${volume} with --host`);
  const names = freeNames(
    imported.workloads.map(({ name }) => name),
    Object.keys(lab.workloads),
  );
  const placed = names.map((name) => ({ name, target: { host, volume } }));
  const { workloads, timeline } = planWorkloads(plannedPhases(imported), placed, 0);
  return {
    lab: parseLab({
      ...lab,
      workloads: { ...lab.workloads, ...workloads },
      timeline: [...lab.timeline, ...timeline],
    }),
    notes: [`the workloads run on ${host} and ${volume}`, ...curveNotes(imported)],
  };
}

/** The lab's text with the import in it, and its comments kept. */
export function importInto(
  argument: string,
  imported: Imported,
  options: IntoOptions,
): { text: string; notes: string[] } {
  const { lab: before, text } = loadLab(argument);
  const { lab, notes } =
    imported.kind === 'zoning'
      ? withZoning(before, imported, options)
      : withWorkloads(before, imported, options);
  return { text: writeLab(lab, text), notes };
}
