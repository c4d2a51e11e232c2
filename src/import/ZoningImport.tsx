import { Search } from 'lucide-react';
import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import type { ZoningAction } from '../../engine/fabric/zoning.ts';
import {
  type ApplyOptions,
  type ImportedFabric,
  labFromZoning,
  wwpnsNamedIn,
  type ZoningImport as Zoning,
  zoningActions,
} from '../../engine/formats/import.ts';
import { InputError } from '../../engine/lab/problems.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import type { FabricView } from '../../engine/runtime/view.ts';
import { useDocument } from '../state/document.ts';
import { plural, sentence } from '../state/format.ts';
import { devicesOfKind } from '../state/lookups.ts';
import { useView } from '../state/view.ts';
import { Select } from '../ui/Select.tsx';
import { Switch } from '../ui/Switch.tsx';
import { Segmented } from '../ui/Tabs.tsx';
import { TextField } from '../ui/TextField.tsx';
import { impactOf, pathsText, stopsWork, usePreview, usersText } from '../zoning/impact.ts';
import { useZoningView } from '../zoning/state.ts';
import { applyToOpenLab, openBuiltLab, stemOf } from './apply.ts';
import { VENDORS } from './ExportZoningDialog.tsx';
import { FabricField } from './FabricField.tsx';
import { Field } from './Field.tsx';
import { type Destination, Preview } from './Preview.tsx';
import { attempt, type Finding } from './read-sources.ts';
import { zoningTables, zoningTabs } from './zoning-tabs.tsx';

type Options = Required<ApplyOptions>;

/** What confirming will do. */
interface Plan {
  outcome: string;
  warnings: string[];
  guesses: string[];
  actions?: ZoningAction[];
  confirm: () => Promise<void>;
}

const MODES = [
  { value: 'merge', label: 'Merge' },
  { value: 'replace', label: 'Replace' },
] as const;

/** Zoning that names none of the open lab's ports is of another SAN, and would only cut this one's paths. */
function likelyDestination({ fabrics }: Zoning): Destination {
  const { view } = useDocument.getState();
  if (!view?.fabrics.length || useView.getState().galleryOpen) return 'new';
  const named = new Set(fabrics.flatMap((fabric) => [...wwpnsNamedIn(fabric)]));
  return named.size === 0 || Object.values(view.nPorts).some(({ wwpn }) => named.has(wwpn)) ? 'open' : 'new';
}

function labOutcome(lab: Lab): string {
  const count = (kind: 'host' | 'array' | 'switch', many?: string): string =>
    plural(devicesOfKind(lab, kind).length, kind, many);
  return `A lab of ${count('host')}, ${count('switch', 'switches')} and ${count('array')}, with this zoning in place.`;
}

function fabricOutcome(
  fabric: FabricView,
  source: ImportedFabric | undefined,
  { mode, activate }: Options,
): string {
  const count = Object.keys(fabric.zoning.defined.zones).length;
  const verb = mode === 'merge' ? 'Adds to' : 'Replaces';
  const change =
    count === 0
      ? `Gives ${fabric.name} its first zones`
      : `${verb} the ${plural(count, 'zone')} that ${fabric.name} defines`;
  if (!activate || source?.effective === undefined) return `${change}. What is enforced stays as it is.`;
  return `${change}, and ${source.effective ? `activates ${source.effective.config}` : 'leaves no configuration active'}.`;
}

function ApplyFields({
  options,
  onChange,
}: {
  options: Options;
  onChange: (options: Options) => void;
}): ReactElement {
  return (
    <>
      <Field label="Its present zoning">
        <Segmented
          label="Its present zoning"
          value={options.mode}
          options={MODES}
          onChange={(mode) => onChange({ ...options, mode })}
        />
      </Field>
      <Field label="Activate">
        <Switch
          label="Activate"
          checked={options.activate}
          onChange={(activate) => onChange({ ...options, activate })}
        />
      </Field>
    </>
  );
}

function usePlan(
  imported: Zoning,
  fileName: string,
  destination: Destination,
  fabric: FabricView | undefined,
  { mode, activate, source }: Options,
): Plan | InputError {
  const view = useDocument((state) => state.view);
  const building = useMemo(() => {
    if (destination !== 'new') return undefined;
    return attempt((): Plan => {
      const { lab, guesses } = labFromZoning(imported, stemOf(fileName));
      return { outcome: labOutcome(lab), warnings: [], guesses, confirm: () => openBuiltLab(lab, fileName) };
    });
  }, [imported, fileName, destination]);
  return useMemo(() => {
    if (building) return building;
    if (!view || !fabric)
      return new InputError([{ path: [], message: 'the open lab has no Fibre Channel fabric' }]);
    return attempt((): Plan => {
      const options = { mode, activate, source };
      const { actions, notes } = zoningActions(view, imported, fabric, options);
      const confirm = (): Promise<void> =>
        applyToOpenLab(() => actions, `Applied ${fileName} to ${fabric.name}`);
      return {
        outcome: fabricOutcome(fabric, imported.fabrics[source], options),
        warnings: notes,
        guesses: [],
        actions,
        confirm,
      };
    });
  }, [building, view, fabric, imported, fileName, mode, activate, source]);
}

export function ZoningImport({
  imported,
  finding,
  tools,
}: {
  imported: Zoning;
  finding: Finding;
  tools: ReactNode;
}): ReactElement {
  const fabrics = useDocument((state) => state.view?.fabrics) ?? [];
  const [destination, setDestination] = useState(() => likelyDestination(imported));
  const [options, setOptions] = useState<Options>({ mode: 'merge', activate: true, source: 0 });
  const [fabricId, setFabricId] = useState(useZoningView.getState().fabricId);
  const [filter, setFilter] = useState('');
  const source = imported.fabrics[options.source];
  const fabric =
    fabrics.find(({ id }) => id === fabricId) ??
    fabrics.find(({ vsan }) => vsan === source?.vsan) ??
    fabrics[0];
  const tables = useMemo(() => source && zoningTables(source), [source]);
  const planned = usePlan(imported, finding.source.name, destination, fabric, options);
  const plan = planned instanceof InputError ? undefined : planned;
  const impact = impactOf(usePreview(plan?.actions ?? []));
  const active = source?.effective ? `${source.effective.config} is active` : 'no active configuration';
  return (
    <Preview
      title="Import zoning"
      summary={`${VENDORS[imported.format]} · ${active}`}
      finding={{
        ...finding,
        notes: [...finding.notes, ...(plan?.warnings ?? []).map((message) => ({ message }))],
      }}
      tabs={tables ? zoningTabs(tables, filter) : []}
      filter={
        <TextField label="Filter" placeholder="Filter" icon={Search} value={filter} onChange={setFilter} />
      }
      guesses={plan?.guesses ?? []}
      unfit={planned instanceof InputError ? sentence(planned.problems[0]?.message ?? '') : undefined}
      outcome={`${plan?.outcome ?? ''}${impact ? ` ${pathsText(impact)}.` : ''}`}
      harm={
        impact && stopsWork(impact) ? `This leaves ${usersText(impact.stranded)} with no path.` : undefined
      }
      onDestination={setDestination}
      onConfirm={async () => plan?.confirm()}
      {...{ destination, tools }}
    >
      {imported.fabrics.length > 1 && (
        <Field label={destination === 'open' ? 'From the file’s' : 'Preview'}>
          <Select
            label="The file’s fabric"
            value={String(options.source)}
            options={imported.fabrics.map(({ name }, index) => ({ value: String(index), label: name }))}
            onChange={(value) => setOptions({ ...options, source: Number(value) })}
          />
        </Field>
      )}
      {destination === 'open' && fabric && (
        <>
          <FabricField fabrics={fabrics} value={fabric.id} onChange={setFabricId} />
          <ApplyFields options={options} onChange={setOptions} />
        </>
      )}
    </Preview>
  );
}
