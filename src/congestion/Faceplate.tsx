import { Fragment, type KeyboardEvent, type ReactElement, useState } from 'react';
import { useLabView } from '../state/document.ts';
import { modelOf } from '../state/lookups.ts';
import { useView } from '../state/view.ts';
import { Explained } from '../ui/Term.tsx';
import { moveFocus } from '../zoning/grid-window.ts';
import { Cage, LoadBars, STATE_ICONS } from './Cage.tsx';
import { type CageState, cageState, foldedRows, sectionsOf } from './front-panel.ts';
import './faceplate.css';

const BANKS_ACROSS = 2;
const MEDIUM_NAMES = { fc: 'Fibre Channel', ethernet: 'Ethernet' };

function Key({ states }: { states: CageState[] }): ReactElement {
  return (
    <ul className="faceplate-key">
      <li>
        <LoadBars sentPercent={70} receivedPercent={35} />
        <Explained help="The share of time that the link is busy: the upper bar sending, the lower receiving.">
          Out, in
        </Explained>
      </li>
      <li>
        <i className="cage-flag">!</i>
        <Explained help="Frames wait to leave by this port, for a credit, for a pause to end or in its queue; or it drops Ethernet frames as they arrive.">
          Congested
        </Explained>
      </li>
      {[...new Set(states)].map((state) => {
        const Icon = STATE_ICONS[state];
        return (
          Icon && (
            <li key={state} data-cage={state}>
              <Icon size={10} strokeWidth={2.75} aria-hidden />
              {state}
            </li>
          )
        );
      })}
    </ul>
  );
}

/** A switch's front panel, folded to fit the inspector. */
export function Faceplate({ device }: { device: string }): ReactElement | null {
  const view = useLabView();
  const selected = useView(({ selection }) => (selection?.kind === 'port' ? selection.id : undefined));
  const [focused, setFocused] = useState<string>();
  const model = modelOf(view.lab, device);
  if (model?.kind !== 'switch') return null;
  const sections = sectionsOf(model);
  const idOf = (name: string): string => `${device}:${name}`;
  const stop = focused && model.ports.includes(focused) ? focused : model.ports[0];
  const onKeyDown = (event: KeyboardEvent): void => {
    const rows = sections.flatMap(({ banks }) => foldedRows(banks, BANKS_ACROSS));
    const row = rows.findIndex((names) => names.includes(stop ?? ''));
    const names = rows[row] ?? [];
    const last = { row: rows.length - 1, column: names.length - 1 };
    const next = moveFocus({ row, column: names.indexOf(stop ?? '') }, event.key, last);
    if (!next) return;
    event.preventDefault();
    const name = rows[next.row]?.[next.column] ?? rows[next.row]?.at(-1);
    event.currentTarget.querySelector<HTMLElement>(`[data-port="${name}"]`)?.focus();
  };
  return (
    <div className="faceplate">
      <div className="faceplate-panel" role="toolbar" aria-label={`Ports of ${device}`} onKeyDown={onKeyDown}>
        {sections.map(({ medium, banks }) => (
          <Fragment key={medium}>
            {sections.length > 1 && <span className="faceplate-medium">{MEDIUM_NAMES[medium]}</span>}
            {banks.map((bank) => (
              <div
                key={bank[0][0]}
                className="faceplate-bank"
                style={{ gridTemplateColumns: `repeat(${bank[0].length}, calc(25% - 1.5px))` }}
              >
                {bank.flat().map((name) => (
                  <Cage
                    key={name}
                    id={idOf(name)}
                    selected={idOf(name) === selected}
                    tabStop={name === stop}
                    onFocus={() => setFocused(name)}
                  />
                ))}
              </div>
            ))}
          </Fragment>
        ))}
      </div>
      <Key states={model.ports.map((name) => cageState(view, idOf(name)))} />
    </div>
  );
}
