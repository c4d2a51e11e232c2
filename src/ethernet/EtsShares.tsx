import type { ReactElement } from 'react';
import type { ActionOf } from '../../engine/lab/actions.ts';
import type { EthernetView } from '../../engine/runtime/view.ts';
import { useReadout } from '../charts/use-workload-charts.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { Button } from '../ui/Button.tsx';
import { Select } from '../ui/Select.tsx';
import { Switch } from '../ui/Switch.tsx';
import { Explained, Term } from '../ui/Term.tsx';
import { directionLabel, sendersAt, settingsOf } from './links.ts';
import { ShareSliders } from './ShareSliders.tsx';
import {
  CLASS_LABELS,
  SEPARABLE,
  type Separable,
  sharesOf,
  withOwnClass,
  withoutOwnClass,
} from './shares.ts';
import { useBusiest } from './use-busiest.ts';
import './ethernet.css';

const NONE = { value: 'none', label: 'None' } as const;

function change(device: string, changes: Omit<ActionOf<'set-device'>, 'do' | 'device'>): Promise<boolean> {
  return sendAction({ do: 'set-device', device, ...changes });
}

function OwnClasses({ classes, etsFrom }: EthernetView): ReactElement {
  const toggle = (protocol: Separable): void => {
    const own = classes.find(({ name }) => name === protocol);
    const ets = (own ? withoutOwnClass : withOwnClass)(sharesOf(classes), protocol);
    const strict = classes.find((each) => each.strict)?.name;
    // Strict priority can't outlast its class.
    void change(etsFrom, strict && ets[strict] === undefined ? { ets, strictPriority: null } : { ets });
  };
  return (
    <div className="ets-setting">
      <Explained help="Gives a protocol a queue and a share of its own. Those without one compete within Other.">
        Own class
      </Explained>
      <span className="ets-own">
        {SEPARABLE.map((protocol) => (
          <Button
            key={protocol}
            size="sm"
            aria-label={`Own class for ${CLASS_LABELS[protocol]}`}
            aria-pressed={classes.some(({ name }) => name === protocol)}
            onClick={() => toggle(protocol)}
          >
            {CLASS_LABELS[protocol]}
          </Button>
        ))}
      </span>
    </div>
  );
}

/** A switch's ETS and QCN settings, against what one port sends. */
export function EtsControls({ device, sender }: { device: string; sender: string }): ReactElement | null {
  const view = useLabView();
  const { sample } = useReadout();
  const settings = settingsOf(view, device);
  if (!settings) return null;
  const { classes, etsFrom } = settings;
  const strict = classes.find((each) => each.strict)?.name;
  const unaware = view.ports[sender]?.device !== device && view.ports[sender]?.ethernet?.classes.length === 1;
  return (
    <div className="ets-shares">
      <ShareSliders
        key={etsFrom}
        classes={classes}
        figures={sample?.ports[sender]}
        onCommit={(ets) => change(etsFrom, { ets })}
      />
      <OwnClasses {...settings} />
      <div className="ets-setting">
        <Term id="strictPriority" />
        <Select
          size="sm"
          label="Strict priority"
          value={strict ?? NONE.value}
          options={[NONE, ...classes.map(({ name }) => ({ value: name, label: CLASS_LABELS[name] }))]}
          onChange={(name) => change(etsFrom, { strictPriority: name === NONE.value ? null : name })}
        />
        <span className="spacer" />
        <Term id="qcn" />
        <Switch
          label="QCN"
          checked={view.lab.devices[device]?.qcn === true}
          onChange={(qcn) => change(device, { qcn: qcn || null })}
        />
      </div>
      {strict && <p>{CLASS_LABELS[strict]} goes first. The others divide what it leaves.</p>}
      {unaware && <p>Without DCBX, {sender} learns no shares, and sends from one queue.</p>}
      {etsFrom !== device && (
        <p>
          {device} takes its shares from {etsFrom}.
        </p>
      )}
    </div>
  );
}

/** For a switch's inspector: its shares, against the busiest of its links. */
export function EtsShares({ device }: { device: string }): ReactElement | null {
  const view = useLabView();
  const governed = settingsOf(view, device)?.etsFrom;
  const sender = useBusiest(
    sendersAt(view, device).filter((id) => view.ports[id]?.ethernet?.etsFrom === governed),
  );
  if (sender === undefined) return null;
  return (
    <>
      <EtsControls device={device} sender={sender} />
      <p className="ets-source">Actual use is of {directionLabel(view, sender)}.</p>
    </>
  );
}
