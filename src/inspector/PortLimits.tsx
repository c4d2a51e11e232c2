import { type ReactElement, useState } from 'react';
import { type CongestionMode, congestionMode, mbPerSec } from '../../engine/lab/fields.ts';
import { wireMbPerSec } from '../../engine/runtime/units.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { capitalized, formatMbPerSec } from '../state/format.ts';
import { linkAt } from '../state/lookups.ts';
import { NumberField } from '../ui/NumberField.tsx';
import { Select } from '../ui/Select.tsx';
import { Switch } from '../ui/Switch.tsx';
import { Live, Note, Row } from './parts.tsx';

const RATE = { unit: 'MB/s', min: mbPerSec.minValue ?? 0, max: mbPerSec.maxValue ?? undefined };
const MODES = congestionMode.options.map((value) => ({ value, label: capitalized(value) }));
const INGRESS_MODES = (['off', 'dynamic', 'fixed'] as const).map((value) => ({
  value,
  label: capitalized(value),
}));

export function HbaMode({ port }: { port: string }): ReactElement {
  return (
    <Row
      label="HBA mode"
      help="What the HBA does with congestion FPINs. Off gets none and monitor counts them. The other three pace its reads, ever harder, and give the bandwidth back when the cause ends."
    >
      <Select<CongestionMode>
        label={`HBA mode of ${port}`}
        value={useLabView().ports[port]?.hba?.mode}
        options={MODES}
        onChange={(mode) => sendAction({ do: 'set-congestion-mode', port, mode })}
      />
    </Row>
  );
}

export function ReadLimit({ port }: { port: string }): ReactElement {
  const set = (readLimitMbPerSec: number | null): Promise<boolean> =>
    sendAction({ do: 'set-port', port, readLimitMbPerSec });
  return (
    <Row label="Fixed read limit" help="The HBA never reads faster than this, whether or not there is need.">
      <NumberField
        {...RATE}
        label={`Fixed read limit of ${port}`}
        placeholder="None"
        value={useLabView().lab.ports[port]?.readLimitMbPerSec}
        onCommit={set}
        onClear={() => set(null)}
      />
    </Row>
  );
}

/** For a switch port. */
export function IngressLimit({ port }: { port: string }): ReactElement {
  const view = useLabView();
  const setting = view.lab.ports[port]?.ingressLimitMbPerSec;
  const { peer = '', ingressLimitMbPerSec: present } = view.ports[port] ?? {};
  const lineMbPerSec = wireMbPerSec(linkAt(view, port)?.gbps ?? 4);
  const [asking, setAsking] = useState(false);
  const rate = typeof setting === 'number' ? setting : undefined;
  const mode = asking || rate !== undefined ? 'fixed' : setting === 'dynamic' ? setting : 'off';
  const set = (ingressLimitMbPerSec: number | 'dynamic' | null): void => {
    void sendAction({ do: 'set-port', port, ingressLimitMbPerSec }).then(() => setAsking(false));
  };
  return (
    <>
      <Row
        label="Ingress limit"
        help={`${port} returns credits slowly, which slows all that ${peer} sends. Dynamic limits it only as congestion needs.`}
      >
        <Select
          label={`Ingress limit of ${port}`}
          value={mode}
          options={INGRESS_MODES}
          onChange={(next) => (next === 'fixed' ? setAsking(true) : set(next === 'off' ? null : next))}
        />
      </Row>
      {mode === 'fixed' && (
        <Row label="Ingress rate">
          <NumberField
            {...RATE}
            label={`Ingress rate of ${port}`}
            value={rate}
            onCommit={set}
            onClear={() => set(null)}
          />
        </Row>
      )}
      {mode !== 'off' && (
        <Note>
          {mode === 'dynamic' && present !== undefined && `Limited to ${formatMbPerSec(present)}. `}
          {peer} sends{' '}
          <Live
            read={({ ports }) =>
              formatMbPerSec(((ports[peer]?.utilizationPercent ?? 0) / 100) * lineMbPerSec)
            }
          />
          {view.ports[peer]?.hba ? '; for a read, only the command.' : '.'}
        </Note>
      )}
    </>
  );
}

/** For a switch port. */
export function Quarantine({ port }: { port: string }): ReactElement {
  return (
    <Row
      label="Quarantine"
      help={`Frames for the device on ${port} cross ISLs on a low-priority virtual channel, which has credits of its own.`}
    >
      <Switch
        label={`Quarantine ${port}`}
        checked={useLabView().lab.ports[port]?.quarantined ?? false}
        onChange={(on) => sendAction({ do: 'set-port', port, quarantined: on || null })}
      />
    </Row>
  );
}
