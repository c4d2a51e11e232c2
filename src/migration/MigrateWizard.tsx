import { Check } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { MigrationCheck } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { checkMigration, sendAction } from '../state/engine.ts';
import { toastError } from '../state/toasts.ts';
import { closeMigrateWizard, select } from '../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { datastoresFor } from './datastores.ts';
import { Compatibility, ReviewStep, StorageStep, TypeStep } from './WizardSteps.tsx';
import './migration.css';

const STEPS = ['Migration type', 'Select storage', 'Review'];

/** The engine's verdict on a destination, asked again whenever the lab changes. */
function useChecks(vm: string, to: string | undefined): MigrationCheck[] | undefined {
  const view = useLabView();
  const [answer, setAnswer] = useState<{ to: string; checks: MigrationCheck[] }>();
  useEffect(() => {
    if (to === undefined || !Object.hasOwn(view.lab.volumes, to)) return;
    let wanted = true;
    checkMigration(vm, to).then((checks) => wanted && setAnswer({ to, checks }), toastError);
    return (): void => {
      wanted = false;
    };
  }, [vm, to, view]);
  return answer?.to === to ? answer?.checks : undefined;
}

function StepList({ step }: { step: number }): ReactElement {
  return (
    <ol className="wizard-steps">
      {STEPS.map((title, at) => (
        <li key={title} aria-current={at === step ? 'step' : undefined} data-done={at < step || undefined}>
          <span>{at < step ? <Check size={12} aria-label="Done" /> : at + 1}</span>
          {title}
        </li>
      ))}
    </ol>
  );
}

export function MigrateWizard({ vm }: { vm: string }): ReactElement {
  const datastores = datastoresFor(useLabView(), vm);
  const [step, setStep] = useState(0);
  const [to, setTo] = useState<string>();
  const [starting, setStarting] = useState(false);
  const checks = useChecks(vm, to);
  const compatible = checks?.every(({ passed }) => passed) ?? false;
  const source = datastores.find(({ current }) => current);
  const destination = datastores.find(({ name }) => name === to);
  const last = step === STEPS.length - 1;
  const finish = async (): Promise<void> => {
    setStarting(true);
    if (to !== undefined && (await sendAction({ do: 'migrate-vm', vm, to }))) {
      closeMigrateWizard();
      select({ kind: 'vm', id: vm });
    } else setStarting(false);
  };
  const footer = (
    <>
      <Button variant="ghost" onClick={closeMigrateWizard}>
        Cancel
      </Button>
      <span className="spacer" />
      {step > 0 && <Button onClick={() => setStep(step - 1)}>Back</Button>}
      <Button
        variant="primary"
        disabled={starting || (step > 0 && !compatible)}
        onClick={last ? finish : () => setStep(step + 1)}
      >
        {last ? 'Finish' : 'Next'}
      </Button>
    </>
  );
  return (
    <Dialog title={`Migrate ${vm}`} onClose={closeMigrateWizard} widthPx={640} footer={footer}>
      <div className="wizard">
        <StepList step={step} />
        {step === 0 && <TypeStep vm={vm} source={source} />}
        {step === 1 && <StorageStep datastores={datastores} chosen={to} onChoose={setTo} />}
        {last && <ReviewStep vm={vm} source={source} destination={destination} />}
        {(step === 1 || (last && !compatible)) && <Compatibility checks={checks} />}
      </div>
    </Dialog>
  );
}
