import { type ReactElement, useState } from 'react';
import { CATALOG } from '../../engine/catalog/catalog.ts';
import {
  labFromTemplate,
  mostHosts,
  TEMPLATES,
  type Template,
  type TemplateId,
  VENDORS,
  type Vendor,
} from '../../engine/editor/templates.ts';
import { writeLab } from '../../engine/lab/write.ts';
import { openLab } from '../files/lab-files.ts';
import { toastError } from '../state/toasts.ts';
import { Select } from '../ui/Select.tsx';
import { FormDialog } from './FormDialog.tsx';
import { FormRow } from './form/FormRow.tsx';
import { NumberInput } from './form/Inputs.tsx';
import './editor.css';

export function NewLabDialog({ onClose }: { onClose?: () => void }): ReactElement {
  const [id, setId] = useState<TemplateId>('dual-fabric');
  const [hosts, setHosts] = useState<unknown>(4);
  const [wanted, setVendor] = useState<Vendor>('brocade');
  const { kits }: Template = TEMPLATES[id];
  const vendors = Object.keys(kits) as Vendor[];
  const vendor = vendors.includes(wanted) ? wanted : (vendors[0] ?? wanted);
  const kit = kits[vendor];
  const submit = async (): Promise<void> => {
    const lab = labFromTemplate(id, Number(hosts), vendor);
    // Not awaited, since it may ask about unsaved work in a dialog of its own.
    openLab({ lab, fileName: `${kit ? id : 'untitled'}.lab.yaml`, text: writeLab(lab) }).catch(toastError);
  };
  return (
    <FormDialog
      title="New lab"
      description="Templates come zoned and mapped, with light workloads running."
      verb="Create"
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="form-templates" role="radiogroup" aria-label="Template">
        {Object.entries(TEMPLATES).map(([each, { title, summary }]) => (
          <label key={each}>
            <input
              type="radio"
              name="template"
              aria-label={title}
              checked={id === each}
              // biome-ignore lint/a11y/noAutofocus: the dialog would otherwise focus the first template, not the chosen one
              autoFocus={id === each}
              onChange={() => setId(each as TemplateId)}
            />
            <strong>{title}</strong>
            <span className="muted">{summary}</span>
          </label>
        ))}
      </div>
      <div className="form" inert={!kit} data-unused={!kit}>
        <FormRow label="Hosts">
          <NumberInput
            label="Hosts"
            value={hosts}
            unit={kit && `1 to ${mostHosts(id, vendor)}`}
            onChange={setHosts}
          />
        </FormRow>
        <FormRow label="Vendor">
          <Select
            label="Vendor"
            value={vendor}
            options={vendors.map((value) => ({ value, label: VENDORS[value] }))}
            onChange={setVendor}
          />
        </FormRow>
        <FormRow label="Equipment">
          <span className="muted truncate">
            {kit && `${CATALOG[kit.switch].title}; ${CATALOG[kit.array].title}`}
          </span>
        </FormRow>
      </div>
    </FormDialog>
  );
}
