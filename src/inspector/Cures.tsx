import { RefreshCw, Wrench } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { volumeSettings } from '../../engine/lab/fields.ts';
import type { Alert, LabView } from '../../engine/runtime/view.ts';
import { CAUSES, type CureId } from '../alerts/causes.ts';
import { faultsAffecting } from '../commands/find-faults.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { formatMbPerSec, plural } from '../state/format.ts';
import { deviceOf, linkAt, modelOf, portsOfEnd } from '../state/lookups.ts';
import { Button } from '../ui/Button.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { Switch } from '../ui/Switch.tsx';
import { Mtu } from './EthernetDevice.tsx';
import { DcbSwitch } from './EthernetPort.tsx';
import { FaultList } from './FaultList.tsx';
import { Parameter } from './Parameters.tsx';
import { HbaMode, IngressLimit, Quarantine, ReadLimit } from './PortLimits.tsx';
import { Note, Row, Section } from './parts.tsx';

/** A cure's controls, or nothing where it does not apply. */
type Cure = (view: LabView, alert: Alert) => ReactNode;

const hbaMode: Cure = ({ ports }, { culprit }) => {
  const hba = ports[culprit]?.hba;
  if (!hba) return null;
  const limit = hba.readLimitMbPerSec;
  return (
    <>
      <HbaMode port={culprit} />
      <Note>
        {plural(hba.fpinsReceived, 'FPIN')} received;{' '}
        {limit === undefined ? 'reads are not limited' : `reads limited to ${formatMbPerSec(limit)}`}.
      </Note>
    </>
  );
};

const queueDepth: Cure = (view, { culprit }) => {
  const { lab, paths } = view;
  const own = paths.filter(({ initiator, target }) =>
    [initiator, target].some((end) => portsOfEnd(view, end).includes(culprit)),
  );
  const volumes = [...new Set(own.map(({ volume }) => volume))];
  if (volumes.length === 0) return null;
  const depths = [...new Set(volumes.map((name) => lab.volumes[name]?.queueDepth))];
  const set = (depth: number | null): Promise<boolean[]> =>
    Promise.all(volumes.map((volume) => sendAction({ do: 'set-volume', volume, queueDepth: depth })));
  return (
    <Row
      label="Queue depth"
      help={`The most commands that any host keeps in flight to ${volumes.length > 4 ? `each of the ${volumes.length} volumes of ${culprit}` : volumes.join(', ')}. It stays when the need has passed.`}
    >
      <NumberField
        label="Queue depth"
        whole
        min={1}
        max={volumeSettings.queueDepth.maxValue ?? undefined}
        placeholder={depths.length > 1 ? 'Mixed' : 'Host’s own'}
        value={depths.length > 1 ? undefined : depths[0]}
        onCommit={set}
        onClear={() => set(null)}
      />
    </Row>
  );
};

const quarantine: Cure = (view, { tree, detectedAt }) => {
  if (view.ports[detectedAt]?.ethernet) return null;
  const betweenSwitches = (port: string): boolean =>
    linkAt(view, port)?.ends.every(
      (end) => modelOf(view.lab, view.ports[end]?.device ?? '')?.kind === 'switch',
    ) ?? false;
  return (
    <>
      <Quarantine port={detectedAt} />
      {!tree.some(betweenSwitches) && <Note>No ISL is in the tree, so quarantine cannot help.</Note>}
    </>
  );
};

const resetLink: Cure = (view, { detectedAt, culprit }) => (
  <Row label="Lost credits" help="A reset restores both ends’ credits. Frames on the link are lost.">
    <Button
      size="sm"
      icon={RefreshCw}
      disabled={![detectedAt, culprit].some((port) => view.ports[port]?.lostCredits)}
      onClick={() => sendAction({ do: 'reset-link', port: detectedAt })}
    >
      Reset link
    </Button>
  </Row>
);

const replaceOptic: Cure = ({ lab }, { detectedAt, culprit }) => {
  const bad = [culprit, detectedAt].filter((port) => lab.ports[port]?.crcErrorPercent);
  if (bad.length === 0)
    return <Note>Both optics are good now. The alert clears once the link stays clean.</Note>;
  return bad.map((port) => (
    <Row key={port} label={<span className="truncate">{port}</span>}>
      <Button
        size="sm"
        icon={Wrench}
        onClick={() => sendAction({ do: 'set-port', port, crcErrorPercent: null })}
      >
        Replace the optic
      </Button>
    </Row>
  ));
};

const endStorm: Cure = (view, { culprit }) => {
  const faults = faultsAffecting(view, { kind: 'port', id: culprit });
  if (faults.length > 0) return <FaultList faults={faults} />;
  return <Note>No fault is in force on this link. The alert clears once the pauses have stopped.</Note>;
};

const shutPort: Cure = ({ lab }, { detectedAt }) => (
  <Row
    label="Disable its switch port"
    help={`Cuts the adapter off at ${detectedAt}, which frees the others.`}
  >
    <Switch
      label={`Disable ${detectedAt}`}
      checked={lab.ports[detectedAt]?.disabled === true}
      onChange={(on) => sendAction({ do: 'set-port', port: detectedAt, disabled: on || null })}
    />
  </Row>
);

const mtu: Cure = (_, { detectedAt, culprit }) => (
  <>
    {[detectedAt, culprit].map(deviceOf).map((device) => (
      <Mtu key={device} device={device} label={`MTU of ${device}`} />
    ))}
    <Note>
      Each switch must allow what the two ends send. TCP resumes at its next retry, and the alert clears some
      seconds after the last drop.
    </Note>
  </>
);

const headroom: Cure = ({ lab }, { detectedAt }) => {
  const device = deviceOf(detectedAt);
  const model = modelOf(lab, device);
  const figure = model?.kind === 'switch' && model.parameters.headroomKib;
  return figure && <Parameter device={device} name="headroomKib" figure={figure} />;
};

const CURES: Record<CureId, Cure> = {
  hbaMode,
  queueDepth,
  readLimit: ({ ports }, { culprit }) => ports[culprit]?.hba && <ReadLimit port={culprit} />,
  ingressLimit: ({ ports }, { detectedAt }) =>
    !ports[detectedAt]?.ethernet && <IngressLimit port={detectedAt} />,
  quarantine,
  resetLink,
  replaceOptic,
  endStorm,
  shutPort,
  mtu,
  pfc: (_, { detectedAt, culprit }) =>
    [detectedAt, culprit].map((port) => (
      <DcbSwitch key={port} port={port} setting="pfc" label={`PFC at ${port}`} />
    )),
  headroom,
};

export function Cures({ alert }: { alert: Alert }): ReactElement {
  const view = useLabView();
  const { cures } = CAUSES[alert.cause];
  return (
    <Section title={cures.length > 1 ? 'Cures to compare' : 'Cure'}>
      {cures.map((id) => (
        <div key={id}>{CURES[id](view, alert)}</div>
      ))}
    </Section>
  );
}
