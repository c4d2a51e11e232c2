import { Fragment, type ReactElement } from 'react';
import type { SwitchModel } from '../../engine/catalog/model.ts';
import type { ActionOf } from '../../engine/lab/actions.ts';
import { switchSettings } from '../../engine/lab/fields.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { plural } from '../state/format.ts';
import { NumberField } from '../ui/NumberField.tsx';
import { Switch } from '../ui/Switch.tsx';
import { Note, Row, Section } from './parts.tsx';

/** A switch's place in each of its fabrics, and the settings that decide it. */
export function SwitchFabric({ id, model }: { id: string; model: SwitchModel }): ReactElement {
  const { lab, fabrics } = useLabView();
  const npvAtFirst = model.role === 'interconnect';
  const { domain, insistentDomain = false, npv = npvAtFirst, npiv = true } = lab.devices[id] ?? {};
  const set = (changes: Omit<ActionOf<'set-device'>, 'do' | 'device'>): Promise<boolean> =>
    sendAction({ do: 'set-device', device: id, ...changes });
  return (
    <Section title="Fabric">
      {npv ? (
        <Note>An NPV switch has no domain and no zoning. It passes logins to its core.</Note>
      ) : (
        <>
          <Row
            label="Configured domain"
            help="The domain ID that the switch asks for. Changing it logs its ports out and in again."
          >
            <NumberField
              label="Configured domain"
              whole
              min={1}
              max={switchSettings.domain.maxValue ?? undefined}
              placeholder="Any"
              value={domain}
              onCommit={(value) => set({ domain: value })}
              onClear={() => set({ domain: null })}
            />
          </Row>
          <Row label="Insistent" help="The switch segments rather than take another domain ID.">
            <Switch
              label="Insistent domain"
              checked={insistentDomain}
              onChange={(on) => set({ insistentDomain: on || null })}
            />
          </Row>
        </>
      )}
      <Row
        label="NPV mode"
        help="An edge switch with no domain of its own, which logs its devices in to a core switch."
      >
        <Switch
          label="NPV mode"
          checked={npv}
          onChange={(on) => set({ npv: on === npvAtFirst ? null : on })}
        />
      </Row>
      <Row
        label="NPIV"
        help="Whether a port accepts more than one login, as virtual ports and NPV switches need."
      >
        <Switch label="NPIV" checked={npiv} onChange={(on) => set({ npiv: on ? null : false })} />
      </Row>
      {fabrics.map(({ id: key, name, vsan, domains, zoning }) => {
        const present = domains.find((entry) => entry.switch === id)?.domain;
        return (
          present !== undefined && (
            <Fragment key={key}>
              <Row label={model.family === 'nxos' ? `Fabric, VSAN ${vsan}` : 'Fabric'}>
                <span className="truncate" title={domains.map((each) => each.switch).join(', ')}>
                  {name} · {plural(domains.length, 'switch', 'switches')}
                </span>
              </Row>
              <Row term="domain" label="Present domain">
                {present}
              </Row>
              <Row label="Active zoning">
                <span className="truncate">{zoning.effective?.config ?? 'None'}</span>
              </Row>
            </Fragment>
          )
        );
      })}
    </Section>
  );
}
