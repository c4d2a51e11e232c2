import { Dices } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { Lab } from '../../../engine/lab/schema.ts';
import type { Difficulty } from '../../../engine/training/break-fix/schema.ts';
import type { TicketOptions } from '../../../engine/training/break-fix/ticket.ts';
import { listBundledLabs } from '../../files/bundled.ts';
import { openLab } from '../../files/lab-files.ts';
import { useDocument } from '../../state/document.ts';
import { labToSave } from '../../state/engine.ts';
import { toastError } from '../../state/toasts.ts';
import { useView } from '../../state/view.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Select } from '../../ui/Select.tsx';
import { Switch } from '../../ui/Switch.tsx';
import { Segmented } from '../../ui/Tabs.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { Room } from './Room.tsx';
import { askWorker, useBreakFix } from './state.ts';
import './break-fix.css';

const LEVELS: { value: Difficulty; label: string; means: string }[] = [
  { value: 'easy', label: 'Easy', means: 'One plain fault' },
  { value: 'medium', label: 'Medium', means: 'Up to two faults' },
  { value: 'hard', label: 'Hard', means: 'Up to three faults' },
];
/** The seed that the command line gives a class, so a name means the same ticket in both. */
const CLASS_SEED = 1;

interface Base {
  value: string;
  label: string;
  read(): Promise<Lab>;
}

const randomSeed = (): string => String(1 + Math.floor(Math.random() * 99_999));
const modelCount = ({ devices }: Lab): number =>
  new Set(Object.values(devices).map(({ model }) => model)).size;

/** The likeliest first: the lab on screen or the one behind its ticket, and then the most varied. */
function basesOnOffer(): Base[] {
  const { last } = useBreakFix.getState();
  const open = useDocument.getState().view?.lab;
  const from = open?.exercise?.ticket?.lab;
  const bundled = listBundledLabs()
    .filter(({ lab }) => !lab.exercise)
    .sort(
      (a, b) =>
        Number(b.lab.name === from) - Number(a.lab.name === from) || modelCount(b.lab) - modelCount(a.lab),
    )
    .map(({ id, lab }) => ({ value: id, label: lab.name, read: async () => lab }));
  if (last && last.name === from)
    return [{ value: ':last', label: `${from} (again)`, read: async () => last }, ...bundled];
  if (!open || from !== undefined) return bundled;
  const own = { value: ':open', label: `${open.name} (open now)`, read: labToSave };
  return useView.getState().galleryOpen || open.exercise ? [...bundled, own] : [own, ...bundled];
}

function identityOf(typed: string): Pick<TicketOptions, 'seed' | 'student'> {
  return /^\d+$/.test(typed) ? { seed: Number(typed) } : { seed: CLASS_SEED, student: typed };
}

function close(): void {
  useBreakFix.setState({ open: false });
}

function TicketForm(): ReactElement {
  const { difficulty, exam } = useBreakFix();
  const [bases] = useState(basesOnOffer);
  const [base, setBase] = useState(bases[0]);
  const [who, setWho] = useState(randomSeed);
  const [status, setStatus] = useState<{ busy?: boolean; error?: string }>({});
  const work = useRef<AbortController>(null);
  useEffect(() => () => work.current?.abort(), []);

  async function issue(): Promise<void> {
    if (!base || status.busy || who.trim() === '') return;
    work.current = new AbortController();
    const { signal } = work.current;
    setStatus({ busy: true });
    const lab = await base.read();
    if (signal.aborted) return;
    const { ticket, error } = await askWorker(
      { lab, options: { ...identityOf(who.trim()), difficulty, exam } },
      signal,
    );
    setStatus({ error });
    if (!ticket || signal.aborted) return;
    useBreakFix.setState({ open: false, last: lab });
    await openLab({ ...ticket, fileName: `${ticket.lab.name.toLowerCase().replace(' ', '-')}.lab.yaml` });
  }

  const submit = (): void =>
    void issue().catch((error: unknown) => {
      setStatus({});
      toastError(error);
    });
  return (
    <Dialog
      title="Break-fix"
      description="Get a broken copy of a lab, and a ticket that gives only the symptoms."
      onClose={close}
      widthPx={520}
      footer={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button variant="primary" disabled={!base || status.busy || who.trim() === ''} onClick={submit}>
            {status.busy ? 'Planting faults…' : 'Take the ticket'}
          </Button>
        </>
      }
    >
      <div className="break-fix-form">
        <span>Lab</span>
        <Select
          label="Lab"
          value={base?.value}
          options={bases}
          onChange={(id) => {
            setBase(bases.find(({ value }) => value === id));
            setStatus({});
          }}
          disabled={status.busy}
        />
        {base && <Room key={base.value} read={base.read} />}
        <span>Difficulty</span>
        <div className="break-fix-row">
          <Segmented
            label="Difficulty"
            value={difficulty}
            options={LEVELS}
            onChange={(value) => useBreakFix.setState({ difficulty: value })}
          />
          <span className="muted">{LEVELS.find(({ value }) => value === difficulty)?.means}</span>
        </div>
        <span>Seed or name</span>
        <div className="break-fix-row">
          <TextField
            label="Seed or student’s name"
            value={who}
            onChange={setWho}
            onKeyDown={({ key }) => key === 'Enter' && submit()}
          />
          <IconButton label="Another seed" icon={Dices} onClick={() => setWho(randomSeed())} />
        </div>
        <span>Exam</span>
        <div className="break-fix-row">
          <Switch
            label="Exam mode"
            checked={exam}
            onChange={(value) => useBreakFix.setState({ exam: value })}
          />
          <span className="muted">No hints or explainers until the end</span>
        </div>
        {status.error && (
          <p className="break-fix-error" role="alert">
            No ticket: {status.error}.
          </p>
        )}
      </div>
    </Dialog>
  );
}

export function BreakFixDialog(): ReactElement | null {
  return useBreakFix((state) => state.open) ? <TicketForm /> : null;
}
