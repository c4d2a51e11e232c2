import { Copy, Save } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { exportZoning, type ZoningDialect } from '../../engine/formats/import.ts';
import { familyOf } from '../../engine/formats/zoning/lab-zones.ts';
import { copyText } from '../console/clipboard.ts';
import { platform } from '../platform/platform.ts';
import { useLabView } from '../state/document.ts';
import { plural } from '../state/format.ts';
import { toast, toastError } from '../state/toasts.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { Segmented } from '../ui/Tabs.tsx';
import { useZoningView } from '../zoning/state.ts';
import { FabricField } from './FabricField.tsx';
import { Field } from './Field.tsx';
import { NoteList } from './NoteList.tsx';
import { closeDialog } from './state.ts';

export const VENDORS: Record<ZoningDialect, string> = { fos: 'Brocade Fabric OS', nxos: 'Cisco NX-OS' };
const VENDOR_OPTIONS = (['fos', 'nxos'] as const).map((value) => ({ value, label: VENDORS[value] }));

async function save(content: string, stem: string): Promise<void> {
  const suggestedName = `${stem.replace(/[^\w.-]+/g, '-')}.txt`;
  const saved = await platform.exportFile({ suggestedName, description: 'Switch script', content });
  if (saved) toast(`Saved ${saved.name}`, 'ok');
}

export function ExportZoningDialog(): ReactElement | null {
  const view = useLabView();
  const [fabricId, setFabricId] = useState(useZoningView.getState().fabricId);
  const [vendor, setVendor] = useState<ZoningDialect>();
  const [vsan, setVsan] = useState<number>();
  const fabric = view.fabrics.find(({ id }) => id === fabricId) ?? view.fabrics[0];
  const dialect = vendor ?? (fabric ? familyOf(view, fabric) : 'fos');
  const script = useMemo(
    () => fabric && exportZoning(view, fabric, dialect, { vsan }),
    [view, fabric, dialect, vsan],
  );
  if (!fabric || !script) return null;
  const { text, warnings } = script;
  const footer = (
    <>
      <span className="spacer faint">{plural(text.split('\n').length - 1, 'line')}</span>
      <Button icon={Copy} onClick={() => copyText(text)}>
        Copy
      </Button>
      <Button
        variant="primary"
        icon={Save}
        onClick={() => save(text, `${fabric.name}-zoning.${dialect}`).catch(toastError)}
      >
        Save…
      </Button>
    </>
  );
  return (
    <Dialog
      title="Export zoning"
      description="The fabric’s zone database, as a script to paste into a switch of either vendor."
      widthPx={860}
      onClose={closeDialog}
      footer={footer}
    >
      <div className="import">
        <div className="import-fields">
          <FabricField fabrics={view.fabrics} value={fabric.id} onChange={setFabricId} />
          <Field label="Vendor">
            <Segmented label="Vendor" value={dialect} options={VENDOR_OPTIONS} onChange={setVendor} />
          </Field>
          {dialect === 'nxos' && (
            <Field label="VSAN">
              <NumberField
                label="VSAN"
                whole
                min={1}
                max={4093}
                value={vsan ?? fabric.vsan}
                onCommit={setVsan}
              />
            </Field>
          )}
        </div>
        <textarea
          className="import-text import-script mono"
          aria-label="Script"
          readOnly
          wrap="off"
          value={text}
        />
        {warnings.length > 0 && (
          <div className="import-box import-cautions">
            <NoteList notes={warnings.map((message) => ({ message }))} tone="warning" />
          </div>
        )}
      </div>
    </Dialog>
  );
}
